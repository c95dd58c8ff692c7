#pragma once

#include "tools/import/humanoid/stance.h"

// The steps from any rest pose to a T-pose. Each leaves alone what is near enough already.

namespace footfall {

/// Turns a body that lies down or faces another way, about the origin, to stand along +Y and face +Z.
void face_forward(Stance& stance);

/// Whether an upright body stands on both feet at a height of 0.
[[nodiscard]] bool stands_on_ground(const Stance& stance);

/// Puts the legs down, the arms out, the palms down and the toes forward.
void straighten_limbs(Stance& stance);

/// Metres from the lower ankle of a body in a T-pose to its sole, by the proportions of a human foot.
[[nodiscard]] double guess_ankle_height(const Stance& stance);

}  // namespace footfall
