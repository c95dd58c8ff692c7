#pragma once

#include "tools/import/mannequin/body.h"

// Takes for the arms that handle the weapon, each a function of seconds. The rest of the body stands still.

namespace footfall::mannequin {

inline constexpr double kDrawSeconds = 0.9;
inline constexpr double kAimSeconds = 4.0;
inline constexpr double kFireSeconds = 0.25;

/// The right hand takes the weapon from the back at 0.35 s, and brings it over the shoulder to aim.
[[nodiscard]] Body draw(double seconds);

/// Both hands hold the weapon, which points along +Z and drifts with the breath.
[[nodiscard]] Body aim(double seconds);

/// The same, raised by as much as a crouch leans the chest.
[[nodiscard]] Body aim_crouched(double seconds);

/// The weapon kicks back and up from the start of an aim, and settles there again.
[[nodiscard]] Body fire(double seconds);
[[nodiscard]] Body fire_crouched(double seconds);

/// A draw in reverse.
[[nodiscard]] Body holster(double seconds);

}  // namespace footfall::mannequin
