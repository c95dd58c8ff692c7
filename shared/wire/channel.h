#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "shared/wire/bits.h"
#include "shared/wire/quantise.h"

namespace footfall {

/// One integer that both ends predict from its past, so that only the error of the prediction is sent.
class Channel {
 public:
  /// A clock advances by no whole number of steps in a tick. With its fraction known, it is predicted
  /// exactly. *Fine* numbers are steps times 2^kFractionBits.
  static constexpr int kFractionBits = 16;
  static constexpr std::int64_t kFineLimit = Grid::kLimit << kFractionBits;

  /// Steeper than a leap across the world, and short enough to share a word with the rest.
  static constexpr std::int64_t kFineSlopeLimit = std::int64_t{1} << (35 + kFractionBits);

  /// Activity counts sixteenths of a bit.
  static constexpr int kActivityPerBit = 16;
  static constexpr int kMaxActivity = 48 * kActivityPerBit;

  /// For what only ever jumps, like a bool: its slope stays 0.
  [[nodiscard]] static Channel jumping() {
    Channel channel;
    channel.motion_ = kJumps;
    return channel;
  }

  [[nodiscard]] static Channel awake(int activity) {
    Channel channel;
    channel.set(0, 0, activity);
    return channel;
  }

  [[nodiscard]] std::int64_t fine_value() const { return fine_value_; }
  [[nodiscard]] std::int64_t fine_slope() const { return motion_ >> kSlopeShift; }  ///< For each period.
  [[nodiscard]] bool ramps() const { return (motion_ & kJumps) == 0; }

  /// The recent length of its residuals. At 0 it sleeps, and costs nothing.
  [[nodiscard]] int activity() const { return static_cast<int>(motion_ & kActivityMask); }

  [[nodiscard]] std::int64_t value() const { return rounded(fine_value_); }
  [[nodiscard]] std::int64_t slope() const { return rounded(fine_slope()); }
  [[nodiscard]] std::int64_t prediction() const { return rounded(fine_prediction()); }

  /// Whether coasting would change nothing, which is so for most channels in most ticks.
  [[nodiscard]] bool at_rest() const { return (motion_ & ~kJumps) == 0; }

  /// Clamps the first two to their limits. `activity` is within its own.
  void set(std::int64_t fine_value, std::int64_t fine_slope, int activity) {
    fine_value_ = within(fine_value, kFineLimit);
    motion_ = (ramps() ? within(fine_slope, kFineSlopeLimit) << kSlopeShift : kJumps) | activity;
  }

  /// Moves the value, and leaves the slope.
  void jump_to(std::int64_t steps) { fine_value_ = within(steps, Grid::kLimit) << kFractionBits; }

  /// One tick on, as predicted.
  void coast() {
    fine_value_ = fine_prediction();
    motion_ -= (activity() + 1) / 2;
  }

  /// One tick on, to the prediction plus `residual`.
  void advance(std::int64_t residual) {
    if (residual == 0) return coast();
    const std::int64_t steps = within(prediction() + residual, Grid::kLimit);
    set(steps << kFractionBits, (steps - value()) << kFractionBits,
        (activity() + kActivityPerBit * bit_length(zigzag(residual))) / 2);
  }

  /// One tick on, and asleep where it was.
  void stop() { set(value() << kFractionBits, 0, 0); }

  bool operator==(const Channel&) const = default;

 private:
  static constexpr std::int64_t kActivityMask = (1 << 10) - 1;
  static constexpr std::int64_t kJumps = 1 << 10;
  static constexpr int kSlopeShift = 11;
  static_assert(kMaxActivity <= kActivityMask);

  [[nodiscard]] static constexpr std::int64_t rounded(std::int64_t fine) {
    return (fine + (std::int64_t{1} << (kFractionBits - 1))) >> kFractionBits;
  }

  [[nodiscard]] static constexpr std::int64_t within(std::int64_t number, std::int64_t limit) {
    if (number < -limit || number > limit) [[unlikely]]
      return number < 0 ? -limit : limit;
    return number;
  }

  [[nodiscard]] std::int64_t fine_prediction() const {
    return within(fine_value_ + fine_slope(), kFineLimit);
  }

  std::int64_t fine_value_ = 0;
  std::int64_t motion_ = 0;  ///< The slope, kJumps and the activity. Channels are most of an entity's memory.
};

// A list of channels mostly keeps its shape and wakes none, so one flag denies both. If that is set, a second
// says whether a change of shape comes first.

/// Starts a list whose shape changes. The change follows, and then the residuals.
inline void announce_shape(BitWriter& writer) {
  writer.bits(0b11, 2);
}

/// Advances each channel to its target. Returns whether any prediction missed.
bool write_residuals(BitWriter& writer, std::span<Channel> channels, std::span<const std::int64_t> targets,
                     bool is_reshaped);

/// Calls `read_shape` if a change of shape was announced. Returns whether any channel wakes.
template <typename ReadShape>
[[nodiscard]] bool read_opening(BitReader& reader, const ReadShape& read_shape) {
  if (!reader.flag()) return false;
  if (!reader.flag()) return true;
  read_shape();
  return reader.flag();
}

void read_residuals(BitReader& reader, std::span<Channel> channels, bool wakes);

/// All that a channel remembers, for a client that has not followed it.
void write_channel(BitWriter& writer, const Channel& channel);
void read_channel(BitReader& reader, Channel& channel);

}  // namespace footfall
