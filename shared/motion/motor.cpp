#include "shared/motion/motor.h"

#include <algorithm>
#include <cmath>

#include "shared/math/elementary.h"

namespace footfall {
namespace {

/// Metres. Root motion that rises and returns leaves a rounding error, which is not a jump.
constexpr double kGroundTolerance = 1e-5;

/// From this gravity weight on, the pose holds most of the height, and what root motion owed is forgotten.
constexpr double kMostlyBaked = 0.5;

/// Within `limit` either way; 0 for a NaN.
double bounded(double value, double limit) {
  return std::isnan(value) ? 0.0 : std::clamp(value, -limit, limit);
}

glm::dvec3 bounded(const glm::dvec3& vector, double limit) {
  return {bounded(vector.x, limit), bounded(vector.y, limit), bounded(vector.z, limit)};
}

double finite_or_zero(double value) {
  return std::isfinite(value) ? value : 0.0;
}

void rise_by_root_motion(Body& body, double rise, const Level& level) {
  const double repaid = std::clamp(rise, 0.0, body.sunk);
  const double clearance = std::max(0.0, body.root.position.y - level.ground_height);
  const double refused = std::max(0.0, -rise - clearance);
  body.sunk += refused - repaid;
  body.root.position.y += rise - repaid + refused;
}

/// The exact path under constant acceleration, so that a jump is the same at every tick rate.
void fall(Body& body, double acceleration, const Level& level, double seconds) {
  double& height = body.root.position.y;
  const double before = body.vertical_velocity;
  const double after = bounded(before - acceleration * seconds, kMaxVerticalSpeed);
  height += 0.5 * (before + after) * seconds;
  const bool has_landed = height <= level.ground_height;
  if (has_landed) height = level.ground_height;
  body.vertical_velocity = has_landed ? std::max(after, 0.0) : after;
}

}  // namespace

Body body_at(const Root& root) {
  return {.root = {bounded(root.position, kWorldExtent), wrap_angle(finite_or_zero(root.yaw))}};
}

bool is_grounded(const Body& body, const Level& level) {
  return body.vertical_velocity <= 0.0 && body.root.position.y <= level.ground_height + kGroundTolerance;
}

double turn_towards(Body& body, double yaw, double most) {
  const double remaining = wrap_angle(yaw - body.root.yaw);
  const double turn = std::clamp(remaining, -most, most);
  body.root.yaw = wrap_angle(turn == remaining ? yaw : body.root.yaw + turn);
  return turn;
}

double move_body(Body& body, const RootDelta& delta, double gravity_weight, const Level& level,
                 double seconds) {
  const glm::dvec3 travel = bounded(delta.translation, 2.0 * kWorldExtent);
  const double turn = finite_or_zero(delta.yaw);
  body.root = moved(body.root, {{travel.x, 0.0, travel.z}, turn});
  rise_by_root_motion(body, travel.y, level);
  if (gravity_weight >= kMostlyBaked) body.sunk = 0.0;
  fall(body, level.gravity * std::clamp(gravity_weight, 0.0, 1.0), level, seconds);
  body.root.position = bounded(body.root.position, kWorldExtent);
  return turn;
}

}  // namespace footfall
