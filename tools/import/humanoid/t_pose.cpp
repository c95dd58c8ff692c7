#include "tools/import/humanoid/t_pose.h"

#include <algorithm>
#include <cmath>

#include "shared/math/elementary.h"

namespace footfall {
namespace {

using enum HumanBone;

constexpr double kMostLean = to_radians(35.0);   // Of a trunk that still stands.
constexpr double kMostYaw = to_radians(10.0);    // Of one that still faces forward.
constexpr double kClearBend = to_radians(20.0);  // Of an elbow or a knee that shows which way it hinges.
constexpr double kMostSplay = to_radians(12.0);  // Of a leg whose foot is still flat on the ground.
constexpr double kMostSlant = to_radians(20.0);  // Of the hands, fingers and feet of a natural T-pose.

/// Turns the bone above `end` to point along `direction`, if it is further off than `tolerance`.
void aim(Stance& stance, HumanBone end, const glm::dvec3& direction, double tolerance = 0.0) {
  if (!stance.avatar().has(end) || angle_between(stance.reach(end), direction) <= tolerance) return;
  stance.rotate(stance.avatar().bone_above(end), turn_between(stance.reach(end), direction));
}

/// Turns `bone` about `axis` to bring `vector` round to `direction`, likewise.
void swivel(Stance& stance, HumanBone bone, const glm::dvec3& axis, const glm::dvec3& vector,
            const glm::dvec3& direction, double tolerance = 0.0) {
  const double angle = angle_about(axis, vector, direction);
  if (std::abs(angle) > tolerance) stance.rotate(bone, turn_about(axis, angle));
}

void straighten(Stance& stance, HumanBone tip, const glm::dvec3& direction, const glm::dvec3& folds_toward) {
  const HumanBone middle = parent_of(tip);
  aim(stance, middle, direction);
  if (angle_between(stance.reach(tip), direction) > kClearBend) {
    swivel(stance, parent_of(middle), direction, stance.reach(tip), folds_toward);
  }
  aim(stance, tip, direction);
}

glm::dvec3 hip_to_ankle(const Stance& stance, Side side) {
  return stance.position(on_side(kLeftFoot, side)) - stance.position(on_side(kLeftUpperLeg, side));
}

void straighten_leg(Stance& stance, Side side) {
  const HumanBone foot = on_side(kLeftFoot, side);
  const HumanBone toes = on_side(kLeftToes, side);
  // The foot of a leg that stands is flat already. That of CMU's splayed leg is splayed with it.
  const glm::dvec3 leg = hip_to_ankle(stance, side);
  const glm::dquat flat =
      (angle_between(leg, -kUpward) > kMostSplay ? turn_between(leg, -kUpward) : kNoTurn) * stance.turn(foot);
  straighten(stance, foot, -kUpward, -kForward);
  stance.rotate(foot, flat * glm::conjugate(stance.turn(foot)));
  if (stance.avatar().has(toes) && angle_between(stance.reach(toes), -kUpward) > kMostSlant) {
    swivel(stance, foot, kUpward, stance.reach(toes), kForward, kMostSlant);
  }
}

void straighten_arm(Stance& stance, Side side) {
  const auto own = [&](HumanBone left) { return on_side(left, side); };
  const glm::dvec3 outward = side == Side::kLeft ? kLeftward : -kLeftward;
  straighten(stance, own(kLeftHand), outward, kForward);
  aim(stance, own(kLeftMiddle1), outward, kMostSlant);
  if (stance.avatar().has(own(kLeftIndex1)) && stance.avatar().has(own(kLeftLittle1))) {
    const glm::dvec3 knuckles = stance.position(own(kLeftIndex1)) - stance.position(own(kLeftLittle1));
    swivel(stance, own(kLeftHand), outward, knuckles, kForward, kMostSlant);
  }
  for (const HumanBone bone : kHumanBones) {
    if (side_of(bone) != side || !is_finger(bone) || !is_finger(stance.avatar().bone_above(bone))) continue;
    aim(stance, bone, bone <= own(kLeftThumb3) ? outward + kForward : outward, kMostSlant);
  }
}

/// The nearest of the six directions along the axes, if that is near; a rig with Z up is exactly so.
glm::dvec3 snapped(const glm::dvec3& direction) {
  const glm::dvec3 axis =
      glm::trunc(direction / std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)}));
  return angle_between(direction, axis) < kMostLean ? axis : direction;
}

void turn_about_origin(Stance& stance, const glm::dquat& turn) {
  stance.move(turn * stance.position(kHips) - stance.position(kHips));
  stance.rotate(kHips, turn);
}

}  // namespace

void face_forward(Stance& stance) {
  turn_about_origin(stance, turn_between(snapped(stance.trunk_frame() * kUpward), kUpward));
  const double yaw = angle_about(kUpward, stance.trunk_frame() * kLeftward, kLeftward);
  if (std::abs(yaw) > kMostYaw) turn_about_origin(stance, turn_about(kUpward, yaw));
}

bool stands_on_ground(const Stance& stance) {
  return std::ranges::all_of(kSides, [&](Side side) {
    const bool has_toes = stance.avatar().has(on_side(kLeftToes, side));
    const double height = stance.position(on_side(has_toes ? kLeftToes : kLeftFoot, side)).y;
    const double leg = stance.avatar().leg_length();
    return height > -0.05 * leg && height < (has_toes ? 0.2 : 0.4) * leg &&
           stance.position(on_side(kLeftFoot, side)).y > 0.0 &&
           angle_between(hip_to_ankle(stance, side), -kUpward) < kMostLean;
  });
}

void straighten_limbs(Stance& stance) {
  for (const Side side : kSides) {
    straighten_leg(stance, side);
    straighten_arm(stance, side);
  }
}

double guess_ankle_height(const Stance& stance) {
  const double leg = stance.avatar().leg_length();
  if (!stance.avatar().has(kLeftToes)) return 0.1 * leg;
  return std::max(0.0, -stance.reach(kLeftToes).y) + 0.02 * leg;
}

}  // namespace footfall
