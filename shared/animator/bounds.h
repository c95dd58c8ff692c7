#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include "shared/asset/limits.h"
#include "shared/math/transform.h"

// What keeps an update short and finite, whatever its parameters hold.

namespace footfall::anim {

/// One clip fires its events for this many loops of an update: a 0.1 s clip at 30 times its speed and 5 Hz.
inline constexpr int kMaxEventLoops = 64;
inline constexpr std::size_t kMaxClipEvents = 1024;  ///< In one update, over all layers.

inline constexpr double kMaxCyclesPerStep = 65536.0;  ///< A clock that is asked to go further goes this far.
inline constexpr double kMaxTime = 1e9;      ///< Seconds or cycles, as given by a caller or a parameter.
inline constexpr double kMaxFactor = 1e6;    ///< Of an entity's speed and scale.
inline constexpr double kMaxDistance = 1e9;  ///< Metres from the origin, of a goal or a match target.

/// Of a clip in a tree. Lighter is rounding error, and must not fire events; only a direct tree gets heavier.
inline constexpr double kMinWeight = 1e-6;
inline constexpr double kMaxWeight = 1e4;

/// Ten steps of 0.1 fall just short of 1. A moment counts as reached from this far, in normalised time.
inline constexpr double kTimeTolerance = 1e-6;

[[nodiscard]] inline double limited(double value, double limit) {
  return std::min(std::max(value, -limit), limit);
}

/// The nearest finite float.
[[nodiscard]] inline float saturated(double value) {
  return static_cast<float>(limited(value, std::numeric_limits<float>::max()));
}

[[nodiscard]] inline Root finite_or_origin(const Root& root) {
  return std::isfinite(root.position.x + root.position.y + root.position.z + root.yaw) ? root : Root{};
}

}  // namespace footfall::anim
