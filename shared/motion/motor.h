#pragma once

#include <optional>

#include "shared/motion/body.h"
#include "shared/motion/level.h"

namespace footfall {

struct Facing {
  double yaw = 0.0;   ///< Radians, world space.
  double rate = 0.0;  ///< Radians a second; not negative.
};

/// What rules ask of the motor for one tick.
struct Intent {
  std::optional<Facing> facing;
  double turn = 0.0;                   ///< Radians about +Y, after `facing`.
  bool ignores_root_rotation = false;  ///< Otherwise root rotation is added to those two.

  /// Metres a second along the world's X and Z, added to root motion. In the air it replaces the momentum.
  std::optional<glm::dvec2> velocity;
};

/// All that moves a body in one tick.
struct Drive {
  RootDelta root_delta;
  double gravity_weight = 1.0;         ///< In [0, 1].
  bool is_matching = false;            ///< A match target steers the root delta.
  std::optional<glm::dvec2> velocity;  ///< As in `Intent`.
  glm::dvec2 push{0.0};                ///< As in `Surroundings`.
  double seconds = 0.0;
};

/// Starts a tick: takes on the entity's `scale`, and frees a body that may be in a wall.
void settle_body(Body& body, const Capsule& capsule, double scale, const Level& level);

/// Turns as `intent` asks. Gives the turn, in radians.
double turn_body(Body& body, const Intent& intent, double seconds);

/// Moves a settled body through the level. Gives its displacement, in metres.
glm::dvec3 move_body(Body& body, const Capsule& capsule, const Drive& drive, const Level& level);

/// Where a body that has fallen out of the level starts again.
[[nodiscard]] std::optional<Root> rescue(const Body& body, const Level& level);

}  // namespace footfall
