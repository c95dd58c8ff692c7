#pragma once

#include <cmath>

#include "shared/asset/controls.h"

// The arithmetic of rules. Given finite values within a float's range, each function gives a finite one.

namespace footfall::rules {

/// Within kMaxRuleMagnitude, even for an infinity or a NaN.
[[nodiscard]] inline double saturated(double value) {
  if (value > kMaxRuleMagnitude) return kMaxRuleMagnitude;
  return value > -kMaxRuleMagnitude ? value : -kMaxRuleMagnitude;
}

[[nodiscard]] inline RuleValue saturated(const RuleValue& value) {
  return {saturated(value.x), saturated(value.y)};
}

[[nodiscard]] inline double magnitude(const RuleValue& value) {
  return value.y == 0.0 ? std::abs(value.x) : std::sqrt(value.x * value.x + value.y * value.y);
}

/// One of the two is a number, so this scales the other.
[[nodiscard]] inline RuleValue product(const RuleValue& a, const RuleValue& b) {
  return saturated({a.x * b.x, a.x * b.y + a.y * b.x});
}

[[nodiscard]] inline RuleValue quotient(const RuleValue& value, double divisor) {
  return divisor == 0.0 ? RuleValue(0.0) : saturated(value / divisor);
}

/// With the sign of `divisor`; 0 if that is 0.
[[nodiscard]] double modulo(double value, double divisor);

/// In (-180, 180].
[[nodiscard]] double wrap_degrees(double degrees);

/// Exponential decay over `seconds`, with a finite tail: it reaches `target` exactly.
[[nodiscard]] RuleValue damp(const RuleValue& value, const RuleValue& target, double time_constant,
                             double seconds);

[[nodiscard]] RuleValue move_towards(const RuleValue& value, const RuleValue& target, double distance);

/// Radians to the right of forward.
[[nodiscard]] double bearing(const RuleValue& direction);

/// The same direction, seen by someone who has turned left by `radians`.
[[nodiscard]] RuleValue seen_after_turning(const RuleValue& direction, double radians);

}  // namespace footfall::rules
