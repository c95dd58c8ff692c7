#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "shared/pose/mix_plan.h"
#include "shared/pose/poser.h"
#include "shared/pose/tables.h"

namespace footfall::posing {

// The kernel writes a JointPose as this many floats, the rotation first.
inline constexpr std::size_t kJointRows = 8;
inline constexpr std::size_t kPositionRow = 4;
inline constexpr std::size_t kScaleRow = 7;
inline constexpr std::size_t kBasisRows = 9;

static_assert(sizeof(JointPose) == kJointRows * sizeof(float));
static_assert(offsetof(JointPose, rotation) == 0 && offsetof(glm::quat, x) == 0);
static_assert(offsetof(JointPose, position) == kPositionRow * sizeof(float));
static_assert(offsetof(JointPose, scale) == kScaleRow * sizeof(float));

struct KernelScratch {
  AlignedFloats floats;
  std::vector<Sample> samples;
};

/// Everything but IK. Writes a joint for each of the tables' steps, one recipe after another.
void run_kernel(const Character& character, const Tables& tables, std::span<const Recipe* const> recipes,
                KernelScratch& scratch, JointPose* joints);

}  // namespace footfall::posing
