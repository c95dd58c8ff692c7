#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "shared/wire/bits.h"
#include "shared/wire/quantise.h"

namespace footfall {

/// One integer that both ends predict from its past, so that only the error of the prediction is sent.
struct Channel {
  /// A clock advances by no whole number of steps in a tick. With its fraction known, it is predicted
  /// exactly.
  static constexpr int kFractionBits = 16;
  static constexpr std::int64_t kFineLimit = Grid::kLimit << kFractionBits;

  /// `activity` counts sixteenths of a bit.
  static constexpr int kActivityPerBit = 16;
  static constexpr int kMaxActivity = 48 * kActivityPerBit;

  std::int64_t fine_value = 0;  ///< Steps, times 2^kFractionBits.
  std::int64_t fine_slope = 0;  ///< The same, for each tick.
  int activity = 0;             ///< The recent length of its residuals. At 0 it sleeps, and costs nothing.
  bool ramps = true;            ///< False for what only ever jumps, like a bool: its slope stays 0.

  [[nodiscard]] static constexpr std::int64_t rounded(std::int64_t fine) {
    return (fine + (std::int64_t{1} << (kFractionBits - 1))) >> kFractionBits;
  }

  [[nodiscard]] std::int64_t value() const { return rounded(fine_value); }
  [[nodiscard]] std::int64_t slope() const { return rounded(fine_slope); }
  [[nodiscard]] std::int64_t prediction() const { return rounded(fine_prediction()); }

  /// Whether coasting would change nothing, which is so for most channels in most ticks.
  [[nodiscard]] bool at_rest() const { return (fine_slope | activity) == 0; }

  /// Moves the value, and leaves the slope.
  void jump_to(std::int64_t steps) {
    fine_value = std::clamp(steps, -Grid::kLimit, Grid::kLimit) << kFractionBits;
  }

  /// One tick on, as predicted.
  void coast() {
    activity /= 2;
    fine_value = fine_prediction();
  }

  /// One tick on, to the prediction plus `residual`.
  void advance(std::int64_t residual) {
    if (residual == 0) return coast();
    activity = (activity + kActivityPerBit * bit_length(zigzag(residual))) / 2;
    const std::int64_t before = value();
    jump_to(prediction() + residual);
    if (ramps) fine_slope = (value() - before) << kFractionBits;
  }

  bool operator==(const Channel&) const = default;

 private:
  [[nodiscard]] std::int64_t fine_prediction() const {
    return std::clamp(fine_value + fine_slope, -kFineLimit, kFineLimit);
  }
};

/// Advances each channel to its target. Returns whether any prediction missed.
bool write_residuals(BitWriter& writer, std::span<Channel> channels, std::span<const std::int64_t> targets);

void read_residuals(BitReader& reader, std::span<Channel> channels);

/// All that a channel remembers, for a client that has not followed it.
void write_channel(BitWriter& writer, const Channel& channel);
void read_channel(BitReader& reader, Channel& channel);

}  // namespace footfall
