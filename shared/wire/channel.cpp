#include "shared/wire/channel.h"

namespace footfall {
namespace {

constexpr int kWakeOrder = 5;   // A sleeping channel mostly wakes with a jolt.
constexpr int kStateOrder = 8;  // Of values and slopes sent whole.
constexpr std::int64_t kResidualLimit = 2 * Grid::kLimit;
constexpr std::int64_t kFractionMask = (std::int64_t{1} << Channel::kFractionBits) - 1;

int order_of(const Channel& channel) {
  return std::max(channel.activity - Channel::kActivityPerBit / 4, 0) / Channel::kActivityPerBit;
}

void write_fine(BitWriter& writer, std::int64_t fine) {
  if (!writer.flag(fine != 0)) return;
  writer.signed_number(fine >> Channel::kFractionBits, kStateOrder);
  const std::int64_t fraction = fine & kFractionMask;
  if (writer.flag(fraction != 0)) writer.bits(static_cast<std::uint64_t>(fraction), Channel::kFractionBits);
}

std::int64_t read_fine(BitReader& reader, std::int64_t limit) {
  if (!reader.flag()) return 0;
  const std::int64_t whole = reader.signed_number(limit, kStateOrder) << Channel::kFractionBits;
  return whole + (reader.flag() ? static_cast<std::int64_t>(reader.bits(Channel::kFractionBits)) : 0);
}

}  // namespace

// The first sleeper to wake is named, then come the residuals of the active channels before it, then its own,
// and so on. So one bit covers any number of channels at rest.
bool write_residuals(BitWriter& writer, std::span<Channel> channels, std::span<const std::int64_t> targets) {
  const auto residual = [&](std::size_t i) { return targets[i] - channels[i].prediction(); };
  bool missed = false;
  for (std::size_t next = 0;;) {
    std::size_t waking = next;
    while (waking < channels.size() && (channels[waking].activity > 0 || residual(waking) == 0)) ++waking;
    const bool wakes = writer.flag(waking < channels.size());
    if (wakes) writer.index(waking - next, channels.size() - next);
    for (; next < waking; ++next) {
      if (channels[next].at_rest()) continue;
      const std::int64_t error = residual(next);
      if (channels[next].activity > 0) writer.signed_number(error, order_of(channels[next]));
      missed = missed || error != 0;
      channels[next].advance(error);
    }
    if (!wakes) return missed;
    writer.signed_number(residual(next), kWakeOrder);
    channels[next].advance(residual(next));
    missed = true;
    ++next;
  }
}

void read_residuals(BitReader& reader, std::span<Channel> channels) {
  for (std::size_t next = 0;;) {
    const bool wakes = reader.flag();
    const std::size_t waking = wakes ? next + reader.index(channels.size() - next) : channels.size();
    for (; next < waking; ++next) {
      Channel& channel = channels[next];
      if (channel.at_rest()) continue;
      channel.advance(channel.activity > 0 ? reader.signed_number(kResidualLimit, order_of(channel)) : 0);
    }
    if (!wakes || !reader.ok()) return;
    channels[next++].advance(reader.signed_number(kResidualLimit, kWakeOrder));
  }
}

void write_channel(BitWriter& writer, const Channel& channel) {
  write_fine(writer, channel.fine_value);
  if (channel.ramps) write_fine(writer, channel.fine_slope);
  if (writer.flag(channel.activity > 0)) writer.number(static_cast<std::uint64_t>(channel.activity), 6);
}

void read_channel(BitReader& reader, Channel& channel) {
  channel.fine_value = read_fine(reader, Grid::kLimit);
  channel.fine_slope = channel.ramps ? read_fine(reader, kResidualLimit) : 0;
  const std::uint64_t activity = reader.flag() ? reader.number(6) : 0;
  channel.activity = reader.require(activity <= Channel::kMaxActivity) ? static_cast<int>(activity) : 0;
}

}  // namespace footfall
