#pragma once

namespace footfall {

/// No coordinate of a position passes this, in metres: the motor stops a character at the edge.
inline constexpr double kWorldExtent = 1e6;

/// The static world that characters move through: a flat ground.
struct Level {
  double ground_height = 0.0;  ///< Metres; within kWorldExtent.
  double gravity = 9.81;       ///< Metres per second squared, downward.
};

}  // namespace footfall
