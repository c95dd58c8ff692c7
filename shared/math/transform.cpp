#include "shared/math/transform.h"

#include "shared/math/elementary.h"

namespace footfall {

glm::dmat4 to_matrix(const Transform& transform) {
  glm::dmat4 matrix = glm::mat4_cast(glm::dquat(transform.rotation));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= transform.scale[axis];
  matrix[3] = glm::dvec4(transform.translation, 1.0);
  return matrix;
}

glm::quat nlerp(const glm::quat& from, const glm::quat& to, float fraction) {
  const float to_weight = glm::dot(from, to) < 0.0f ? -fraction : fraction;
  return glm::normalize(from * (1.0f - fraction) + to * to_weight);
}

glm::quat yaw_rotation(double yaw) {
  const SinCos half = sin_cos(0.5 * yaw);
  return {static_cast<float>(half.cos), 0.0f, static_cast<float>(half.sin), 0.0f};
}

glm::dvec3 rotate_by_yaw(const glm::dvec3& vector, double yaw) {
  if (yaw == 0.0) return vector;  // Most clips never turn.
  const SinCos turn = sin_cos(yaw);
  return {vector.x * turn.cos + vector.z * turn.sin, vector.y, vector.z * turn.cos - vector.x * turn.sin};
}

RootDelta compose(const RootDelta& first, const RootDelta& second) {
  return {first.translation + rotate_by_yaw(second.translation, first.yaw), first.yaw + second.yaw};
}

RootDelta inverse(const RootDelta& delta) {
  return {-rotate_by_yaw(delta.translation, -delta.yaw), -delta.yaw};
}

Root moved(const Root& root, const RootDelta& delta) {
  return {to_world(root, delta.translation), wrap_angle(root.yaw + delta.yaw)};
}

glm::dvec3 to_world(const Root& root, const glm::dvec3& model_point) {
  return root.position + rotate_by_yaw(model_point, root.yaw);
}

}  // namespace footfall
