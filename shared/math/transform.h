#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace footfall {

/// A joint relative to its parent: scale first, then rotation, then translation.
struct Transform {
  glm::vec3 translation{0.0f};                 ///< Metres.
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};  ///< Unit length.
  glm::vec3 scale{1.0f};

  bool operator==(const Transform&) const = default;
};

[[nodiscard]] glm::dmat4 to_matrix(const Transform& transform);

/// The normalised linear blend, by the shorter arc. Animation is never slerped.
[[nodiscard]] glm::quat nlerp(const glm::quat& from, const glm::quat& to, float fraction);

/// A turn about +Y, in radians: a quarter turn takes +Z to +X.
[[nodiscard]] glm::quat yaw_rotation(double yaw);

[[nodiscard]] glm::dvec3 rotate_by_yaw(const glm::dvec3& vector, double yaw);

/// Root movement over a step, in the character's frame at the start of that step.
struct RootDelta {
  glm::dvec3 translation{0.0};  ///< Metres.
  double yaw = 0.0;             ///< Radians about +Y; not wrapped.

  bool operator==(const RootDelta&) const = default;
};

/// `first`, and then `second` from where that ended.
[[nodiscard]] RootDelta compose(const RootDelta& first, const RootDelta& second);

[[nodiscard]] RootDelta inverse(const RootDelta& delta);

/// Where a character stands. Roots stay upright: pitch and roll belong to the pose.
struct Root {
  glm::dvec3 position{0.0};  ///< Metres, world space.
  double yaw = 0.0;          ///< Radians in (-pi, pi]; 0 faces +Z.

  bool operator==(const Root&) const = default;
};

[[nodiscard]] Root moved(const Root& root, const RootDelta& delta);

/// The world position of a point in the character's model space.
[[nodiscard]] glm::dvec3 to_world(const Root& root, const glm::dvec3& model_point);

}  // namespace footfall
