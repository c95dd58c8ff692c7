#include "shared/motion/rule_math.h"

#include <algorithm>
#include <limits>

#include <glm/geometric.hpp>

#include "shared/math/elementary.h"
#include "shared/math/transform.h"

namespace footfall::rules {
namespace {

/// `damp` aims this far past its target, as a share of the target's size or of 1, and stops on the target.
/// The path is still an exponential, so any tick rate samples the same one.
constexpr double kOvershoot = 1e-3;

/// A spring that is this near to rest, as a share of its target's size or of 1, stops.
constexpr double kSettled = 1e-4;

/// Seconds. A stiffer spring has arrived within any tick.
constexpr double kShortestSmoothTime = 1e-6;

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

RuleValue accelerate(const RuleValue& value, const RuleValue& target, double acceleration, double braking,
                     double seconds) {
  const double gap = magnitude(target - value);
  // The value shrinks as far as the point of its path that is nearest to zero.
  const double shrinking = std::clamp(-glm::dot(value, quotient(target - value, gap)), 0.0, gap);
  if (shrinking > 0.0 && braking * seconds <= shrinking)
    return move_towards(value, target, braking * seconds);
  const double growing_seconds = shrinking > 0.0 ? seconds - shrinking / braking : seconds;
  if (shrinking == gap) return target;
  return move_towards(value, target, shrinking + std::max(0.0, acceleration) * growing_seconds);
}

RuleValue smooth_damp(const RuleValue& value, const RuleValue& target, double smooth_time, double seconds,
                      RuleValue& velocity) {
  const double stiffness = 2.0 / std::max(smooth_time, kShortestSmoothTime);
  const RuleValue gap = value - target;
  const double rest = kSettled * std::max(1.0, magnitude(target));
  const RuleValue drift = (velocity + gap * stiffness) * seconds;
  const double decay = exponential(-stiffness * seconds);
  const RuleValue remaining = (gap + drift) * decay;
  velocity = saturated((velocity - drift * stiffness) * decay);
  if (magnitude(remaining) > rest || magnitude(velocity) > rest * stiffness)
    return saturated(target + remaining);
  velocity = RuleValue(0.0);
  return target;
}

RuleValue dead_zone(const RuleValue& value, double radius) {
  const double length = magnitude(value);
  if (radius <= 0.0) return value;
  if (length <= radius || radius >= 1.0) return RuleValue(0.0);
  return saturated(value / length * ((length - radius) / (1.0 - radius)));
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

glm::dvec3 in_world(const RuleValue& seen, double yaw) {
  return rotate_by_yaw({-seen.x, 0.0, seen.y}, yaw);
}

RuleValue seen_from(const glm::dvec3& world, double yaw) {
  return saturated(seen_after_turning({0.0 - world.x, world.z}, yaw));
}

}  // namespace footfall::rules
