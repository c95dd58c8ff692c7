#pragma once

#include <vector>

#include "shared/asset/skeleton.h"

namespace footfall {

/// One local transform for each joint.
using LocalPose = std::vector<Transform>;

/// For each joint, whether it is `top` or below it.
[[nodiscard]] std::vector<bool> subtree(const Skeleton& skeleton, Index top);

/// False for `top` itself, and if either is kNone.
[[nodiscard]] bool is_below(const Skeleton& skeleton, Index joint, Index top);

/// The lowest joint whose subtree has both; kNone if there is none.
[[nodiscard]] Index common_ancestor(const Skeleton& skeleton, Index a, Index b);

/// From a child of `top` down to `bottom`. Empty unless `bottom` is below `top`.
[[nodiscard]] std::vector<Index> joints_between(const Skeleton& skeleton, Index top, Index bottom);

[[nodiscard]] inline glm::dvec3 position_of(const glm::dmat4& matrix) {
  return matrix[3];
}

/// The scale that would change a volume as `matrix` does; 1 if it flattens it.
[[nodiscard]] double mean_scale(const glm::dmat4& matrix);

/// Radians, in [0, pi].
[[nodiscard]] double angle_between(const glm::quat& a, const glm::quat& b);

/// Degrees about each axis, applied in the order Z, X, Y.
[[nodiscard]] glm::quat from_euler(const glm::vec3& degrees);

[[nodiscard]] LocalPose mix(LocalPose from, const LocalPose& to, float fraction);

/// The model-space matrix of one joint.
[[nodiscard]] glm::dmat4 model_matrix(const Skeleton& skeleton, const LocalPose& pose, Index joint);

}  // namespace footfall
