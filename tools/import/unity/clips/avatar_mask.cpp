#include "tools/import/unity/clips/avatar_mask.h"

#include <algorithm>
#include <array>

#include "tools/import/unity/clips/paths.h"
#include "tools/import/unity/clips/rig.h"

namespace footfall::unity {
namespace {

/// In Unity's order. Four flags for IK goals follow.
constexpr std::array<BodyPart, 9> kParts = {
    BodyPart::kRoot,     BodyPart::kBody,        BodyPart::kHead,
    BodyPart::kLeftLeg,  BodyPart::kRightLeg,    BodyPart::kLeftArm,
    BodyPart::kRightArm, BodyPart::kLeftFingers, BodyPart::kRightFingers};

bool passes(const AvatarMask& mask, BodyPart part) {
  return std::ranges::count(mask.blocked_parts, part) == 0;
}

/// For each joint, whether the mask lets it through.
std::vector<bool> passing_joints(const AvatarMask& mask, const Rig& rig, bool humanoid, bool unlisted) {
  std::vector<bool> passing(rig.skeleton.size(), unlisted);
  const BoundPaths bound = bind_paths(rig.skeleton, mask.paths);
  for (std::size_t i = 0; i < mask.paths.size(); ++i) {
    const Index joint = mask.paths[i].empty() ? rig.object : bound.joints[i];
    if (joint != kNone) passing[joint] = mask.passes[i];
  }
  if (!humanoid) return passing;
  for (const BodyPart part : kParts) {
    for (const Index joint : rig.avatar->joints_in(part)) passing[joint] = passes(mask, part);
  }
  // What lies above the hips places them too.
  for (Index up = rig.body.hips; up != kNone; up = rig.skeleton[up].parent) {
    passing[up] = passes(mask, BodyPart::kRoot);
  }
  return passing;
}

}  // namespace

AvatarMask read_avatar_mask(const Node& fields) {
  const auto either = [](const Node& node, std::string_view in_asset, std::string_view in_meta) {
    return node[in_asset].exists() ? node[in_asset] : node[in_meta];
  };
  constexpr std::size_t kDigits = 8;  // In one flag.
  AvatarMask mask;
  const std::string_view flags = either(fields, "m_Mask", "bodyMask").text();
  for (std::size_t i = 0; i < kParts.size() && (i + 1) * kDigits <= flags.size(); ++i) {
    if (flags.substr(i * kDigits, kDigits) == "00000000") mask.blocked_parts.push_back(kParts[i]);
  }
  for (const Node element : either(fields, "m_Elements", "transformMask")) {
    mask.paths.push_back(either(element, "m_Path", "path").name());
    mask.passes.push_back(either(element, "m_Weight", "weight").finite(1.0) > 0.0);
  }
  return mask;
}

Mask layer_mask(const AvatarMask& mask, const Rig& rig) {
  const std::vector<bool> passing = passing_joints(mask, rig, rig.avatar != nullptr, mask.paths.empty());
  Mask result;
  for (std::size_t joint = 0; joint < passing.size(); ++joint) {
    if (passing[joint]) result.joints.push_back(static_cast<Index>(joint));
  }
  const Index root = rig.avatar ? rig.body.hips : rig.root_node != kNone ? rig.root_node : rig.object;
  result.root_motion = root == kNone ? mask.paths.empty() : passing[root];
  return result;
}

void apply_clip_mask(const AvatarMask& mask, const Rig& rig, bool humanoid, Clip& clip) {
  const std::vector<bool> passing = passing_joints(mask, rig, humanoid, true);
  std::erase_if(clip.tracks, [&](const JointTrack& track) { return !passing[track.joint]; });
  if (humanoid && !passes(mask, BodyPart::kRoot)) {
    clip.root.clear();
    clip.height_baked = true;
  }
}

}  // namespace footfall::unity
