#include "tools/import/humanoid/stance.h"

#include <algorithm>
#include <initializer_list>

namespace footfall {
namespace {

using enum HumanBone;

/// The parent of a top joint is model space itself.
const TJoint& t_parent(const Avatar& avatar, Index joint) {
  static const TJoint origin;
  const Index parent = avatar.skeleton()[joint].parent;
  return parent == kNone ? origin : avatar.t_joints()[parent];
}

glm::dquat trunk_frame_of(const glm::dvec3& left_leg, const glm::dvec3& right_leg, const glm::dvec3& left_arm,
                          const glm::dvec3& right_arm) {
  const glm::dvec3 up = left_arm + right_arm - left_leg - right_leg;
  const glm::dvec3 forward = glm::cross(left_arm - right_arm + left_leg - right_leg, up);
  return frame_along(glm::cross(up, forward), forward);
}

}  // namespace

Stance::Stance(const Avatar& avatar) : avatar_(avatar), turns_(avatar.skeleton().size(), kNoTurn) {
  const std::vector<bool> inside = subtree(avatar.skeleton(), avatar.joint(kHips));
  for (Index joint = 0; joint < static_cast<Index>(inside.size()); ++joint) {
    if (inside[joint]) joints_.push_back(joint);
    positions_.push_back(avatar.t_joints()[joint].position);
    offsets_.push_back(positions_.back() - t_parent(avatar, joint).position);
  }
}

Stance::Stance(const Avatar& avatar, const LocalPose& pose) : Stance(avatar) {
  for (Index joint = 0; joint < static_cast<Index>(pose.size()); ++joint) {
    const TJoint& above = t_parent(avatar, joint);
    const glm::dquat local =
        glm::dquat(pose[joint].rotation) * glm::conjugate(glm::dquat(avatar.t_pose()[joint].rotation));
    const glm::dquat& inherited = parent(joint) == kNone ? kNoTurn : turns_[parent(joint)];
    turns_[joint] = glm::normalize(inherited * above.rotation * local * glm::conjugate(above.rotation));
    offsets_[joint] = above.axes * glm::dvec3(pose[joint].translation);
  }
  positions_[joints_.front()] = position_of(model_matrix(avatar.skeleton(), pose, joints_.front()));
  place();
}

glm::dvec3 Stance::reach(HumanBone bone) const {
  return position(bone) - position(avatar_.bone_above(bone));
}

glm::dvec3 Stance::middle(HumanBone left) const {
  return 0.5 * (position(left) + position(opposite(left)));
}

glm::dvec3 Stance::sole(HumanBone foot) const {
  return position(foot) - turn(foot) * kUpward * avatar_.t_position(foot).y;
}

double Stance::lowest_sole() const {
  return std::min(lowest_sole(Side::kLeft), lowest_sole(Side::kRight));
}

double Stance::lowest_sole(Side side) const {
  const double heel = sole(on_side(kLeftFoot, side)).y;
  const HumanBone toes = on_side(kLeftToes, side);
  return avatar_.has(toes) ? std::min(heel, position(toes).y - avatar_.t_position(toes).y) : heel;
}

glm::dvec3 Stance::centre_of_mass() const {
  glm::dvec3 moment(0.0);
  double total = 0.0;
  // A segment's mass lies at the mean of its corners. A missing one is the next bone that every human has.
  const auto add = [&](double mass, std::initializer_list<HumanBone> corners) {
    for (HumanBone corner : corners) {
      if (!avatar_.has(corner) && corner == kNeck) corner = kHead;
      if (!avatar_.has(corner) && on_side(corner, Side::kLeft) == kLeftShoulder) {
        corner = on_side(kLeftUpperArm, side_of(corner));
      }
      if (!avatar_.has(corner)) corner = avatar_.bone_above(corner);
      moment += position(corner) * (mass / static_cast<double>(corners.size()));
    }
    total += mass;
  };
  add(12.0, {kLeftUpperLeg, kRightUpperLeg, kSpine});
  add(2.5, {kSpine, kChest});
  if (avatar_.has(kUpperChest)) add(12.0, {kChest, kUpperChest});
  add(avatar_.has(kUpperChest) ? 12.0 : 24.0, {kUpperChest, kNeck, kLeftShoulder, kRightShoulder});
  add(1.0, {kNeck, kHead});
  add(4.0, {kHead});
  for (const Side side : kSides) {
    const auto own = [&](HumanBone left) { return on_side(left, side); };
    add(10.0, {own(kLeftUpperLeg), own(kLeftLowerLeg)});
    add(4.0, {own(kLeftLowerLeg), own(kLeftFoot)});
    add(0.8, {own(kLeftFoot)});
    add(0.2, {own(kLeftToes)});
    add(0.5, {own(kLeftShoulder), own(kLeftUpperArm)});
    add(2.0, {own(kLeftUpperArm), own(kLeftLowerArm)});
    add(1.5, {own(kLeftLowerArm), own(kLeftHand)});
    add(0.5, {own(kLeftHand)});
  }
  return moment / total;
}

glm::dquat Stance::trunk_frame() const {
  return trunk_frame_of(position(kLeftUpperLeg), position(kRightUpperLeg), position(kLeftUpperArm),
                        position(kRightUpperArm));
}

glm::dquat Stance::orientation() const {
  return trunk_frame() * glm::conjugate(trunk_frame_of(
                             avatar_.t_position(kLeftUpperLeg), avatar_.t_position(kRightUpperLeg),
                             avatar_.t_position(kLeftUpperArm), avatar_.t_position(kRightUpperArm)));
}

void Stance::shift(HumanBone bone, const glm::dvec3& metres) {
  offsets_[avatar_.joint(bone)] += metres;
  place();
}

void Stance::rotate(HumanBone bone, const glm::dquat& turn) {
  const std::vector<bool> inside = subtree(avatar_.skeleton(), avatar_.joint(bone));
  for (const Index joint : joints_) {
    if (inside[joint]) turns_[joint] = turn * turns_[joint];
  }
  place();
}

void Stance::roll_above(HumanBone end, double radians) {
  const glm::dquat roll = turn_about(direction_of(reach(end)), radians);
  for (const Index joint :
       joints_between(avatar_.skeleton(), avatar_.joint(avatar_.bone_above(end)), avatar_.joint(end))) {
    turns_[parent(joint)] = roll * turns_[parent(joint)];
  }
}

void Stance::move(const glm::dvec3& metres) {
  for (const Index joint : joints_) positions_[joint] += metres;
}

void Stance::write(std::span<const Index> joints, std::span<Transform> pose) const {
  for (const Index joint : joints) {
    const TJoint& above = t_parent(avatar_, joint);
    const bool is_hips = joint == joints_.front();
    const glm::dquat bend = is_hips ? turns_[joint] : glm::conjugate(turns_[parent(joint)]) * turns_[joint];
    const glm::dvec3 offset = is_hips ? positions_[joint] - above.position : offsets_[joint];
    Transform& local = pose[joint] = avatar_.t_pose()[joint];
    local.rotation = glm::quat(
        glm::normalize(glm::conjugate(above.rotation) * bend * above.rotation * glm::dquat(local.rotation)));
    // A joint on its seat keeps its translation to the bit, and so needs no track for it.
    if (offset != avatar_.t_joints()[joint].position - above.position) {
      local.translation = glm::inverse(above.axes) * offset;
    }
  }
}

void Stance::place() {
  for (const Index joint : std::span(joints_).subspan(1)) {
    positions_[joint] = positions_[parent(joint)] + turns_[parent(joint)] * offsets_[joint];
  }
}

}  // namespace footfall
