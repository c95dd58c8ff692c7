#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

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
    // Without a branch on the sign, which no processor could predict.
    const auto halves = static_cast<std::int64_t>(
        std::min(std::max(value * (2.0 * steps_per_unit), -2.0 * double{kLimit}), 2.0 * double{kLimit}));
    return (halves + 1 + (halves >> 63)) >> 1;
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

/// In (-half a turn, half a turn].
[[nodiscard]] constexpr std::int64_t wrapped_yaw(std::int64_t steps) {
  return ((steps + kYawSteps / 2 - 1) & (kYawSteps - 1)) - (kYawSteps / 2 - 1);
}

/// Gives the steps of a recipe's weights, in its order. It rounds the running total and not each weight, so
/// that weights which summed to 1 still do.
class WeightRounder {
 public:
  explicit WeightRounder(const Grid& grid) : grid_(grid) {}

  [[nodiscard]] std::int64_t steps(const RecipeEntry& entry) {
    // Those of one layer are summed with each other, but each held generation apart.
    const int mix = entry.layer << 9 | (entry.role == EntryRole::kHeld ? 1 << 8 : 0) | entry.generation;
    if (std::exchange(mix_, mix) != mix) {
      total_ = 0.0;
      total_steps_ = 0;
    }
    total_ += entry.weight;
    const std::int64_t before = std::exchange(total_steps_, grid_.steps(total_));
    return total_steps_ - before;
  }

 private:
  Grid grid_;
  int mix_ = 0;
  double total_ = 0.0;
  std::int64_t total_steps_ = 0;
};

/// Calls `visit(value, grid)` for each of a goal's numbers, in the order of its channels.
template <typename Goal, typename Visit>
void for_each_number(Goal& goal, const Grid& weights, Visit visit) {
  auto& [space, position, rotation, hint] = goal.target;
  for (auto* part : {&position.x, &position.y, &position.z, &hint.x, &hint.y, &hint.z}) {
    visit(*part, kPositionGrid);
  }
  for (auto* part : {&rotation.x, &rotation.y, &rotation.z, &rotation.w}) visit(*part, kQuaternionGrid);
  for (auto* part : {&goal.position_weight, &goal.rotation_weight, &goal.hint_weight}) visit(*part, weights);
}

[[nodiscard]] constexpr Grid grid_of(const Parameter& parameter) {
  return parameter.type == ParameterType::kFloat ? kFloatGrid : Grid{1.0};
}

/// Rounds a recipe as a snapshot does. Poses are computed from this on both ends, so that what a player
/// sees is what the server tests. Entries that round to no weight are dropped.
void quantise(Recipe& recipe, const RecipePrecision& precision);

}  // namespace footfall
