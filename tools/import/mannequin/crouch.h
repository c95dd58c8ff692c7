#pragma once

#include "tools/import/mannequin/body.h"

// Crouching, which is under 1.3 m tall.

namespace footfall::mannequin {

inline constexpr double kCrouchLean = 46.0;  ///< Of the chest, in degrees.
inline constexpr double kDuckSeconds = 0.35;
inline constexpr double kCrouchIdleSeconds = 4.0;

/// Low and still.
[[nodiscard]] Body crouch();

/// The same, breathing.
[[nodiscard]] Body crouch_idle(double seconds);

/// From standing into that, with a small step of each foot. A plain fade would sink them into the ground.
[[nodiscard]] Body duck(double seconds);

/// A cycle at 0.9 m/s, in which the left foot lands at the start and the right half way. The hips face +Z
/// whatever the direction, and sideways the feet shuffle without crossing, so any two of these blend.
class Sneak {
 public:
  /// `direction` is degrees to the left of forward.
  explicit Sneak(double direction);

  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] Body operator()(double seconds) const;

 private:
  [[nodiscard]] Foot foot(Side side, double cycles) const;

  glm::dvec3 direction_;  ///< Level, and 1 long.
  double seconds_;
};

}  // namespace footfall::mannequin
