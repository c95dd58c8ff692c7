#pragma once

#include <span>
#include <vector>

#include "shared/asset/recipe.h"
#include "shared/pose/poser.h"

namespace footfall::posing {

/// An IK chain and all that hangs from it, as places in a pose.
struct Limb {
  Index upper = 0;
  Index middle = 0;
  Index tip = 0;
  std::vector<Index> with_upper;  ///< Each of the three: the joint, and those that move rigidly with it.
  std::vector<Index> with_middle;
  std::vector<Index> with_tip;
};

/// `place_of` leads from the skeleton's joints to a pose's, and is kNone for those that the pose leaves out.
[[nodiscard]] Limb make_limb(const Skeleton& skeleton, const IkChain& chain, std::span<const Index> place_of);

/// Bends the limb toward the goal, without stretching it. `space` is what the goal is relative to.
void solve_two_bone(const Limb& limb, const IkGoal& goal, JointPose space, std::span<JointPose> joints);

}  // namespace footfall::posing
