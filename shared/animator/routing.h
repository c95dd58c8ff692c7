#pragma once

#include <algorithm>

#include "shared/animator/tables.h"

namespace footfall::anim {

[[nodiscard]] inline bool holds(const View& view, const Condition& condition) {
  if (condition.parameter == kNone) return false;
  const double value = view.parameter(condition.parameter);
  switch (condition.comparison) {
    case Comparison::kIsTrue: return value != 0.0;
    case Comparison::kIsFalse: return value == 0.0;
    case Comparison::kGreater: return value > condition.threshold;
    case Comparison::kLess: return value < condition.threshold;
    case Comparison::kEquals: return value == condition.threshold;
    case Comparison::kNotEqual: return value != condition.threshold;
  }
  return false;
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
