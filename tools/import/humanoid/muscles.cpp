#include "tools/import/humanoid/muscles.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include <fmt/core.h>

#include "shared/math/elementary.h"

namespace footfall {
namespace {

using enum HumanBone;

// Directions in Unity's space, where +X is the character's right.
constexpr glm::dvec3 kUnityRight{1.0, 0.0, 0.0};
constexpr glm::dvec3 kUnityLeft{-1.0, 0.0, 0.0};
constexpr glm::dvec3 kDownward{0.0, -1.0, 0.0};

struct Muscle {
  std::string_view name;
  double min = 0.0;     ///< Degrees at -1.
  double max = 0.0;     ///< Degrees at 1.
  double t_pose = 0.0;  ///< Degrees in the T-pose.
};

/// The muscles of a bone of the centre, or of a pair.
struct Muscles {
  std::string_view prefix;
  std::array<Muscle, 3> muscles;
  std::string_view signs;  ///< Of the three angles on the left, and then on the right.
  glm::dvec3 x_axis;       ///< Along the left bone, in an ideal T-pose.
  glm::dvec3 z_axis;
};

Muscles trunk_muscles(std::string_view prefix, double limit) {
  const std::array<Muscle, 3> muscles{
      {{"Twist Left-Right", -limit, limit}, {"Left-Right", -limit, limit}, {"Front-Back", -limit, limit}}};
  return {prefix, muscles, "+++", kUpward, kUnityLeft};
}

Muscles head_muscles(std::string_view prefix) {
  const std::array<Muscle, 3> muscles{
      {{"Turn Left-Right", -40, 40}, {"Tilt Left-Right", -40, 40}, {"Nod Down-Up", -40, 40}}};
  return {prefix, muscles, "+++", kUpward, kUnityLeft};
}

Muscles leg_muscles(std::string_view prefix, const std::array<Muscle, 3>& muscles, std::string_view signs,
                    const glm::dvec3& along = kDownward) {
  return {prefix, muscles, signs, along, kUnityRight};
}

Muscles arm_muscles(std::string_view prefix, const std::array<Muscle, 3>& muscles,
                    const glm::dvec3& z_axis = kForward) {
  return {prefix, muscles, "++--++", kUnityLeft, z_axis};
}

Muscles finger_muscles(HumanBone left) {
  constexpr std::array<std::string_view, 5> kFingers{"Thumb", "Index", "Middle", "Ring", "Little"};
  constexpr std::array<std::string_view, 3> kStretches{"1 Stretched", "2 Stretched", "3 Stretched"};
  constexpr std::array<Muscle, 5> kSpreads{{{"Spread", -25, 25, 9.7},
                                            {"Spread", -20, 20, -9.15},
                                            {"Spread", -7.5, 7.5, -4.6},
                                            {"Spread", -7.5, 7.5, -4.6},
                                            {"Spread", -20, 20, -9.15}}};
  const std::size_t number = static_cast<std::size_t>(left) - static_cast<std::size_t>(kLeftThumb1);
  const std::size_t finger = number / 3;
  const std::string_view name = kStretches[number % 3];
  const bool first = number % 3 == 0;
  const Muscle spread = first ? kSpreads[finger] : Muscle();
  if (finger == 0) {
    const Muscle stretch = first ? Muscle{name, -20, 20, -14.25} : Muscle{name, -40, 35, 22.6};
    return {kFingers[finger], {{{}, spread, stretch}}, "+-++--", kUnityLeft + kForward, kUpward};
  }
  const Muscle stretch = first ? Muscle{name, -50, 50, 33.4} : Muscle{name, -45, 45, 36.5};
  return {kFingers[finger], {{{}, spread, stretch}}, finger < 3 ? "+--+-+" : "++-+++", kUnityLeft, kForward};
}

Muscles muscles_of(HumanBone bone) {
  constexpr Muscle kTwist{"Twist In-Out", -90, 90};
  constexpr Muscle kStretch{"Stretch", -80, 80, 80};
  constexpr Muscle kFlex{"Up-Down", -50, 50};
  switch (const HumanBone left = on_side(bone, Side::kLeft)) {
    case kHips: return {"", {}, "+++", kUpward, kUnityLeft};
    case kSpine: return trunk_muscles("Spine", 40);
    case kChest: return trunk_muscles("Chest", 40);
    case kUpperChest: return trunk_muscles("UpperChest", 20);
    case kNeck: return head_muscles("Neck");
    case kHead: return head_muscles("Head");
    case kJaw:
      return {"Jaw", {{{}, {"Left-Right", -10, 10}, {"Close", -10, 10, 10}}}, "+--", kForward, kUnityRight};
    case kLeftEye:
      return {"Eye", {{{}, {"In-Out", -20, 20}, {"Down-Up", -10, 15}}}, "++-+--", kForward, kUnityRight};
    case kLeftUpperLeg:
      return leg_muscles("Upper Leg",
                         {{{"Twist In-Out", -60, 60}, {"In-Out", -60, 60}, {"Front-Back", -90, 50, 30}}},
                         "+++--+");
    case kLeftLowerLeg: return leg_muscles("Lower Leg", {{kTwist, {}, kStretch}}, "+---+-");
    case kLeftFoot: return leg_muscles("Foot", {{{}, {"Twist In-Out", -30, 30}, kFlex}}, "+++--+");
    case kLeftToes: return leg_muscles("Toes", {{{}, {}, kFlex}}, "+++--+", kForward);
    case kLeftShoulder: return arm_muscles("Shoulder", {{{}, {"Front-Back", -15, 15}, {"Down-Up", -15, 30}}});
    case kLeftUpperArm:
      return arm_muscles("Arm", {{kTwist, {"Front-Back", -100, 100, 30}, {"Down-Up", -60, 100, 40}}});
    case kLeftLowerArm: return arm_muscles("Forearm", {{kTwist, {}, kStretch}}, kUpward);
    case kLeftHand: return arm_muscles("Hand", {{{}, {"In-Out", -40, 40}, {"Down-Up", -80, 80}}});
    default: return finger_muscles(left);
  }
}

double sign_of(const Muscles& muscles, HumanBone bone, std::size_t axis) {
  return muscles.signs[axis + (side_of(bone) == Side::kRight ? 3 : 0)] == '+' ? 1.0 : -1.0;
}

glm::dvec3 ideal_direction(HumanBone bone) {
  const glm::dvec3 left = muscles_of(bone).x_axis;
  return side_of(bone) == Side::kRight ? reflected(left) : left;
}

/// In Unity's space: toward the next bone of the chain. The last of an arm or finger goes straight on.
glm::dvec3 direction_in_t_pose(const Avatar& avatar, HumanBone bone) {
  constexpr std::array kSquare{kHips, kHead, kJaw, kLeftEye, kLeftFoot, kLeftToes};
  if (!avatar.has(bone) || std::ranges::count(kSquare, on_side(bone, Side::kLeft)) > 0)
    return ideal_direction(bone);
  glm::dvec3 along = avatar.t_position(bone) - avatar.t_position(avatar.bone_above(bone));
  for (HumanBone at = bone; at != kHumanBones.back() && on_side(bone, Side::kLeft) != kLeftHand;) {
    const HumanBone next = kHumanBones[static_cast<std::size_t>(at) + 1];
    if (parent_of(next) != at) break;
    at = next;
    if (!avatar.has(next)) continue;
    along = avatar.t_position(next) - avatar.t_position(bone);
    break;
  }
  return direction_of(reflected(along), ideal_direction(bone));
}

double half_tangent(double degrees) {
  const SinCos half = sin_cos(0.5 * to_radians(std::clamp(degrees, -179.9, 179.9)));
  return half.sin / half.cos;
}

/// Radians that `bone` is twisted on its parent, about the line from the bone above `end` to `end`.
double twist_of(const Stance& stance, HumanBone bone, HumanBone end) {
  const Avatar& avatar = stance.avatar();
  const glm::dquat bend = glm::conjugate(stance.turn(avatar.bone_above(bone))) * stance.turn(bone);
  return twist_about(direction_of(avatar.t_position(end) - avatar.t_position(parent_of(end))),
                     glm::conjugate(relaxed_turn(bone)) * bend);
}

/// Near a half turn a twist changes sign, and a share of it would jump.
double faded(double twist) {
  return twist * std::min(1.0, (kPi - std::abs(twist)) / to_radians(30.0));
}

void share_limb_twist(Stance& stance, HumanBone tip, double upper_share, double lower_share) {
  const HumanBone lower = parent_of(tip);
  const double at_upper = faded(twist_of(stance, parent_of(lower), lower));
  const double at_lower = faded(twist_of(stance, lower, tip));
  const double at_tip = faded(twist_of(stance, tip, tip));
  stance.roll_above(lower, (upper_share - 1.0) * at_upper);
  stance.roll_above(tip, lower_share * (at_lower + at_tip) - at_lower);
}

}  // namespace

std::array<std::string, 3> muscle_names(HumanBone bone) {
  const Muscles muscles = muscles_of(bone);
  const std::string_view side = side_of(bone) == Side::kLeft ? "Left" : "Right";
  std::array<std::string, 3> names;
  for (std::size_t axis = 0; axis < names.size(); ++axis) {
    const std::string_view name = muscles.muscles[axis].name;
    if (name.empty()) continue;
    if (is_finger(bone)) {
      names[axis] = fmt::format("{}Hand.{}.{}", side, muscles.prefix, name);
    } else if (side_of(bone) == Side::kCentre) {
      names[axis] = fmt::format("{} {}", muscles.prefix, name);
    } else {
      names[axis] = fmt::format("{} {} {}", side, muscles.prefix, name);
    }
  }
  return names;
}

glm::dvec3 muscle_angles(const Avatar& avatar, HumanBone bone, const glm::dvec3& muscles) {
  const Muscles table = muscles_of(bone);
  const std::optional<MuscleRange>& range = avatar.ranges()[bone];
  glm::dvec3 degrees;
  for (int i = 0; i < 3; ++i) {
    const auto axis = static_cast<std::size_t>(i);
    const double min = range ? range->min[i] : table.muscles[axis].min;
    const double max = range ? range->max[i] : table.muscles[axis].max;
    degrees[i] = sign_of(table, bone, axis) * muscles[i] * (muscles[i] >= 0.0 ? max : -min);
  }
  return degrees;
}

glm::dquat swing_twist(const glm::dvec3& degrees) {
  const glm::dquat swing =
      glm::normalize(glm::dquat(1.0, 0.0, half_tangent(degrees.y), half_tangent(degrees.z)));
  return swing * turn_about({1.0, 0.0, 0.0}, to_radians(degrees.x));
}

glm::dquat muscle_frame(const Avatar& avatar, HumanBone bone) {
  return frame_along(direction_in_t_pose(avatar, bone), muscles_of(bone).z_axis);
}

// The way from the T-pose to the relaxed one is the same for every rig: it turns about the axes of an ideal
// bone, not about those of the rig's own. Taking the rig's own puts ankles up to 2 cm off.
glm::dquat relaxed_turn(HumanBone bone) {
  const Muscles table = muscles_of(bone);
  const auto angle = [&](std::size_t axis) {
    return sign_of(table, bone, axis) * table.muscles[axis].t_pose;
  };
  const glm::dquat ideal = frame_along(ideal_direction(bone), table.z_axis);
  return reflected(ideal * glm::conjugate(swing_twist({angle(0), angle(1), angle(2)})) *
                   glm::conjugate(ideal));
}

void share_twist(Stance& stance) {
  const TwistShares& shares = stance.avatar().twist();
  for (const Side side : kSides) {
    share_limb_twist(stance, on_side(kLeftHand, side), shares.upper_arm, shares.lower_arm);
    share_limb_twist(stance, on_side(kLeftFoot, side), shares.upper_leg, shares.lower_leg);
  }
}

}  // namespace footfall
