#include "shared/pose/poser.h"

namespace footfall {

void to_local_transforms(const Skeleton& skeleton, std::span<const JointPose> joints,
                         std::span<Transform> locals) {
  constexpr float no_scale = 1e-12f;
  for (std::size_t index = 0; index < skeleton.size(); ++index) {
    const Joint& source = skeleton[index];
    const JointPose& joint = joints[index];
    const JointPose parent = source.parent == kNone ? JointPose{} : joints[source.parent];
    const glm::quat undo = glm::conjugate(parent.rotation);
    Transform& local = locals[index] = source.rest;
    local.rotation = glm::normalize(undo * joint.rotation);
    if (parent.scale < no_scale) continue;  // The parent has shrunk to a point, and left nothing to measure.
    local.translation = undo * (joint.position - parent.position) / parent.scale;
    local.scale = glm::vec3(joint.scale / parent.scale);
  }
}

}  // namespace footfall
