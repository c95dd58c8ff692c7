#include "shared/asset/skeleton.h"

namespace footfall {

std::vector<glm::dmat4> model_matrices(const Skeleton& skeleton, std::span<const Transform> locals) {
  std::vector<glm::dmat4> matrices(skeleton.size());
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    const Index parent = skeleton[joint].parent;
    const glm::dmat4 local = to_matrix(locals[joint]);
    matrices[joint] = parent == kNone ? local : matrices[parent] * local;
  }
  return matrices;
}

bool descends_from(const Skeleton& skeleton, Index joint, Index ancestor) {
  for (Index above = skeleton[joint].parent; above != kNone; above = skeleton[above].parent) {
    if (above == ancestor) return true;
  }
  return false;
}

std::vector<Transform> rest_pose(const Skeleton& skeleton) {
  std::vector<Transform> locals;
  locals.reserve(skeleton.size());
  for (const Joint& joint : skeleton) locals.push_back(joint.rest);
  return locals;
}

}  // namespace footfall
