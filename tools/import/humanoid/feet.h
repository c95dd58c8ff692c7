#pragma once

#include <array>

#include "tools/import/humanoid/stance.h"

namespace footfall {

/// Where a foot should be.
struct FootGoal {
  glm::dvec3 sole{0.0};  ///< The point below the ankle; see `Stance::sole`.
  glm::dquat turn = kNoTurn;
};

/// Bends the legs so that the feet reach their goals, left and then right. A knee never snaps straight:
/// the hips come down for a planted foot that is out of reach, and a foot in the air falls short.
void plant_feet(Stance& stance, const std::array<FootGoal, 2>& goals);

/// Lifts a foot that other proportions have pushed into the ground. `source_heights` are those of the
/// source's soles, at this size: a foot that is meant to be below the ground is left there.
void lift_sunken_feet(Stance& stance, const std::array<double, 2>& source_heights);

/// Bends toes up whose tips are in the ground, as the ground would. A tip is the joint below the toes.
void lift_sunken_toes(Stance& stance, const std::array<double, 2>& source_heights);

/// Metres from the sole to the joint of the toes, in the T-pose. A guess if it has no toes.
[[nodiscard]] glm::dvec3 ball_of_foot(const Avatar& avatar, Side side);

/// 1 for a point on or under the ground, and 0 for one that is clearly in the air.
[[nodiscard]] double groundedness(const Avatar& avatar, double height);

}  // namespace footfall
