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

/// The same direction, in (-pi, pi].
[[nodiscard]] double wrap_angle(double radians);

}  // namespace footfall
