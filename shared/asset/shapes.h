#pragma once

#include <string>

#include <glm/vec3.hpp>

#include "shared/asset/index.h"

namespace footfall {

/// What the motor moves through a level: upright, standing on the root. Lengths are metres at scale 1.
struct Capsule {
  double radius = 0.3;
  double height = 1.8;        ///< From sole to crown; at least twice the radius.
  double step_height = 0.35;  ///< It walks up a step this high.
  double slope_limit = 45.0;  ///< Degrees, from 0 to 89: steeper ground is a wall.

  bool operator==(const Capsule&) const = default;
};

/// A capsule that a joint carries, or a sphere if its ends coincide.
struct Hitbox {
  std::string name;
  Index joint = 0;
  glm::vec3 from{0.0f};  ///< The centres of its ends, in the joint's space.
  glm::vec3 to{0.0f};
  float radius = 0.1f;  ///< Metres at an entity's scale of 1, whatever the joint's own scale.

  bool operator==(const Hitbox&) const = default;
};

}  // namespace footfall
