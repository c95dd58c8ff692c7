#include "shared/wire/channel.h"

namespace footfall {
namespace {

constexpr std::size_t kMaskBits = 64;
constexpr int kWakeOrder = 8;   // A sleeping channel mostly wakes with a jolt.
constexpr int kStateOrder = 8;  // Of values and slopes sent whole.
constexpr std::int64_t kResidualLimit = 2 * Grid::kLimit;
constexpr std::int64_t kFractionMask = (std::int64_t{1} << Channel::kFractionBits) - 1;

int order_of(const Channel& channel) {
  return std::max(channel.activity() - Channel::kActivityPerBit / 4, 0) / Channel::kActivityPerBit;
}

/// A ramp that has just been jolted has mostly reached its goal. So its code 0 then says that it stops dead.
bool may_stop(const Channel& channel, int order) {
  return order >= 2 && channel.slope() != 0;
}

/// For a channel that is awake. Returns whether its prediction missed.
bool write_residual(BitWriter& writer, Channel& channel, std::int64_t target) {
  const std::int64_t residual = target - channel.prediction();
  const int order = order_of(channel);
  const bool has_stop = may_stop(channel, order);
  const bool stops = has_stop && residual != 0 && target == channel.value();
  writer.number(stops ? 0 : zigzag(residual) + (has_stop ? 1 : 0), order);
  stops ? channel.stop() : channel.advance(residual);
  return residual != 0;
}

void read_residual(BitReader& reader, Channel& channel) {
  const int order = order_of(channel);
  const bool has_stop = may_stop(channel, order);
  const std::uint64_t code = reader.number(order);
  if (has_stop && code == 0) return channel.stop();
  const std::int64_t residual = unzigzag(code - (has_stop ? 1 : 0));
  channel.advance(reader.require(residual >= -kResidualLimit && residual <= kResidualLimit) ? residual : 0);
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
bool write_residuals(BitWriter& writer, std::span<Channel> channels, std::span<const std::int64_t> targets,
                     bool is_reshaped) {
  bool missed = false;
  std::size_t run_start = 0;
  std::uint64_t moving = 0;  // A bit for each of the run's first channels that is not at rest.
  const auto advance = [&](std::size_t i) {
    Channel& channel = channels[i];
    if (channel.activity() == 0) return channel.coast();
    missed |= write_residual(writer, channel, targets[i]);
  };
  const auto write_run = [&](std::size_t end) {
    for (; moving != 0; moving &= moving - 1)
      advance(run_start + static_cast<std::size_t>(std::countr_zero(moving)));
    for (std::size_t i = run_start + kMaskBits; i < end; ++i) advance(i);
  };

  for (std::size_t i = 0; i < channels.size(); ++i) {
    Channel& channel = channels[i];
    if (channel.at_rest() && channel.fine_value() == targets[i] << Channel::kFractionBits) continue;
    if (channel.activity() > 0 || targets[i] == channel.prediction()) {
      if (i - run_start < kMaskBits) moving |= std::uint64_t{1} << (i - run_start);
      continue;
    }
    writer.flag(true);
    if (run_start == 0 && !is_reshaped) writer.flag(false);
    writer.index(i - run_start, channels.size() - run_start);
    write_run(i);
    const std::int64_t residual = targets[i] - channel.prediction();
    writer.signed_number(residual, kWakeOrder);
    channel.advance(residual);
    missed = true;
    run_start = i + 1;
  }
  writer.flag(false);
  write_run(channels.size());
  return missed;
}

void read_residuals(BitReader& reader, std::span<Channel> channels, bool wakes) {
  for (std::size_t next = 0;; wakes = reader.flag()) {
    const std::size_t waking = wakes ? next + reader.index(channels.size() - next) : channels.size();
    for (; next < waking; ++next) {
      Channel& channel = channels[next];
      if (channel.at_rest()) continue;
      channel.activity() > 0 ? read_residual(reader, channel) : channel.coast();
    }
    if (!wakes || !reader.ok()) return;
    channels[next++].advance(reader.signed_number(kResidualLimit, kWakeOrder));
  }
}

void write_channel(BitWriter& writer, const Channel& channel) {
  write_fine(writer, channel.fine_value());
  if (channel.ramps()) write_fine(writer, channel.fine_slope());
  if (writer.flag(channel.activity() > 0)) writer.number(static_cast<std::uint64_t>(channel.activity()), 6);
}

void read_channel(BitReader& reader, Channel& channel) {
  const std::int64_t value = read_fine(reader, Grid::kLimit);
  const std::int64_t slope = channel.ramps() ? read_fine(reader, kResidualLimit) : 0;
  const std::uint64_t activity = reader.flag() ? reader.number(6) : 0;
  channel.set(value, slope,
              reader.require(activity <= Channel::kMaxActivity) ? static_cast<int>(activity) : 0);
}

}  // namespace footfall
