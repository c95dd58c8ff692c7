#pragma once

#include <array>
#include <cstdint>

#include <glm/vec2.hpp>

#include "shared/asset/shapes.h"
#include "shared/math/transform.h"

namespace footfall {

inline constexpr double kMaxSpeed = 1000.0;  ///< Metres a second along each axis, root motion aside.
inline constexpr double kMaxGravityScale = 100.0;

/// Metres a second that a shove loses in a second, out of flight: about what shoes can grip.
inline constexpr double kShoveBraking = 10.0;

/// What the motor carries from tick to tick. Its root is the lowest point of its capsule.
struct Body {
  Root root;

  // Rules may write these.

  double vertical_velocity = 0.0;  ///< Metres a second upward, from jumps and gravity; within kMaxSpeed.
  double gravity_scale = 1.0;      ///< Times the level's gravity; from 0 to kMaxGravityScale.
  double wanted_height = 0.0;      ///< Of the capsule, in metres at scale 1. Growing waits for headroom.
  bool collides = true;

  // The motor writes the rest.

  bool is_supported = true;  ///< It ended the last tick on something that it can stand on.
  std::array<std::uint8_t, 2> spare{};
  float lifted = 0.0f;       ///< Metres up or down that root motion has taken it, since it stood or fell.
  glm::dvec3 velocity{0.0};  ///< Metres a second, world space: how it really moved in the last tick.
  glm::dvec2 momentum{0.0};  ///< Metres a second along the world's X and Z, which it keeps in the air.
  glm::dvec2 shove{0.0};     ///< Likewise, what is left of impulses. It adds to all other motion.
  double air_time = 0.0;     ///< Seconds; 0 on the ground.
  double height = 0.0;       ///< Of the capsule, in metres at scale 1.
  double scale = 1.0;        ///< The entity's, as of this tick.

  /// Metres of downward root motion that the ground has refused. Upward root motion repays it first, or a
  /// clip that dips and rises would leave the character hovering.
  double sunk = 0.0;

  /// The scale at which the capsule is known to be clear of the level. 0 once it may be in a wall.
  double clear_scale = 0.0;

  /// False from the moment that a rule starts a jump.
  [[nodiscard]] bool is_grounded() const { return is_supported && vertical_velocity <= 0.0; }
};
static_assert(sizeof(Body) == 20 * sizeof(double), "Padding would be hashed.");

/// A body at rest, as near to `root` as the world's extent allows.
[[nodiscard]] Body body_at(const Root& root, const Capsule& capsule);

/// Likewise, but it keeps its height, and what rules have set for gravity and collision.
void teleport_body(Body& body, const Root& root);

/// Whether bytes from elsewhere are a body that the motor could have left.
[[nodiscard]] bool is_valid(const Body& body);

}  // namespace footfall
