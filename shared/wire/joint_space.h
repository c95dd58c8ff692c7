#pragma once

#include <span>

#include "shared/pose/poser.h"

// Joints against their parents. Scale takes no part: an offset is in metres, and a scale stays as in model
// space.

namespace footfall {

/// A joint's parent in a model-space pose; the origin for a top joint.
[[nodiscard]] inline JointPose parent_in(std::span<const JointPose> pose, const Joint& joint) {
  return joint.parent == kNone ? JointPose{} : pose[joint.parent];
}

/// One joint of a model-space pose, along its parent's axes.
[[nodiscard]] inline JointPose relative_joint(const Skeleton& skeleton, std::span<const JointPose> pose,
                                              std::size_t index) {
  const JointPose parent = parent_in(pose, skeleton[index]);
  const glm::quat undo = glm::conjugate(parent.rotation);
  return {undo * pose[index].rotation, undo * (pose[index].position - parent.position), pose[index].scale};
}

/// Such a joint, back in model space.
[[nodiscard]] inline JointPose placed_on(const JointPose& parent, const JointPose& relative) {
  return {parent.rotation * relative.rotation, parent.position + parent.rotation * relative.position,
          relative.scale};
}

}  // namespace footfall
