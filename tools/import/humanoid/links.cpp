#include "tools/import/humanoid/links.h"

#include <algorithm>

#include "shared/math/elementary.h"
#include "tools/import/humanoid/turns.h"

namespace footfall {
namespace {

using enum HumanBone;

constexpr double kSamePlace = 0.004;  // Metres.
constexpr double kSameAngle = to_radians(1.0);

/// Joints from `first` down to `last`, both included.
std::vector<Index> chain(const Avatar& avatar, Index first, Index last) {
  std::vector<Index> joints = joints_between(avatar.skeleton(), first, last);
  joints.insert(joints.begin(), first);
  return joints;
}

Index highest_chest(const Avatar& avatar) {
  return avatar.joint(avatar.bone_above(kNeck));
}

/// The joint that the neck and the arms ride on. An avatar may have left it out of its bones.
Index top_of_trunk(const Avatar& avatar) {
  const Skeleton& skeleton = avatar.skeleton();
  const Index arms = common_ancestor(skeleton, avatar.joint(kLeftUpperArm), avatar.joint(kRightUpperArm));
  return common_ancestor(skeleton, arms, skeleton[avatar.joint(avatar.has(kNeck) ? kNeck : kHead)].parent);
}

/// `below`, the neck's joints, and the head.
std::vector<Index> neck_from(const Avatar& avatar, Index below) {
  std::vector<Index> joints =
      chain(avatar, avatar.joint(avatar.has(kNeck) ? kNeck : kHead), avatar.joint(kHead));
  joints.insert(joints.begin(), below);
  return joints;
}

/// The hips, and the spine's joints.
std::vector<Index> spine_of(const Avatar& avatar) {
  std::vector<Index> joints = chain(avatar, avatar.joint(kSpine), highest_chest(avatar));
  joints.insert(joints.begin(), avatar.joint(kHips));
  return joints;
}

/// How far along a chain the middle of each joint's bone lies. The first is at 0 and the last at 1.
std::vector<double> stations(const Avatar& avatar, const std::vector<Index>& joints) {
  std::vector<double> along(joints.size());
  double length = 0.0;
  double bone = 0.0;
  for (std::size_t i = 1; i + 1 < joints.size(); ++i) {
    // No bone is quite without length, so that no two stations are one.
    bone = 1e-6 +
           glm::distance(avatar.t_joints()[joints[i]].position, avatar.t_joints()[joints[i + 1]].position);
    along[i] = length + 0.5 * bone;
    length += bone;
  }
  for (double& station : along) station /= std::max(1e-6, length + 0.5 * bone);
  along.back() = 1.0;
  return along;
}

/// Spreads the bend of one chain over another, which may have more joints or fewer.
void link_chain(const Avatar& from, const std::vector<Index>& source, const Avatar& to,
                const std::vector<Index>& target, std::vector<Link>& links) {
  const std::vector<double> known = stations(from, source);
  const std::vector<double> wanted = source.size() == target.size() ? known : stations(to, target);
  for (std::size_t i = 1; i < target.size(); ++i) {
    std::size_t next = 1;
    while (known[next] < wanted[i]) ++next;
    links[target[i]] = {source[next - 1], source[next],
                        (wanted[i] - known[next - 1]) / (known[next] - known[next - 1])};
  }
}

std::vector<std::string_view> names_down_to(const Avatar& avatar, HumanBone bone) {
  std::vector<std::string_view> names;
  for (const Index joint : chain(avatar, avatar.joint(kHips), avatar.joint(bone))) {
    names.emplace_back(avatar.skeleton()[joint].name);
  }
  return names;
}

/// The source's joint of the same name, if its local transform means the same in both rigs.
Index shared_joint(const Avatar& from, const Avatar& to, Index joint) {
  const Joint& own = to.skeleton()[joint];
  const Index other = index_by_name(from.skeleton(), own.name);
  if (!is_below(from.skeleton(), other, from.joint(kHips))) return kNone;
  const Index parent = from.skeleton()[other].parent;
  const glm::dmat3& axes = to.t_joints()[own.parent].axes;
  const glm::dmat3& other_axes = from.t_joints()[parent].axes;
  for (int axis = 0; axis < 3; ++axis) {
    if (glm::distance(axes[axis], other_axes[axis]) > 0.25 * glm::length(axes[axis])) return kNone;
  }
  const glm::dvec3 seat = axes * glm::dvec3(to.t_pose()[joint].translation);
  const glm::dvec3 other_seat = axes * glm::dvec3(from.t_pose()[other].translation);
  const bool alike = glm::distance(seat, other_seat) < 0.1 * glm::length(seat) + kSamePlace;
  return alike && from.skeleton()[parent].name == to.skeleton()[own.parent].name ? other : kNone;
}

}  // namespace

bool same_rig(const Avatar& from, const Avatar& to) {
  return std::ranges::all_of(kHumanBones, [&](HumanBone bone) {
    if (!from.has(bone) || !to.has(bone)) return !is_required(bone);
    const TJoint& a = from.t_joints()[from.joint(bone)];
    const TJoint& b = to.t_joints()[to.joint(bone)];
    const glm::dvec3 apart = (a.position - from.t_position(kHips)) - (b.position - to.t_position(kHips));
    return names_down_to(from, bone) == names_down_to(to, bone) && glm::length(apart) < kSamePlace &&
           angle_between(glm::quat(a.rotation), glm::quat(b.rotation)) < kSameAngle;
  });
}

Links link_avatars(const Avatar& from, const Avatar& to, bool mirror) {
  const Skeleton& skeleton = to.skeleton();
  Links links{.turns = std::vector<Link>(skeleton.size()), .same_rig = same_rig(from, to)};
  for (const HumanBone bone : kHumanBones) {
    const Index source = from.joint(mirror ? opposite(bone) : bone);
    if (to.has(bone)) links.turns[to.joint(bone)] = {source, source};
  }
  std::vector<Index> spine = spine_of(from);
  spine.back() = top_of_trunk(from);
  link_chain(from, spine, to, spine_of(to), links.turns);
  link_chain(from, neck_from(from, spine.back()), to, neck_from(to, highest_chest(to)), links.turns);

  std::vector<bool> driven(skeleton.size());
  for (std::size_t joint = skeleton.size(); joint-- > 0;) {
    driven[joint] = driven[joint] || links.turns[joint].first != kNone;
    if (driven[joint] && joint != to.joint(kHips)) driven[skeleton[joint].parent] = true;
  }
  for (Index joint = 0; joint < static_cast<Index>(skeleton.size()); ++joint) {
    if (driven[joint]) links.driven.push_back(joint);
    if (!is_below(skeleton, joint, to.joint(kHips))) continue;
    const Index source = shared_joint(from, to, joint);
    if (source != kNone && (!driven[joint] || (links.same_rig && !mirror)))
      links.copied.emplace_back(joint, source);
  }
  return links;
}

}  // namespace footfall
