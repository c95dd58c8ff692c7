#pragma once

#include "shared/math/transform.h"
#include "shared/motion/level.h"

namespace footfall {

inline constexpr double kMaxVerticalSpeed = 1000.0;  ///< Metres a second, up or down.

/// What the motor carries from tick to tick.
struct Body {
  Root root;
  double vertical_velocity = 0.0;  ///< Metres a second upward, from jumps and gravity.

  /// Metres of downward root motion that the ground has refused. Upward root motion repays it first, or a
  /// clip that dips and rises would leave the character hovering.
  double sunk = 0.0;
};

/// A body at rest, as near to `root` as the world's extent allows.
[[nodiscard]] Body body_at(const Root& root);

[[nodiscard]] bool is_grounded(const Body& body, const Level& level);

/// Turns toward `yaw` the short way, by `most` radians at the most. Gives the turn.
double turn_towards(Body& body, double yaw, double most);

/// Moves by `delta`, and falls for `seconds` under `gravity_weight` of the level's gravity. Gives the turn.
double move_body(Body& body, const RootDelta& delta, double gravity_weight, const Level& level,
                 double seconds);

}  // namespace footfall
