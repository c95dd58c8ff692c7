#include "shared/motion/motor.h"

#include <glm/geometric.hpp>

#include "shared/math/elementary.h"
#include "shared/motion/bounded.h"

namespace footfall {
namespace {

/// Metres. Root motion that rises and returns leaves a rounding error, which is not a jump.
constexpr double kGroundTolerance = 1e-5;

/// From this gravity weight on, the pose holds most of the height, and what root motion owed is forgotten.
constexpr double kMostlyBaked = 0.5;

}  // namespace

void settle_body(Body& body, const Capsule& /*capsule*/, double scale, const Level& /*level*/) {
  body.scale = scale;
  body.is_supported = body.root.position.y <= kGroundTolerance;
}

double turn_body(Body& body, const Intent& intent, double seconds) {
  double turn = 0.0;
  if (intent.facing) {
    const double most = intent.facing->rate * seconds;
    const double remaining = wrap_angle(intent.facing->yaw - body.root.yaw);
    turn = std::clamp(remaining, -most, most);
    body.root.yaw = wrap_angle(turn == remaining ? intent.facing->yaw : body.root.yaw + turn);
  }
  if (intent.turn != 0.0) body.root.yaw = wrap_angle(body.root.yaw + intent.turn);
  return turn + intent.turn;
}

glm::dvec3 move_body(Body& body, const Capsule& capsule, const Drive& drive, const Level& level) {
  const glm::dvec3 start = body.root.position;
  const glm::dvec3 travel = bounded(drive.root_delta.translation, 2.0 * kWorldExtent);
  body.height = std::clamp(body.wanted_height, 2.0 * capsule.radius, kWorldExtent);
  body.root = moved(body.root, {{travel.x, 0.0, travel.z}, drive.root_delta.yaw});
  const glm::dvec2 extra = drive.velocity.value_or(glm::dvec2(0.0)) * drive.seconds + drive.push;
  body.root.position += glm::dvec3(extra.x, 0.0, extra.y);
  double& height = body.root.position.y;
  const double repaid = std::clamp(travel.y, 0.0, body.sunk);
  const double refused = std::max(0.0, -travel.y - std::max(0.0, height));
  body.sunk += refused - repaid;
  height += travel.y - repaid + refused;
  if (drive.gravity_weight >= kMostlyBaked) body.sunk = 0.0;
  if (drive.is_matching && drive.gravity_weight == 0.0) body.vertical_velocity = 0.0;
  const double before = body.vertical_velocity;
  const double after = bounded(
      before - level.gravity() * body.gravity_scale * drive.gravity_weight * drive.seconds, kMaxSpeed);
  height += 0.5 * (before + after) * drive.seconds;
  const bool has_landed = height <= 0.0;
  if (has_landed) height = 0.0;
  body.vertical_velocity = has_landed ? std::max(after, 0.0) : after;
  body.is_supported = height <= kGroundTolerance;
  body.air_time = body.is_grounded() ? 0.0 : body.air_time + drive.seconds;
  body.root.position = bounded(body.root.position, kWorldExtent);
  body.velocity = (body.root.position - start) / drive.seconds;
  return body.root.position - start;
}

std::optional<Root> rescue(const Body& /*body*/, const Level& /*level*/) {
  return std::nullopt;
}

}  // namespace footfall
