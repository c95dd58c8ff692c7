#pragma once

#include <cstdint>
#include <vector>

#include "shared/asset/skeleton.h"

namespace footfall {

/// Where one joint's integers count from, and how far apart they lie.
struct JointGrid {
  static constexpr std::uint32_t kMaxRotationSteps = 1 << 20;

  std::uint32_t rotation_steps = 1;  ///< From its rest rotation to half a turn.
  glm::vec3 rest_offset{0.0f};       ///< Metres from its parent, along the parent's axes.
  float rest_scale = 1.0f;           ///< In model space.
};

/// One for each joint, with finer rotations for those that reach further.
[[nodiscard]] std::vector<JointGrid> joint_grids(const Skeleton& skeleton);

}  // namespace footfall
