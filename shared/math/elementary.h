#pragma once

#include <numbers>

// Elementary functions that give the same bits on every machine, which libm does not promise.
// They use only operations that IEEE 754 rounds exactly, and are good to about 1e-14.

namespace footfall {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kTwoPi = 2.0 * std::numbers::pi;

[[nodiscard]] constexpr double to_radians(double degrees) {
  return degrees * (kPi / 180.0);
}

[[nodiscard]] constexpr double to_degrees(double radians) {
  return radians * (180.0 / kPi);
}

struct SinCos {
  double sin = 0.0;
  double cos = 1.0;
};

/// Takes any finite angle; precision falls off beyond a million turns.
[[nodiscard]] SinCos sin_cos(double radians);

/// The angle of the point (x, y), in [-pi, pi]; 0 at the origin.
[[nodiscard]] double arc_tangent(double y, double x);

/// Clamps its argument to [-1, 1].
[[nodiscard]] double arc_cosine(double cosine);

/// e to the power x. Saturates, so that a finite argument has a finite result.
[[nodiscard]] double exponential(double x);

/// `angle` less whole turns, in (-half_turn, half_turn]. Exact.
[[nodiscard]] double without_whole_turns(double angle, double half_turn);

/// The same direction, in (-pi, pi].
[[nodiscard]] inline double wrap_angle(double radians) {
  return radians > -kPi && radians <= kPi ? radians : without_whole_turns(radians, kPi);
}

/// The same direction, in (-180, 180].
[[nodiscard]] inline double wrap_degrees(double degrees) {
  return degrees > -180.0 && degrees <= 180.0 ? degrees : without_whole_turns(degrees, 180.0);
}

}  // namespace footfall
