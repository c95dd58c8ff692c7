#include "shared/wire/state_delta.h"

#include <cstring>

#include "shared/wire/bits.h"

namespace footfall {
namespace {

constexpr std::size_t kWordBytes = 8;  // Most of a state is doubles, whose high bits seldom change.
constexpr int kLengthBits = 6;
constexpr std::size_t kMaxWords = 1 << 21;

std::uint64_t word_at(std::span<const std::byte> bytes, std::size_t index) {
  std::uint64_t word = 0;
  std::memcpy(&word, &bytes[index * kWordBytes], kWordBytes);
  return word;
}

}  // namespace

void write_state_delta(std::span<const std::byte> state, std::vector<std::byte>& baseline,
                       std::string& delta) {
  const std::size_t words = state.size() / kWordBytes;
  BitWriter writer(delta);
  if (baseline.empty()) {
    writer.number(kStepVersion);
    writer.number(words);
    baseline.resize(state.size());
  }
  std::size_t next = 0;
  for (std::size_t index = 0; index < words; ++index) {
    const std::uint64_t change = word_at(state, index) ^ word_at(baseline, index);
    if (change == 0) continue;
    const int low_bits = bit_length(change) - 1;
    writer.number(index - next);
    writer.bits(static_cast<std::uint64_t>(low_bits), kLengthBits);
    writer.bits(change, low_bits);
    next = index + 1;
  }
  writer.number(words - next);
  writer.finish();
  baseline.assign(state.begin(), state.end());
}

std::optional<std::uint64_t> step_version_of(std::string_view first_delta) {
  BitReader reader(first_delta);
  const std::uint64_t version = reader.number();
  return reader.ok() ? std::optional(version) : std::nullopt;
}

bool read_state_delta(std::string_view delta, std::vector<std::byte>& baseline) {
  BitReader reader(delta);
  if (baseline.empty()) {
    reader.require(reader.number() == kStepVersion);
    const std::uint64_t words = reader.number();
    if (!reader.require(words <= kMaxWords)) return false;
    baseline.resize(words * kWordBytes);
  }
  const std::size_t words = baseline.size() / kWordBytes;
  for (std::size_t index = 0;; ++index) {
    const std::uint64_t unchanged = reader.number();
    if (!reader.require(unchanged <= words - index)) return false;
    index += unchanged;
    if (index == words) break;
    const auto low_bits = static_cast<int>(reader.bits(kLengthBits));
    const std::uint64_t word =
        word_at(baseline, index) ^ (std::uint64_t{1} << low_bits | reader.bits(low_bits));
    std::memcpy(&baseline[index * kWordBytes], &word, kWordBytes);
  }
  reader.finish();
  return reader.at_end();
}

}  // namespace footfall
