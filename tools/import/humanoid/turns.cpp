#include "tools/import/humanoid/turns.h"

#include <cmath>

#include "shared/math/elementary.h"

namespace footfall {
namespace {

/// A unit vector that is square to a unit `axis`.
glm::dvec3 any_across(const glm::dvec3& axis) {
  return glm::normalize(across(std::abs(axis.y) < 0.9 ? kUpward : kForward, axis));
}

}  // namespace

glm::dvec3 direction_of(const glm::dvec3& vector, const glm::dvec3& otherwise) {
  const double length = glm::length(vector);
  return length > 1e-7 ? vector / length : otherwise;
}

glm::dvec3 across(const glm::dvec3& vector, const glm::dvec3& axis) {
  return vector - axis * glm::dot(vector, axis);
}

double angle_between(const glm::dvec3& a, const glm::dvec3& b) {
  return arc_tangent(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

double angle_about(const glm::dvec3& axis, const glm::dvec3& from, const glm::dvec3& to) {
  return arc_tangent(glm::dot(axis, glm::cross(from, to)), glm::dot(across(from, axis), to));
}

double twist_about(const glm::dvec3& axis, const glm::dquat& turn) {
  return wrap_angle(2.0 * arc_tangent(glm::dot(axis, glm::dvec3(turn.x, turn.y, turn.z)), turn.w));
}

glm::dquat turn_about(const glm::dvec3& axis, double radians) {
  const SinCos half = sin_cos(0.5 * radians);
  return {half.cos, half.sin * axis};
}

glm::dquat turn_between(const glm::dvec3& from, const glm::dvec3& to) {
  return turn_about(
      direction_of(glm::cross(direction_of(from), direction_of(to)), any_across(direction_of(from))),
      angle_between(from, to));
}

glm::dquat frame_along(const glm::dvec3& x, const glm::dvec3& z) {
  const glm::dvec3 along = direction_of(x);
  const glm::dvec3 square = direction_of(across(z, along), any_across(along));
  return glm::quat_cast(glm::dmat3(along, glm::cross(square, along), square));
}

glm::dquat blend(const glm::dquat& from, const glm::dquat& to, double fraction) {
  return glm::normalize(from * (1.0 - fraction) + to * (glm::dot(from, to) < 0.0 ? -fraction : fraction));
}

}  // namespace footfall
