#pragma once

#include <span>

#include "shared/asset/character.h"

namespace footfall {

/// An upright cylinder about a character's root. Metres at scale 1.
struct Reach {
  double radius = 0.0;
  double low = 0.0;
  double high = 0.0;
};

/// What holds `hitboxes` in any mix of the character's clips and layers, with any IK goals, on any ground.
/// Joints are taken to turn freely, so only a layer whose weights add up to more than 1 can leave it.
[[nodiscard]] Reach reach_of(const Character& character, std::span<const Hitbox> hitboxes);

}  // namespace footfall
