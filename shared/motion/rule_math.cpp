#include "shared/motion/rule_math.h"

#include <algorithm>
#include <limits>

#include "shared/math/elementary.h"

namespace footfall::rules {
namespace {

/// `damp` aims this far past its target, as a share of the target's size or of 1, and stops on the target.
/// The path is still an exponential, so any tick rate samples the same one.
constexpr double kOvershoot = 1e-3;

/// Rounding in a turn leaves crumbs, which would wake a blend tree's neighbouring clips.
constexpr double kCrumb = 1e-6;

/// The point `remaining` short of `target`, on the line from a point that is `distance` from it.
RuleValue short_of(const RuleValue& target, const RuleValue& from, double distance, double remaining) {
  return remaining <= 0.0 ? target : saturated(target + (from - target) * (remaining / distance));
}

}  // namespace

double modulo(double value, double divisor) {
  if (divisor == 0.0) return 0.0;
  const double rest = std::fmod(value, divisor);  // Exact, so the same everywhere.
  return rest != 0.0 && (rest < 0.0) != (divisor < 0.0) ? rest + divisor : rest;
}

double wrap_degrees(double degrees) {
  if (degrees > -180.0 && degrees <= 180.0) return degrees;
  const double wrapped = std::remainder(degrees, 360.0);
  return wrapped == -180.0 ? 180.0 : wrapped;
}

RuleValue damp(const RuleValue& value, const RuleValue& target, double time_constant, double seconds) {
  const double distance = magnitude(value - target);
  const double overshoot = kOvershoot * std::max(1.0, magnitude(target));
  // Some progress must survive being rounded into a float parameter, however slow the decay.
  const double least_progress = std::numeric_limits<float>::epsilon() * magnitude(value);
  if (distance <= least_progress || time_constant <= 0.0) return target;
  const double decay = exponential(-saturated(seconds / time_constant));
  const double remaining = std::min((distance + overshoot) * decay - overshoot, distance - least_progress);
  return short_of(target, value, distance, remaining);
}

RuleValue move_towards(const RuleValue& value, const RuleValue& target, double distance) {
  if (distance <= 0.0) return value;
  const double gap = magnitude(value - target);
  return gap <= distance ? target : saturated(value + (target - value) / gap * distance);
}

double bearing(const RuleValue& direction) {
  return arc_tangent(direction.x, direction.y);
}

RuleValue seen_after_turning(const RuleValue& direction, double radians) {
  if (radians == 0.0 || direction == RuleValue(0.0)) return direction;
  const SinCos turn = sin_cos(radians);
  const auto tidy = [](double value) { return std::abs(value) < kCrumb ? 0.0 : value; };
  return {tidy(direction.x * turn.cos + direction.y * turn.sin),
          tidy(direction.y * turn.cos - direction.x * turn.sin)};
}

}  // namespace footfall::rules
