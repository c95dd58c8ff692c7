#include "tools/import/humanoid/avatar.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/math/elementary.h"
#include "tools/import/humanoid/stance.h"
#include "tools/import/humanoid/t_pose.h"
#include "tools/import/source/decompose.h"

namespace footfall {
namespace {

using enum HumanBone;

constexpr double kShortestBone = 1e-4;  // Metres.

/// With no author to ask: an elbow or a knee stays on its hinge, and a wrist is not wrung.
constexpr TwistShares kNaturalTwist{.upper_arm = 1.0, .upper_leg = 1.0};

Anatomy described_body(const Skeleton& skeleton, const HumanDescription& description) {
  PerBone<Index> bones(kNone);
  for (const HumanBone bone : kHumanBones) {
    const std::string& name = description.joints[bone];
    if (name.empty()) continue;
    bones[bone] = index_by_name(skeleton, name);
    if (bones[bone] == kNone && is_required(bone)) {
      throw Error(
          fmt::format("its avatar's {} is '{}', but it has no joint of that name", name_of(bone), name));
    }
  }
  return bones[kHips] == kNone ? find_body(skeleton, bones) : body_of(skeleton, bones);
}

/// For each joint, whether it is a bone or has one below it.
std::vector<bool> bearing_joints(const Skeleton& skeleton, const Anatomy& body) {
  std::vector<bool> bearing(skeleton.size());
  for (const HumanBone bone : kHumanBones) {
    for (Index joint = body.bones[bone]; joint != kNone; joint = skeleton[joint].parent)
      bearing[joint] = true;
  }
  return bearing;
}

double lower_ankle(const Stance& stance) {
  return std::min(stance.position(kLeftFoot).y, stance.position(kRightFoot).y);
}

}  // namespace

Avatar::Avatar(Skeleton skeleton, const HumanDescription& description)
    : skeleton_(std::move(skeleton)),
      body_(described_body(skeleton_, description)),
      ranges_(description.ranges),
      twist_(description.twist) {
  check_bones();
  find_t_pose(description.t_pose);
}

Avatar::Avatar(Skeleton skeleton, Anatomy body)
    : skeleton_(std::move(skeleton)), body_(std::move(body)), twist_(kNaturalTwist) {
  check_bones();
  find_t_pose({});
}

Avatar Avatar::extended(Skeleton skeleton) const {
  LocalPose pose = rest_pose(skeleton);
  std::ranges::copy(t_pose_, pose.begin());
  Avatar avatar = *this;
  avatar.body_ = body_of(skeleton, body_.bones);
  avatar.skeleton_ = std::move(skeleton);
  avatar.set_t_pose(std::move(pose));
  return avatar;
}

Avatar Avatar::with_feet_pitched(double radians) const {
  Avatar avatar = *this;
  Stance stance(*this);
  for (const HumanBone foot : {kLeftFoot, kRightFoot}) stance.rotate(foot, turn_about(kLeftward, radians));
  avatar.stand(stance, guess_ankle_height(stance));
  return avatar;
}

HumanBone Avatar::bone_above(HumanBone bone) const {
  bone = parent_of(bone);
  while (!has(bone)) bone = parent_of(bone);
  return bone;
}

double Avatar::leg_length() const {
  double length = 0.0;
  for (const HumanBone bone : {kLeftLowerLeg, kLeftFoot, kRightLowerLeg, kRightFoot}) {
    length += 0.5 * glm::distance(t_position(bone), t_position(parent_of(bone)));
  }
  return length;
}

std::vector<Index> Avatar::joints_in(BodyPart part) const {
  const std::vector<bool> bearing = bearing_joints(skeleton_, body_);
  std::vector<Index> joints;
  for (Index joint = 0; joint < static_cast<Index>(skeleton_.size()); ++joint) {
    if (bearing[joint] && body_.parts[joint] == part) joints.push_back(joint);
  }
  return joints;
}

/// Drops any optional bone that is out of place.
void Avatar::check_bones() {
  if (const std::string missing = missing_bones(body_); !missing.empty()) {
    throw Error(fmt::format("it is no humanoid: no joint was found for {}", missing));
  }
  for (const HumanBone bone : kHumanBones) {
    if (bone == kHips || !has(bone) || is_below(skeleton_, joint(bone), joint(bone_above(bone)))) continue;
    if (is_required(bone)) {
      throw Error(fmt::format("it is no humanoid: its {}, '{}', is not below its {}, '{}'", name_of(bone),
                              skeleton_[joint(bone)].name, name_of(bone_above(bone)),
                              skeleton_[joint(bone_above(bone))].name));
    }
    body_.bones[bone] = kNone;
  }
}

void Avatar::find_t_pose(const std::map<std::string, Transform>& given) {
  const std::vector<bool> bearing = bearing_joints(skeleton_, body_);
  const std::vector<bool> inside = subtree(skeleton_, body_.hips);
  LocalPose described = rest_pose(skeleton_);
  LocalPose pose = described;
  for (Index joint = 0; joint < static_cast<Index>(skeleton_.size()); ++joint) {
    if (!bearing[joint]) continue;
    if (const auto local = given.find(skeleton_[joint].name); local != given.end())
      described[joint] = local->second;
    if (!inside[joint]) continue;
    pose[joint] = described[joint];
    human_joints_.push_back(joint);
  }
  // The joints above the hips stay at rest, in the T-pose and in every clip.
  set_t_pose(std::move(pose));
  for (const HumanBone end : {kLeftLowerLeg, kLeftFoot, kLeftLowerArm, kLeftHand}) {
    for (const HumanBone bone : {end, opposite(end)}) {
      if (glm::distance(t_position(bone), t_position(parent_of(bone))) > kShortestBone) continue;
      throw Error(fmt::format("it is no humanoid: its {}, '{}', has no length", name_of(parent_of(bone)),
                              skeleton_[joint(parent_of(bone))].name));
    }
  }

  Stance stance(*this, described);
  face_forward(stance);
  knows_ground_ = stands_on_ground(stance);
  const double ankle_at_rest = lower_ankle(stance);
  if (!given.contains(skeleton_[joint(kLeftUpperArm)].name)) straighten_limbs(stance);
  stand(stance, knows_ground_ ? ankle_at_rest : guess_ankle_height(stance));
}

/// Makes this the T-pose, with its lower ankle at this height.
void Avatar::stand(Stance& stance, double ankle_height) {
  stance.move(kUpward * (ankle_height - lower_ankle(stance)));
  human_scale_ = stance.centre_of_mass().y;
  LocalPose pose = t_pose_;
  stance.write(human_joints_, pose);
  set_t_pose(std::move(pose));
}

void Avatar::set_t_pose(LocalPose pose) {
  t_pose_ = std::move(pose);
  t_joints_.clear();
  for (const glm::dmat4& matrix : model_matrices(skeleton_, t_pose_)) {
    const glm::dmat3 axes(matrix);
    const glm::dmat4 unreflected(glm::determinant(axes) < 0.0 ? -axes : axes);
    t_joints_.push_back(
        {position_of(matrix), axes, glm::normalize(glm::dquat(decompose(unreflected).rotation))});
  }
}

std::string missing_bones(const Anatomy& body) {
  std::string names;
  for (const HumanBone bone : kHumanBones) {
    if (is_required(bone) && body.bones[bone] == kNone) names += (names.empty() ? "" : ", ") + name_of(bone);
  }
  return names;
}

bool is_humanoid(const Skeleton& skeleton, const Anatomy& body) {
  if (!missing_bones(body).empty()) return false;
  const std::vector<glm::dmat4> rest = model_matrices(skeleton, rest_pose(skeleton));
  const auto both = [&](HumanBone left) {
    return position_of(rest[body.bones[left]]) + position_of(rest[body.bones[opposite(left)]]);
  };
  return angle_between(both(kLeftUpperArm) - both(kLeftUpperLeg), both(kLeftUpperLeg) - both(kLeftFoot)) <
         to_radians(45.0);
}

}  // namespace footfall
