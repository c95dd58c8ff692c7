#include "shared/wire/joint_grid.h"

#include <algorithm>

#include <glm/geometric.hpp>

namespace footfall {
namespace {

constexpr float kStepAtReach = 0.00165f;    // Metres that one step of rotation moves the end of a bone.
constexpr float kLeastReach = 0.06f;        // Metres: even a leaf carries some skin, or a prop.
constexpr float kRadiansToHalfTurn = 4.0f;  // At the spacing that steps have near rest, where it is widest.

}  // namespace

// The encoder turns each joint against its parent as decoded, so an error of rotation moves the joint's own
// children and no further. Its reach is therefore its longest bone, and not its whole limb.
std::vector<JointGrid> joint_grids(const Skeleton& skeleton) {
  std::vector<JointGrid> grids(skeleton.size());
  std::vector<float> reaches(skeleton.size(), kLeastReach);
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const auto& [name, parent, rest] = skeleton[i];
    const float inherited = parent == kNone ? 1.0f : grids[parent].rest_scale;
    const glm::vec3 scale = glm::abs(rest.scale);
    grids[i].rest_offset = rest.translation * inherited;
    grids[i].rest_scale = inherited * std::max({scale.x, scale.y, scale.z});
    if (parent != kNone) reaches[parent] = std::max(reaches[parent], glm::length(grids[i].rest_offset));
  }
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const float steps = kRadiansToHalfTurn * reaches[i] / kStepAtReach;
    grids[i].rotation_steps =
        static_cast<std::uint32_t>(std::min(steps, float{JointGrid::kMaxRotationSteps}));
  }
  return grids;
}

}  // namespace footfall
