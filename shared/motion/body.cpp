#include "shared/motion/body.h"

#include <bit>

#include "shared/animator/bounds.h"
#include "shared/math/elementary.h"
#include "shared/motion/bounded.h"
#include "shared/motion/level.h"

namespace footfall {
namespace {

template <typename Value>
bool is_within(const Value& value, double limit) {
  return bounded(value, limit) == value;
}

bool is_size(double value, double limit) {
  return value >= 0.0 && value <= limit;
}

bool is_flag(const bool& flag) {
  return std::bit_cast<std::uint8_t>(flag) <= 1;
}

}  // namespace

Body body_at(const Root& root, const Capsule& capsule) {
  Body body{.wanted_height = capsule.height, .height = capsule.height};
  teleport_body(body, root);
  return body;
}

void teleport_body(Body& body, const Root& root) {
  body = {.root = {bounded(root.position, kWorldExtent), wrap_angle(finite_or_zero(root.yaw))},
          .gravity_scale = body.gravity_scale,
          .wanted_height = body.wanted_height,
          .collides = body.collides,
          .height = body.height,
          .scale = body.scale};
}

bool is_valid(const Body& body) {
  constexpr double kHuge = 1e30;
  return is_within(body.root.position, kWorldExtent) && is_within(body.root.yaw, kPi) &&
         is_within(body.vertical_velocity, kMaxSpeed) && is_size(body.gravity_scale, kMaxGravityScale) &&
         std::isfinite(body.wanted_height) && is_flag(body.collides) && is_flag(body.is_supported) &&
         is_within(body.velocity, kHuge) && is_within(body.momentum, kMaxSpeed) &&
         is_within(body.shove, kMaxSpeed) && is_size(body.air_time, kHuge) &&
         is_size(body.height, kWorldExtent) && is_size(body.scale, anim::kMaxFactor) &&
         is_size(body.sunk, kHuge) && is_size(body.clear_scale, anim::kMaxFactor) &&
         is_within(double{body.lifted}, kWorldExtent);
}

}  // namespace footfall
