#include "tools/import/bake/geometry.h"

#include <algorithm>
#include <cmath>

#include "shared/math/elementary.h"

namespace footfall {

std::vector<bool> subtree(const Skeleton& skeleton, Index top) {
  std::vector<bool> inside(skeleton.size());
  for (std::size_t joint = top; joint < skeleton.size(); ++joint) {
    const Index parent = skeleton[joint].parent;
    inside[joint] = joint == top || (parent != kNone && inside[parent]);
  }
  return inside;
}

bool is_below(const Skeleton& skeleton, Index joint, Index top) {
  return joint != top && top != kNone && common_ancestor(skeleton, joint, top) == top;
}

Index common_ancestor(const Skeleton& skeleton, Index a, Index b) {
  while (a != b && a != kNone && b != kNone) {
    Index& later = a > b ? a : b;
    later = skeleton[later].parent;
  }
  return a == b ? a : kNone;
}

std::vector<Index> joints_between(const Skeleton& skeleton, Index top, Index bottom) {
  if (!is_below(skeleton, bottom, top)) return {};
  std::vector<Index> joints;
  for (; bottom != top; bottom = skeleton[bottom].parent) joints.push_back(bottom);
  std::ranges::reverse(joints);
  return joints;
}

double mean_scale(const glm::dmat4& matrix) {
  const double scale = std::cbrt(std::abs(glm::determinant(glm::dmat3(matrix))));
  return scale > 1e-12 ? scale : 1.0;
}

double angle_between(const glm::quat& a, const glm::quat& b) {
  const glm::dquat turn = glm::conjugate(glm::dquat(a)) * glm::dquat(b);
  return 2.0 * arc_tangent(glm::length(glm::dvec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
}

glm::quat from_euler(const glm::vec3& degrees) {
  const SinCos x = sin_cos(0.5 * to_radians(degrees.x));
  const SinCos y = sin_cos(0.5 * to_radians(degrees.y));
  const SinCos z = sin_cos(0.5 * to_radians(degrees.z));
  return glm::quat(glm::dquat(y.cos, 0.0, y.sin, 0.0) * glm::dquat(x.cos, x.sin, 0.0, 0.0) *
                   glm::dquat(z.cos, 0.0, 0.0, z.sin));
}

LocalPose mix(LocalPose from, const LocalPose& to, float fraction) {
  for (std::size_t joint = 0; joint < from.size(); ++joint) {
    from[joint] = {glm::mix(from[joint].translation, to[joint].translation, fraction),
                   nlerp(from[joint].rotation, to[joint].rotation, fraction),
                   glm::mix(from[joint].scale, to[joint].scale, fraction)};
  }
  return from;
}

glm::dmat4 model_matrix(const Skeleton& skeleton, const LocalPose& pose, Index joint) {
  glm::dmat4 matrix(1.0);
  for (; joint != kNone; joint = skeleton[joint].parent) matrix = to_matrix(pose[joint]) * matrix;
  return matrix;
}

}  // namespace footfall
