#pragma once

#include <span>

#include "server/hits/world_capsule.h"

namespace footfall {

inline constexpr double kPathTolerance = 0.005;  ///< Metres from a straight step to its arc.

/// A capsule at even steps through some time. Never empty.
using CapsulePath = std::span<const WorldCapsule>;

/// The straight steps that follow an arc through these three, to that tolerance. At least 1, and at most 32.
[[nodiscard]] int steps_along(const WorldCapsule& start, const WorldCapsule& middle, const WorldCapsule& end);

/// `fraction` is in [0, 1].
[[nodiscard]] WorldCapsule along(CapsulePath path, double fraction);

/// A sphere that holds all of it.
[[nodiscard]] WorldCapsule ball_around(CapsulePath path);

}  // namespace footfall
