#pragma once

#include <optional>

#include "shared/motion/probes.h"
#include "shared/motion/rules.h"

// What rules read of an entity and its surroundings. A vector is (right, forward), relative to the look.

namespace footfall::rules {

/// The two values of a place: (x, z), and (y, yaw in degrees).
struct PlaceValue {
  RuleValue ground;
  RuleValue rest;

  [[nodiscard]] glm::dvec3 position() const { return {ground.x, rest.x, ground.y}; }
  [[nodiscard]] double yaw() const;  ///< Radians.
};

[[nodiscard]] PlaceValue place_of(const glm::dvec3& position, double yaw);

/// Moved by (right, up, ahead) as seen from the place itself.
[[nodiscard]] PlaceValue offset(const PlaceValue& place, double right, double up, double ahead);

/// The place at `vector` from the root and `height` above it, facing the way that leads there.
[[nodiscard]] PlaceValue place_at(const RuleValue& vector, double height, const Context& context);

/// The same vector, relative to the facing.
[[nodiscard]] RuleValue local(const RuleValue& vector, const Context& context);

/// The yaw, in radians, that a vector points along; the character's own for a zero vector.
[[nodiscard]] double heading(const RuleValue& vector, const Context& context);

/// The unit vector along a yaw in radians.
[[nodiscard]] RuleValue direction(double yaw, const Context& context);

/// From the root to the lock-on target's, in world space; zero without one.
[[nodiscard]] glm::dvec3 to_target(const Context& context);

/// Looks for an obstacle once, however many of its measures the rules of a tick read.
class ObstacleProbe {
 public:
  /// Where there is none, one of no height or depth at the end of `reach`.
  [[nodiscard]] const Obstacle& within(double reach, const Context& context);

 private:
  double reach_ = -1.0;
  std::optional<Obstacle> found_;
};

}  // namespace footfall::rules
