#pragma once

#include <optional>

#include "shared/motion/body.h"
#include "shared/motion/level.h"

// What rules may ask of the level. Lengths are metres in the world, whatever the entity's scale.

namespace footfall {

inline constexpr double kProbeRange = 10.0;  ///< No probe looks further.

/// The tallest that the capsule could be where it stands.
[[nodiscard]] double headroom(const Body& body, const Capsule& capsule, const Level& level);

/// How far the capsule could fall; 0 on the ground.
[[nodiscard]] double ground_distance(const Body& body, const Capsule& capsule, const Level& level);

/// How far it is from `place`, along its yaw, to the level.
[[nodiscard]] double room_ahead(const Root& place, const Level& level);

/// Something ahead that the character cannot walk over.
struct Obstacle {
  double distance = 0.0;  ///< From the root to its face, along the facing.
  double height = 0.0;    ///< Of its top, above the root.
  double depth = 0.0;     ///< Of its top, along the facing.
  glm::dvec3 edge{0.0};   ///< Where its face meets its top, straight ahead. World space.
  double yaw = 0.0;       ///< Radians: the facing that is square to it.
};

[[nodiscard]] std::optional<Obstacle> obstacle_ahead(const Body& body, const Capsule& capsule,
                                                     const Level& level, double range);

}  // namespace footfall
