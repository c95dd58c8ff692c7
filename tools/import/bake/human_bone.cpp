#include "tools/import/bake/human_bone.h"

#include <algorithm>

#include <fmt/core.h>

#include "tools/import/source/names.h"

namespace footfall {
namespace {

using enum HumanBone;

constexpr std::size_t number(HumanBone bone) {
  return static_cast<std::size_t>(bone);
}

constexpr std::size_t kBonesInSide = number(kRightEye) - number(kLeftEye);

/// Three for each finger, from the thumb's first.
std::size_t finger_number(HumanBone bone) {
  return number(on_side(bone, Side::kLeft)) - number(kLeftThumb1);
}

std::string squeezed(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '_'; });
  return letters;
}

}  // namespace

Side side_of(HumanBone bone) {
  if (bone < kLeftEye) return Side::kCentre;
  return bone < kRightEye ? Side::kLeft : Side::kRight;
}

HumanBone on_side(HumanBone bone, Side side) {
  if (side_of(bone) == Side::kCentre || side_of(bone) == side) return bone;
  return static_cast<HumanBone>(side == Side::kRight ? number(bone) + kBonesInSide
                                                     : number(bone) - kBonesInSide);
}

HumanBone opposite(HumanBone bone) {
  return on_side(bone, side_of(bone) == Side::kLeft ? Side::kRight : Side::kLeft);
}

HumanBone parent_of(HumanBone bone) {
  if (is_finger(bone) && finger_number(bone) % 3 == 0) return on_side(kLeftHand, side_of(bone));
  switch (on_side(bone, Side::kLeft)) {
    case kHips:
    case kLeftUpperLeg: return kHips;
    case kLeftEye: return kHead;
    case kLeftShoulder: return kUpperChest;
    default: return static_cast<HumanBone>(number(bone) - 1);
  }
}

bool is_required(HumanBone bone) {
  constexpr std::array kRequired{kHips,     kSpine,        kHead,         kLeftUpperLeg, kLeftLowerLeg,
                                 kLeftFoot, kLeftUpperArm, kLeftLowerArm, kLeftHand};
  return std::ranges::count(kRequired, on_side(bone, Side::kLeft)) > 0;
}

bool is_finger(HumanBone bone) {
  return on_side(bone, Side::kLeft) >= kLeftThumb1;
}

std::string name_of(HumanBone bone) {
  constexpr std::array kNames{"Hips",     "Spine",    "Chest",    "UpperChest", "Neck", "Head",
                              "Jaw",      "Eye",      "UpperLeg", "LowerLeg",   "Foot", "Toes",
                              "Shoulder", "UpperArm", "LowerArm", "Hand"};
  constexpr std::array kFingers{"Thumb", "Index", "Middle", "Ring", "Little"};
  constexpr std::array kPhalanges{"Proximal", "Intermediate", "Distal"};
  constexpr std::array kSideNames{"Left", "Right", ""};
  const char* side = kSideNames[static_cast<std::size_t>(side_of(bone))];
  if (!is_finger(bone)) return fmt::format("{}{}", side, kNames[number(on_side(bone, Side::kLeft))]);
  return fmt::format("{} {} {}", side, kFingers[finger_number(bone) / 3],
                     kPhalanges[finger_number(bone) % 3]);
}

std::optional<HumanBone> human_bone_named(std::string_view name) {
  static const PerBone<std::string> known = [] {
    PerBone<std::string> names;
    for (const HumanBone bone : kHumanBones) names[bone] = squeezed(name_of(bone));
    return names;
  }();
  const std::string wanted = squeezed(name);
  for (const HumanBone bone : kHumanBones) {
    if (known[bone] == wanted) return bone;
  }
  return std::nullopt;
}

}  // namespace footfall
