#pragma once

#include <array>

#include "shared/animator/tables.h"

namespace footfall::anim {

[[nodiscard]] inline bool holds(const View& view, const Condition& condition) {
  if (condition.parameter == kNone) return false;
  // For each comparison, whether it holds below, at and above the threshold. A switch here is mispredicted.
  static constexpr std::array<std::array<bool, 3>, 6> kHolds{{
      {true, false, true},   // kIsTrue
      {false, true, false},  // kIsFalse
      {false, false, true},  // kGreater
      {true, false, false},  // kLess
      {false, true, false},  // kEquals
      {true, false, true},   // kNotEqual
  }};
  const double value = view.parameters[condition.parameter];
  const double threshold = condition.comparison > Comparison::kIsFalse ? condition.threshold : 0.0;
  const auto side =
      static_cast<std::size_t>(value >= threshold) + static_cast<std::size_t>(value > threshold);
  return kHolds[static_cast<std::size_t>(condition.comparison)][side];
}

[[nodiscard]] inline bool is_open(const View& view, const Route& route) {
  for (const Condition& condition : route.conditions) {
    if (!holds(view, condition)) return false;
  }
  return true;
}

/// Follows an open route that starts in `machine`, through Entry and Exit nodes, to a state; kNone if it
/// leads nowhere. The triggers that it tests on the way are added to those consumed.
[[nodiscard]] Index follow(const View& view, const Layer& graph, Index machine, const Route& route);

}  // namespace footfall::anim
