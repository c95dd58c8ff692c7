#include "shared/pose/two_bone.h"

#include <algorithm>
#include <cmath>

#include "shared/math/elementary.h"

// Solved in doubles: the angles of a nearly straight limb are ill-conditioned, and no float can overflow
// them.

namespace footfall::posing {
namespace {

constexpr glm::dquat kNoTurn{1.0, 0.0, 0.0, 0.0};
constexpr double kNoLength = 1e-7;  ///< Metres; less has no direction.
constexpr double kNoSine = 1e-4;    ///< Directions this close span no plane: what is left is rounding noise.

/// A goal in model space, with all that makes no sense in it given no weight.
struct Aim {
  glm::dvec3 position{0.0};
  glm::dquat rotation = kNoTurn;
  glm::dvec3 hint{0.0};
  double position_weight = 0.0;
  double rotation_weight = 0.0;
  double hint_weight = 0.0;
};

double unit_weight(float weight) {
  return weight > 0.0f ? std::min(weight, 1.0f) : 0.0f;
}

Aim to_aim(const IkGoal& goal, const JointPose& space) {
  const glm::dvec3 origin(space.position);
  const glm::dquat frame(space.rotation);
  const glm::dvec3 position(goal.target.position);
  const glm::dquat rotation(goal.target.rotation);
  const glm::dvec3 hint(goal.target.hint);
  Aim aim;
  if (std::isfinite(glm::dot(position, position))) {
    aim.position = origin + frame * position;
    aim.position_weight = unit_weight(goal.position_weight);
  }
  if (std::isnormal(glm::dot(rotation, rotation))) {
    aim.rotation = glm::normalize(frame * rotation);
    aim.rotation_weight = unit_weight(goal.rotation_weight);
  }
  if (std::isfinite(glm::dot(hint, hint))) {
    aim.hint = origin + frame * hint;
    aim.hint_weight = unit_weight(goal.hint_weight);
  }
  return aim;
}

/// Unit length, or zero.
glm::dvec3 direction(const glm::dvec3& vector) {
  const double length = glm::length(vector);
  return length > kNoLength ? vector / length : glm::dvec3(0.0);
}

/// The unit normal of the plane of two directions, or zero.
glm::dvec3 plane_normal(const glm::dvec3& first, const glm::dvec3& second) {
  const glm::dvec3 normal = glm::cross(first, second);
  const double sine = glm::length(normal);
  return sine > kNoSine ? normal / sine : glm::dvec3(0.0);
}

bool is_zero(const glm::dvec3& vector) {
  return vector == glm::dvec3(0.0);
}

glm::dquat turn_about(const glm::dvec3& axis, double radians) {
  const SinCos half = sin_cos(0.5 * radians);
  return {half.cos, axis * half.sin};
}

double angle_about(const glm::dvec3& axis, const glm::dvec3& from, const glm::dvec3& to) {
  return arc_tangent(glm::dot(glm::cross(from, to), axis), glm::dot(from, to));
}

/// The least turn between two directions; about `hinge` if they are opposite, and none if either is zero.
glm::dquat turn_between(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& hinge) {
  const glm::dquat turn(1.0 + glm::dot(from, to), glm::cross(from, to));
  return glm::length(turn) > 1e-9 ? glm::normalize(turn) : glm::dquat(0.0, hinge);
}

/// The unit axis that the middle joint bends about. A straight limb bends toward its hint, and without one
/// about an axis of its upper joint, so that the choice holds still while the target moves.
glm::dvec3 find_hinge(const JointPose& upper, const glm::dvec3& upper_bone, const glm::dvec3& lower_bone,
                      const Aim& aim) {
  glm::dvec3 along = direction(upper_bone);
  glm::dvec3 hinge = plane_normal(along, direction(lower_bone));
  if (!is_zero(hinge)) return hinge;
  if (is_zero(along)) along = direction(lower_bone);
  if (aim.hint_weight > 0.0) hinge = plane_normal(direction(aim.hint - glm::dvec3(upper.position)), along);
  if (!is_zero(hinge)) return hinge;
  const glm::dquat frame(upper.rotation);
  hinge = frame * glm::dvec3(1.0, 0.0, 0.0);
  if (std::abs(glm::dot(hinge, along)) > 0.9) hinge = frame * glm::dvec3(0.0, 0.0, 1.0);
  return glm::normalize(hinge - along * glm::dot(hinge, along));
}

/// The turn of the lower bone that puts the tip `distance` from the upper joint, or as near that as it can.
glm::dquat find_bend(const glm::dvec3& upper_bone, const glm::dvec3& lower_bone, const glm::dvec3& hinge,
                     double distance) {
  const double upper = glm::length(upper_bone);
  const double lower = glm::length(lower_bone);
  if (upper <= kNoLength || lower <= kNoLength) return kNoTurn;
  const double wanted =
      arc_cosine((distance * distance - upper * upper - lower * lower) / (2.0 * upper * lower));
  return turn_about(hinge, wanted - angle_about(hinge, upper_bone, lower_bone));
}

/// The turn about `line`, from the upper joint to the tip, that takes the middle joint toward the hint.
glm::dquat find_roll(const glm::dvec3& line, const glm::dvec3& hinge, const glm::dvec3& to_hint,
                     double weight) {
  const glm::dvec3 hinted = plane_normal(direction(to_hint), line);
  if (weight == 0.0 || is_zero(hinted)) return kNoTurn;
  return turn_about(line, weight * angle_about(line, hinge, hinted));
}

/// Moves joints as one body: what was at `from` goes to `to`, and the rest turn about it.
void carry(std::span<const Index> places, const glm::dvec3& from, const glm::dvec3& to,
           const glm::dquat& turn, std::span<JointPose> joints) {
  const glm::quat rotation(glm::normalize(turn));
  const glm::vec3 old_pivot(from);
  const glm::vec3 new_pivot(to);
  for (const Index place : places) {
    JointPose& joint = joints[place];
    joint.position = new_pivot + rotation * (joint.position - old_pivot);
    joint.rotation = rotation * joint.rotation;
  }
}

}  // namespace

Limb make_limb(const Skeleton& skeleton, const IkChain& chain, std::span<const Index> place_of) {
  Limb limb{place_of[chain.upper], place_of[chain.middle], place_of[chain.tip]};
  std::vector<std::vector<Index>*> body_of(skeleton.size(), nullptr);
  body_of[chain.upper] = &limb.with_upper;
  body_of[chain.middle] = &limb.with_middle;
  body_of[chain.tip] = &limb.with_tip;
  for (std::size_t joint = chain.upper; joint < skeleton.size(); ++joint) {
    const Index parent = skeleton[joint].parent;
    if (body_of[joint] == nullptr && parent != kNone) body_of[joint] = body_of[parent];
    if (body_of[joint] != nullptr && place_of[joint] != kNone) body_of[joint]->push_back(place_of[joint]);
  }
  return limb;
}

void solve_two_bone(const Limb& limb, const IkGoal& goal, JointPose space, std::span<JointPose> joints) {
  const Aim aim = to_aim(goal, space);
  const glm::dvec3 upper(joints[limb.upper].position);
  const glm::dvec3 middle(joints[limb.middle].position);
  const glm::dvec3 tip(joints[limb.tip].position);
  const glm::dvec3 upper_bone = middle - upper;
  const glm::dvec3 lower_bone = tip - middle;
  const glm::dvec3 to_target = tip + (aim.position - tip) * aim.position_weight - upper;

  const glm::dvec3 hinge = find_hinge(joints[limb.upper], upper_bone, lower_bone, aim);
  const glm::dquat bend = find_bend(upper_bone, lower_bone, hinge, glm::length(to_target));
  const glm::dvec3 reach = upper_bone + bend * lower_bone;
  const glm::dquat swing = turn_between(direction(reach), direction(to_target), hinge);
  const glm::dquat upper_turn =
      find_roll(swing * direction(reach), swing * hinge, aim.hint - upper, aim.hint_weight) * swing;

  // The tip keeps its animated rotation in model space, except for what the goal asks: a foot stays level.
  const glm::dquat to_goal = aim.rotation * glm::conjugate(glm::dquat(joints[limb.tip].rotation));
  const double signed_weight = to_goal.w < 0.0 ? -aim.rotation_weight : aim.rotation_weight;
  const glm::dquat tip_turn = kNoTurn * (1.0 - aim.rotation_weight) + to_goal * signed_weight;

  carry(limb.with_upper, upper, upper, upper_turn, joints);
  carry(limb.with_middle, middle, upper + upper_turn * upper_bone, upper_turn * bend, joints);
  carry(limb.with_tip, tip, upper + upper_turn * reach, tip_turn, joints);
}

}  // namespace footfall::posing
