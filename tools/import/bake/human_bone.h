#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace footfall {

/// The bones of a humanoid, parents first. Each right side follows its left, in the same order.
enum class HumanBone : std::uint8_t {
  // clang-format off
  kHips, kSpine, kChest, kUpperChest, kNeck, kHead, kJaw,

  kLeftEye, kLeftUpperLeg, kLeftLowerLeg, kLeftFoot, kLeftToes,
  kLeftShoulder, kLeftUpperArm, kLeftLowerArm, kLeftHand,
  kLeftThumb1, kLeftThumb2, kLeftThumb3, kLeftIndex1, kLeftIndex2, kLeftIndex3,
  kLeftMiddle1, kLeftMiddle2, kLeftMiddle3, kLeftRing1, kLeftRing2, kLeftRing3,
  kLeftLittle1, kLeftLittle2, kLeftLittle3,

  kRightEye, kRightUpperLeg, kRightLowerLeg, kRightFoot, kRightToes,
  kRightShoulder, kRightUpperArm, kRightLowerArm, kRightHand,
  kRightThumb1, kRightThumb2, kRightThumb3, kRightIndex1, kRightIndex2, kRightIndex3,
  kRightMiddle1, kRightMiddle2, kRightMiddle3, kRightRing1, kRightRing2, kRightRing3,
  kRightLittle1, kRightLittle2, kRightLittle3,
  // clang-format on
};

inline constexpr std::size_t kHumanBoneCount = static_cast<std::size_t>(HumanBone::kRightLittle3) + 1;

inline constexpr std::array<HumanBone, kHumanBoneCount> kHumanBones = [] {
  std::array<HumanBone, kHumanBoneCount> bones{};
  for (std::size_t i = 0; i < bones.size(); ++i) bones[i] = static_cast<HumanBone>(i);
  return bones;
}();

/// A value for each human bone.
template <typename T>
class PerBone {
 public:
  PerBone() = default;
  explicit PerBone(const T& value) { values_.fill(value); }

  [[nodiscard]] T& operator[](HumanBone bone) { return values_[static_cast<std::size_t>(bone)]; }
  [[nodiscard]] const T& operator[](HumanBone bone) const { return values_[static_cast<std::size_t>(bone)]; }

 private:
  std::array<T, kHumanBoneCount> values_{};
};

enum class Side : std::uint8_t { kLeft, kRight, kCentre };

inline constexpr std::array<Side, 2> kSides{Side::kLeft, Side::kRight};

[[nodiscard]] Side side_of(HumanBone bone);

/// The same bone on the left or the right. A bone of the centre is itself.
[[nodiscard]] HumanBone on_side(HumanBone bone, Side side);

[[nodiscard]] HumanBone opposite(HumanBone bone);

/// The bone above in a skeleton that has them all. The hips are their own.
[[nodiscard]] HumanBone parent_of(HumanBone bone);

/// Whether every humanoid has it: hips, spine, head, and three bones in each limb.
[[nodiscard]] bool is_required(HumanBone bone);

[[nodiscard]] bool is_finger(HumanBone bone);

/// As Unity spells it: "LeftUpperArm", "Left Index Proximal".
[[nodiscard]] std::string name_of(HumanBone bone);

/// Letter case, spaces and underscores do not matter.
[[nodiscard]] std::optional<HumanBone> human_bone_named(std::string_view name);

}  // namespace footfall
