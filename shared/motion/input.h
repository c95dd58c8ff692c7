#pragma once

#include <array>
#include <cstdint>

#include <glm/vec2.hpp>

#include "shared/asset/limits.h"

namespace footfall {

/// What a player holds during one tick. A press is a button that was up in the tick before.
struct Input {
  glm::vec2 move{0.0f};       ///< The stick, relative to `look`: x is right, y is forward. At most 1 long.
  float look = 0.0f;          ///< Degrees about +Y; 0 looks along +Z and 90 along +X.
  std::uint32_t buttons = 0;  ///< Bit i is `Controls::buttons[i]`.
  float pitch = 0.0f;         ///< Degrees above the horizon, in [-90, 90].
  std::array<float, kMaxAxes> axes{};  ///< Each in [-1, 1]. Axis i is `Controls::axes[i]`.
  std::uint32_t target = 0;  ///< The entity that is locked on to; 0 for none. The step never reads it.

  /// Buttons whose change in this tick is no press or release, because a stalled link caused it. Not sent.
  std::uint32_t silent = 0;

  bool operator==(const Input&) const = default;
};

[[nodiscard]] bool is_finite(const Input& input);

/// A finite input with its look in (-180, 180] and all else in its range. Applying it twice changes nothing.
[[nodiscard]] Input clamped(const Input& input);

}  // namespace footfall
