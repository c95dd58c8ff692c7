#pragma once

#include "tools/import/mannequin/body.h"

// Whole-body takes other than gaits, each a function of seconds.

namespace footfall::mannequin {

inline constexpr double kIdleSeconds = 8.0;
inline constexpr double kTurnSeconds = 1.0;
inline constexpr double kTakeOffSeconds = 0.2;
inline constexpr double kLeapSeconds = 0.8;
inline constexpr double kFreeFallSeconds = 1.0;
inline constexpr double kLandSeconds = 0.6;
inline constexpr double kLungeSeconds = 1.3;
inline constexpr double kFlinchSeconds = 0.55;

/// Metres a second. More than a run times root 2, so that two leaps at right angles can mix into a run's
/// speed.
inline constexpr double kLeapSpeed = 6.0;

/// At ease and still. The other takes start or end here.
[[nodiscard]] Body stand();

/// Breathes, and shifts its weight from foot to foot.
[[nodiscard]] Body idle(double seconds);

/// Four steps on the spot, to face so many `degrees` to the left. All turns step at the same times.
[[nodiscard]] Body turn(double seconds, double degrees);

/// The dip and push before a standing jump.
[[nodiscard]] Body take_off(double seconds);

/// In the air: stretched, tucked half way, and stretched again to land. The motor supplies the height.
/// `direction` is a level unit vector, or zero to jump on the spot.
[[nodiscard]] Body leap(double seconds, const glm::dvec3& direction);

/// A long drop: the arms circle and the legs tread the air.
[[nodiscard]] Body free_fall(double seconds);

[[nodiscard]] Body land(double seconds);

/// Doubles over from a blow, and straightens again.
[[nodiscard]] Body flinch(double seconds);

/// A step, and a bound into a right-handed punch that lands at 0.6 s. It ends 2 m ahead.
[[nodiscard]] Body lunge(double seconds);

}  // namespace footfall::mannequin
