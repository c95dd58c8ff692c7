#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/asset/skeleton.h"
#include "tools/import/bake/human_bone.h"

namespace footfall {

enum class BodyPart : std::uint8_t {
  kRoot,  ///< The hips, and every joint that is not below them.
  kBody,
  kHead,
  kLeftArm,
  kRightArm,
  kLeftFingers,
  kRightFingers,
  kLeftLeg,
  kRightLeg,
};

/// An arm or a leg. Either all four joints were found, or all are kNone.
struct Limb {
  Index base = kNone;    ///< Where it leaves the trunk: a clavicle, or else `upper`.
  Index upper = kNone;   ///< Upper arm or thigh.
  Index middle = kNone;  ///< Forearm or shin.
  Index tip = kNone;     ///< Hand or foot.
};

/// The anatomy of a skeleton. What was not found is kNone.
struct Anatomy {
  Index hips = kNone;
  std::array<Limb, 2> arms;     ///< Left, then right.
  std::array<Limb, 2> legs;     ///< Left, then right.
  std::vector<BodyPart> parts;  ///< One for each joint.
  PerBone<Index> bones{kNone};  ///< The joint that each human bone is.
};

/// Reads the hierarchy, and the joint names of Mixamo, HumanIK, Rigify, Unreal, Biped and CMU rigs.
/// Bones that are `given` stand, and guide the search for the others.
[[nodiscard]] Anatomy find_body(const Skeleton& skeleton,
                                const PerBone<Index>& given = PerBone<Index>(kNone));

/// The body that has these bones and no others.
[[nodiscard]] Anatomy body_of(const Skeleton& skeleton, const PerBone<Index>& bones);

}  // namespace footfall
