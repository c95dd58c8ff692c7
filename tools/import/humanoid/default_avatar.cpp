#include "tools/import/humanoid/avatar.h"
#include "tools/import/humanoid/turns.h"

namespace footfall {
namespace {

using enum HumanBone;

/// Metres from the bone above, for the left side of someone 1.78 m tall in a T-pose.
glm::dvec3 offset_of(HumanBone left) {
  switch (left) {
    case kHips: return {0.0, 0.98, 0.0};
    case kSpine: return {0.0, 0.09, 0.0};
    case kChest: return {0.0, 0.11, 0.0};
    case kUpperChest: return {0.0, 0.12, 0.0};
    case kNeck: return {0.0, 0.19, -0.02};
    case kHead: return {0.0, 0.10, 0.01};
    case kJaw: return {0.0, 0.01, 0.02};
    case kLeftEye: return {0.03, 0.08, 0.08};
    case kLeftUpperLeg: return {0.09, -0.05, 0.0};
    case kLeftLowerLeg: return {0.0, -0.42, 0.0};
    case kLeftFoot: return {0.0, -0.42, -0.02};
    case kLeftToes: return {0.0, -0.07, 0.14};
    case kLeftShoulder: return {0.04, 0.14, -0.01};
    case kLeftUpperArm: return {0.14, -0.01, 0.0};
    case kLeftLowerArm: return {0.28, 0.0, 0.0};
    case kLeftHand: return {0.26, 0.0, 0.01};
    case kLeftThumb1: return {0.025, -0.01, 0.025};
    case kLeftThumb2:
    case kLeftThumb3: return {0.024, 0.0, 0.024};
    case kLeftIndex1: return {0.09, 0.0, 0.03};
    case kLeftMiddle1: return {0.095, 0.0, 0.01};
    case kLeftRing1: return {0.09, 0.0, -0.01};
    case kLeftLittle1: return {0.08, 0.0, -0.03};
    default: return {0.032, 0.0, 0.0};
  }
}

std::shared_ptr<const Avatar> make_default_avatar() {
  Skeleton skeleton;
  HumanDescription description;
  for (const HumanBone bone : kHumanBones) {
    const glm::dvec3 left = offset_of(on_side(bone, Side::kLeft));
    const Transform rest{.translation = side_of(bone) == Side::kRight ? reflected(left) : left};
    skeleton.push_back({name_of(bone), bone == kHips ? kNone : static_cast<Index>(parent_of(bone)), rest});
    description.joints[bone] = name_of(bone);
    description.t_pose[name_of(bone)] = rest;
  }
  return std::make_shared<const Avatar>(skeleton, description);
}

}  // namespace

std::shared_ptr<const Avatar> default_avatar() {
  static const std::shared_ptr<const Avatar> avatar = make_default_avatar();
  return avatar;
}

}  // namespace footfall
