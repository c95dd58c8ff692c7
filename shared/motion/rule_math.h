#pragma once

#include <cmath>

#include <glm/vec3.hpp>

#include "shared/asset/controls.h"

// The arithmetic of rules. Given finite values within a float's range, each function gives a finite one.

namespace footfall::rules {

[[nodiscard]] inline RuleValue number(double value) {
  return {value, 0.0};
}

[[nodiscard]] inline RuleValue truth(bool value) {
  return {value ? 1.0 : 0.0, 0.0};
}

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

/// Exponential decay over `seconds`, with a finite tail: it reaches `target` exactly.
[[nodiscard]] RuleValue damp(const RuleValue& value, const RuleValue& target, double time_constant,
                             double seconds);

[[nodiscard]] RuleValue move_towards(const RuleValue& value, const RuleValue& target, double distance);

/// As `move_towards` for `seconds`, at `braking` while the value shrinks and at `acceleration` while it
/// grows.
[[nodiscard]] RuleValue accelerate(const RuleValue& value, const RuleValue& target, double acceleration,
                                   double braking, double seconds);

/// A critically damped spring, solved exactly over `seconds`. It comes to rest on `target`.
[[nodiscard]] RuleValue smooth_damp(const RuleValue& value, const RuleValue& target, double smooth_time,
                                    double seconds, RuleValue& velocity);

/// Zero within `radius`, and stretched beyond it so that a length of 1 stays 1.
[[nodiscard]] RuleValue dead_zone(const RuleValue& value, double radius);

/// Radians to the right of forward.
[[nodiscard]] double bearing(const RuleValue& direction);

/// The same direction, seen by someone who has turned left by `radians`.
[[nodiscard]] RuleValue seen_after_turning(const RuleValue& direction, double radians);

/// The world's horizontal vector for one that is (right, forward) to someone who faces `yaw`, in radians.
[[nodiscard]] glm::dvec3 in_world(const RuleValue& seen, double yaw);

/// The reverse, which drops the height.
[[nodiscard]] RuleValue seen_from(const glm::dvec3& world, double yaw);

}  // namespace footfall::rules
