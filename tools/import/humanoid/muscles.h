#pragma once

#include <array>
#include <string>

#include "tools/import/humanoid/stance.h"

// Unity's model of a joint: up to three muscles, each an angle about one axis of the bone's frame.

namespace footfall {

/// The curves of a bone's muscles about X (its length), Y and Z. Empty where it has none.
[[nodiscard]] std::array<std::string, 3> muscle_names(HumanBone bone);

/// Degrees about X, Y and Z for three muscle values, which may go beyond -1 and 1.
[[nodiscard]] glm::dvec3 muscle_angles(const Avatar& avatar, HumanBone bone, const glm::dvec3& muscles);

/// A twist about X, and then a swing about Y and Z together.
[[nodiscard]] glm::dquat swing_twist(const glm::dvec3& degrees);

/// The axes of a bone's muscles in the T-pose, in Unity's model space.
[[nodiscard]] glm::dquat muscle_frame(const Avatar& avatar, HumanBone bone);

/// A bone's turn from the T-pose, relative to the bone above, when its muscles are 0. In our model space.
[[nodiscard]] glm::dquat relaxed_turn(HumanBone bone);

/// Spreads the twist of each limb over its bones, in the avatar's shares. No joint moves.
void share_twist(Stance& stance);

}  // namespace footfall
