#include <algorithm>
#include <cmath>

#include "tests/support/reference_poser.h"

namespace footfall {
namespace {

/// Turns a joint, and all that hangs from it, about its own position.
void turn(const Skeleton& skeleton, Index pivot, const glm::dquat& rotation, std::span<JointPose> joints) {
  const glm::dvec3 centre = joints[pivot].position;
  for (Index joint = pivot; joint < static_cast<Index>(skeleton.size()); ++joint) {
    Index ancestor = joint;
    while (ancestor != kNone && ancestor != pivot) ancestor = skeleton[ancestor].parent;
    if (ancestor == kNone) continue;
    joints[joint].position = centre + rotation * (glm::dvec3(joints[joint].position) - centre);
    joints[joint].rotation = glm::quat(rotation) * joints[joint].rotation;
  }
}

double angle_between(const glm::dvec3& a, const glm::dvec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

}  // namespace

void solve_reference_ik(const Character& character, const IkGoal& goal, std::span<JointPose> joints) {
  const Skeleton& skeleton = character.skeleton;
  const IkChain& chain = character.ik_chains[goal.chain];
  const JointPose space = goal.target.space == kNone ? JointPose{} : joints[goal.target.space];
  const glm::dvec3 upper = joints[chain.upper].position;
  const glm::dvec3 middle = joints[chain.middle].position;
  const glm::dvec3 tip = joints[chain.tip].position;
  const glm::dvec3 hint = space.position + space.rotation * goal.target.hint;
  const glm::dvec3 target =
      glm::mix(tip, glm::dvec3(space.position + space.rotation * goal.target.position), goal.position_weight);
  const glm::quat tip_rotation =
      nlerp(joints[chain.tip].rotation, space.rotation * goal.target.rotation, goal.rotation_weight);

  // Open or close the middle joint, by the law of cosines.
  const double first = glm::distance(upper, middle);
  const double second = glm::distance(middle, tip);
  const double cosine =
      (first * first + second * second - glm::dot(target - upper, target - upper)) / (2.0 * first * second);
  const double opening =
      std::acos(std::clamp(cosine, -1.0, 1.0)) - angle_between(upper - middle, tip - middle);
  const glm::dvec3 normal = glm::normalize(glm::cross(upper - middle, tip - middle));
  turn(skeleton, chain.middle, glm::angleAxis(opening, normal), joints);

  // Swing the limb onto the target.
  const glm::dvec3 line = glm::normalize(target - upper);
  const glm::dvec3 reach = glm::dvec3(joints[chain.tip].position) - upper;
  const glm::dvec3 swing_axis = glm::cross(reach, line);
  glm::dquat swing(1.0, 0.0, 0.0, 0.0);
  if (glm::length(swing_axis) > 0.0)
    swing = glm::angleAxis(angle_between(reach, line), glm::normalize(swing_axis));
  turn(skeleton, chain.upper, swing, joints);

  // Roll the middle joint toward the hint.
  const glm::dvec3 points = glm::cross(swing * normal, line);
  const glm::dvec3 should_point = (hint - upper) - line * glm::dot(hint - upper, line);
  const double roll =
      std::copysign(angle_between(points, should_point), glm::dot(glm::cross(points, should_point), line));
  turn(skeleton, chain.upper, glm::angleAxis(roll * goal.hint_weight, line), joints);

  turn(skeleton, chain.tip, glm::normalize(tip_rotation * glm::conjugate(joints[chain.tip].rotation)),
       joints);
}

}  // namespace footfall
