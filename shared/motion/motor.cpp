#include "shared/motion/motor.h"

#include <glm/geometric.hpp>

#include "shared/math/elementary.h"
#include "shared/motion/bounded.h"
#include "shared/motion/clear_place.h"
#include "shared/motion/probes.h"
#include "shared/motion/walker.h"

namespace footfall {
namespace {

/// From this gravity weight on, the pose holds most of the height: what root motion owed is forgotten, and a
/// body in the air is in free flight.
constexpr double kMostlyBaked = 0.5;

constexpr double kLeastClimb = 1e-4;  ///< Metres a second. Root motion that rises more slowly is level.

/// Metres at scale 1. Blends shave a clip's height, so a leap or a climb may end this far off the ground.
constexpr double kBlendLoss = 0.1;

constexpr double kLostDepth = 30.0;  ///< Metres under the lowest part of a level.

/// All of a body's own travel in one tick.
struct Travel {
  glm::dvec2 across{0.0};  ///< Metres along X and Z.
  double rise = 0.0;
  bool snaps = false;   ///< It follows the ground down.
  bool weighs = false;  ///< Gravity acts on it.
};

glm::dvec3 end_of(const Body& body, const Travel& travel) {
  return body.root.position + glm::dvec3(travel.across.x, travel.rise, travel.across.y);
}

Passage over_flat_ground(const Body& body, const Travel& travel) {
  const glm::dvec3 end = end_of(body, travel);
  return {.feet = {end.x, std::max(0.0, end.y), end.z},
          .refused_drop = std::max(0.0, -end.y),
          .is_supported = end.y <= kSlop};
}

/// Without collision only a floor under the root holds a body, and only against gravity.
Passage through_walls(const Body& body, const Capsule& capsule, const Travel& travel,
                      const Geometry& geometry) {
  Passage passage{.feet = end_of(body, travel)};
  if (travel.rise > kSlop) return passage;
  const double reach = kSlop + (travel.weighs ? capsule.step_height * body.scale : 0.0);
  const double top = (travel.weighs ? body.root.position.y : passage.feet.y) + reach;
  const double bottom = passage.feet.y - (body.is_supported ? reach : kSlop);
  if (const auto floor = geometry.ray({passage.feet.x, top, passage.feet.z}, kDown, top - bottom)) {
    passage.refused_drop = std::max(0.0, floor->point.y - passage.feet.y);
    passage.feet.y = floor->point.y;
    passage.is_supported = true;
  }
  return passage;
}

Passage pass(Body& body, const Capsule& capsule, const Travel& travel, const Level& level) {
  const Geometry* geometry = level.geometry();
  const Passage passage = geometry == nullptr ? over_flat_ground(body, travel)
                          : body.collides
                              ? Walker(*geometry, body, capsule)
                                    .travel(travel.across, travel.rise, body.is_supported, travel.snaps)
                              : through_walls(body, capsule, travel, *geometry);
  body.root.position = bounded(passage.feet, kWorldExtent);
  body.is_supported = passage.is_supported;
  return passage;
}

const Root& nearest_spawn(const Level& level, const glm::dvec3& position) {
  return *std::ranges::min_element(
      level.spawns(), {}, [&](const Root& spawn) { return glm::distance(spawn.position, position); });
}

void free_from_walls(Body& body, const Capsule& capsule, const Level& level) {
  const Geometry* geometry = level.geometry();
  if (geometry == nullptr || !body.collides || body.clear_scale == body.scale) return;
  const std::optional<glm::dvec3> place = clear_place_near(*geometry, pill_of(body, capsule));
  body.root.position = place ? *place : nearest_spawn(level, body.root.position).position;
  body.clear_scale = body.scale;
  body.is_supported = true;  // For `pass` to put to the test.
  pass(body, capsule, {}, level);
}

void resize(Body& body, const Capsule& capsule, const Level& level) {
  double height = std::clamp(body.wanted_height, 2.0 * capsule.radius, kWorldExtent);
  if (height > body.height && body.collides && level.geometry() != nullptr) {
    const auto ceiling =
        level.geometry()->sweep(pill_of(body, capsule), kUp, (height - body.height) * body.scale);
    if (ceiling) height = body.height + ceiling->distance / body.scale;
  }
  body.height = height;
}

/// Whether root motion has charge of the body's height: it is changing it, or has left the body hanging. If
/// not, a clip whose height is not baked must still fall off a ledge, and come down from a jump.
bool is_carried(const Body& body, const Capsule& capsule, const Drive& drive, const Level& level) {
  if (drive.is_matching || std::abs(drive.root_delta.translation.y) > kLeastClimb * drive.seconds)
    return true;
  const double near = kBlendLoss * body.scale;
  return std::abs(body.lifted) > near && body.vertical_velocity <= 0.0 &&
         ground_distance(body, capsule, level) > near;
}

/// In flight, momentum makes up the speed that root motion lacks. So a run carries on through a clip that
/// falls in place, and a leap that travels by itself goes no further than it was authored to.
glm::dvec2 travel_across(const Body& body, const glm::dvec2& root_motion, const Drive& drive, bool flies) {
  if (drive.velocity) return root_motion + bounded(*drive.velocity, kMaxSpeed) * drive.seconds;
  if (!flies) return root_motion;
  const glm::dvec2 coasting = body.momentum * drive.seconds;
  const double lacking = glm::length(coasting) - glm::length(root_motion);
  return lacking > 0.0 ? root_motion + coasting * (lacking / glm::length(coasting)) : root_motion;
}

/// Gives the rise. It is the exact path under constant acceleration, so that a jump is the same at every
/// rate.
double fall(Body& body, double acceleration, double seconds) {
  const double before = body.vertical_velocity;
  body.vertical_velocity = bounded(before - acceleration * seconds, kMaxSpeed);
  return 0.5 * (before + body.vertical_velocity) * seconds;
}

/// Gives how far its shove takes it. This too is the exact path, so that it goes as far at every rate.
glm::dvec2 slide(Body& body, double braking, double seconds) {
  const glm::dvec2 before = body.shove;
  const double speed = glm::length(before);
  if (speed <= braking * seconds) {
    body.shove = glm::dvec2(0.0);
    return speed > 0.0 ? before * (0.5 * speed / braking) : body.shove;
  }
  body.shove *= 1.0 - braking * seconds / speed;
  return 0.5 * (before + body.shove) * seconds;
}

}  // namespace

void settle_body(Body& body, const Capsule& capsule, double scale, const Level& level) {
  body.scale = scale;
  if (level.geometry() == nullptr) body.is_supported = body.root.position.y <= kSlop;
  free_from_walls(body, capsule, level);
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
  if (!body.collides) body.clear_scale = 0.0;
  free_from_walls(body, capsule, level);  // A rule may have turned collision on.
  resize(body, capsule, level);

  const glm::dvec3 root_motion =
      rotate_by_yaw(bounded(drive.root_delta.translation, 2.0 * kWorldExtent), body.root.yaw);
  body.root.yaw = wrap_angle(body.root.yaw + drive.root_delta.yaw);

  // A match that steers the height turns gravity off, and a jump or a fall must not carry it past its target.
  const bool is_steered = drive.is_matching && drive.gravity_weight == 0.0;
  if (is_steered) body.vertical_velocity = 0.0;
  const double weight = is_carried(body, capsule, drive, level) ? drive.gravity_weight : 1.0;
  const double gravity = level.gravity() * body.gravity_scale * weight;
  const bool is_baked = weight >= kMostlyBaked;
  const bool flies = !body.is_grounded() && is_baked && body.gravity_scale > 0.0 && !drive.is_matching;
  const bool snaps = body.gravity_scale > 0.0 && !is_steered;

  if (drive.is_matching) body.shove = glm::dvec2(0.0);
  const glm::dvec2 push = drive.push + slide(body, flies ? 0.0 : kShoveBraking, drive.seconds);
  if (push != glm::dvec2(0.0)) {
    pass(body, capsule, {bounded(push, kWorldExtent), 0.0, snaps, gravity > 0.0}, level);
  }
  const glm::dvec2 across = travel_across(body, {root_motion.x, root_motion.z}, drive, flies);
  const double repaid = std::clamp(root_motion.y, 0.0, body.sunk);
  const double fallen = fall(body, gravity, drive.seconds);
  const Passage passage =
      pass(body, capsule, {across, root_motion.y - repaid + fallen, snaps, gravity > 0.0}, level);

  const double refused = std::clamp(passage.refused_drop + fallen, 0.0, std::max(0.0, -root_motion.y));
  body.sunk = is_baked ? 0.0 : body.sunk + refused - repaid;
  const double lifted = is_baked || passage.is_supported ? 0.0 : body.lifted + root_motion.y - repaid;
  body.lifted = static_cast<float>(bounded(lifted, kWorldExtent));
  if (passage.is_supported) body.vertical_velocity = std::max(body.vertical_velocity, 0.0);
  if (passage.bumped_head) body.vertical_velocity = std::min(body.vertical_velocity, 0.0);
  if (drive.is_matching) {
    body.momentum = glm::dvec2(0.0);
  } else if (!flies || drive.velocity || glm::length(passage.held_back) > kSlop) {
    body.momentum = bounded((across - passage.held_back) / drive.seconds, kMaxSpeed);
  }
  body.air_time = body.is_grounded() ? 0.0 : body.air_time + drive.seconds;

  const glm::dvec3 displacement = body.root.position - start;
  body.velocity = displacement / drive.seconds;
  return displacement;
}

std::optional<Root> rescue(const Body& body, const Level& level) {
  const Geometry* geometry = level.geometry();
  if (geometry == nullptr || body.root.position.y > geometry->bounds().low.y - kLostDepth)
    return std::nullopt;
  return nearest_spawn(level, body.root.position);
}

}  // namespace footfall
