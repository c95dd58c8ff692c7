#pragma once

#include <algorithm>
#include <cstdint>

#include "shared/asset/character.h"
#include "shared/asset/recipe.h"
#include "shared/math/elementary.h"

namespace footfall {

/// Evenly spaced values, and the integers that stand for them on the wire.
struct Grid {
  /// No value lies more steps than this from 0, which leaves a predictor room for 16 bits of fraction.
  static constexpr std::int64_t kLimit = std::int64_t{1} << 44;

  double steps_per_unit = 1.0;

  [[nodiscard]] static constexpr Grid of_bits(std::uint32_t bits) {
    return {static_cast<double>(std::uint64_t{1} << bits)};
  }

  /// The nearest step to a finite `value`, halves away from zero.
  [[nodiscard]] constexpr std::int64_t steps(double value) const {
    const double scaled = std::clamp(value * steps_per_unit, -double{kLimit}, double{kLimit});
    return static_cast<std::int64_t>(scaled < 0.0 ? scaled - 0.5 : scaled + 0.5);
  }

  [[nodiscard]] constexpr double value(std::int64_t step_count) const {
    return static_cast<double>(step_count) / steps_per_unit;
  }

  [[nodiscard]] constexpr float snapped(float exact) const { return static_cast<float>(value(steps(exact))); }
};

inline constexpr std::int64_t kYawSteps = 1 << 15;  ///< In a turn: a joint 1 m out is off by 0.1 mm at most.

inline constexpr Grid kPositionGrid{2000.0};  ///< Half a millimetre; any coarser and planted feet tremble.
inline constexpr Grid kYawGrid{kYawSteps / kTwoPi};
inline constexpr Grid kFloatGrid = Grid::of_bits(10);  ///< Float parameters, curves and transition progress.
inline constexpr Grid kScaleGrid = Grid::of_bits(16);
inline constexpr Grid kQuaternionGrid = Grid::of_bits(14);
inline constexpr Grid kEventWeightGrid = Grid::of_bits(7);

/// Rounds a recipe as a snapshot does. Poses are computed from this on both ends, so that what a player
/// sees is what the server tests. Entries that round to no weight are dropped.
void quantise(Recipe& recipe, const RecipePrecision& precision);

}  // namespace footfall
