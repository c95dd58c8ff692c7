#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

// Rotations in double precision, without libm: a bundle has the same bits wherever it is imported.

namespace footfall {

inline constexpr glm::dquat kNoTurn{1.0, 0.0, 0.0, 0.0};
inline constexpr glm::dvec3 kLeftward{1.0, 0.0, 0.0};
inline constexpr glm::dvec3 kUpward{0.0, 1.0, 0.0};
inline constexpr glm::dvec3 kForward{0.0, 0.0, 1.0};

/// A unit vector; `otherwise` if `vector` has no length to speak of.
[[nodiscard]] glm::dvec3 direction_of(const glm::dvec3& vector, const glm::dvec3& otherwise = kUpward);

/// The part of `vector` that is square to a unit `axis`.
[[nodiscard]] glm::dvec3 across(const glm::dvec3& vector, const glm::dvec3& axis);

/// Radians, in [0, pi].
[[nodiscard]] double angle_between(const glm::dvec3& a, const glm::dvec3& b);

/// Radians about a unit `axis` from one vector to another, in [-pi, pi].
[[nodiscard]] double angle_about(const glm::dvec3& axis, const glm::dvec3& from, const glm::dvec3& to);

/// Radians that `turn` twists about a unit `axis`, in (-pi, pi].
[[nodiscard]] double twist_about(const glm::dvec3& axis, const glm::dquat& turn);

[[nodiscard]] glm::dquat turn_about(const glm::dvec3& axis, double radians);

/// The least turn from one direction to another.
[[nodiscard]] glm::dquat turn_between(const glm::dvec3& from, const glm::dvec3& to);

/// The frame whose X lies along `x`, and whose Z is as near to `z` as that allows.
[[nodiscard]] glm::dquat frame_along(const glm::dvec3& x, const glm::dvec3& z);

[[nodiscard]] glm::dquat blend(const glm::dquat& from, const glm::dquat& to, double fraction);

/// With X negated. That is both a character's mirror image, and the way between Unity's space and ours.
[[nodiscard]] inline glm::dvec3 reflected(const glm::dvec3& vector) {
  return {-vector.x, vector.y, vector.z};
}

[[nodiscard]] inline glm::dquat reflected(const glm::dquat& turn) {
  return {turn.w, turn.x, -turn.y, -turn.z};
}

}  // namespace footfall
