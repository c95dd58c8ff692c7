#pragma once

#include <string>

#include <glm/vec3.hpp>

#include "shared/asset/index.h"
#include "shared/wire/protocol.h"

namespace footfall {

/// A melee hit, or one that the game has reported, as clients are told of it.
struct LimbHit {
  Tick tick = 0;
  EntityId victim = 0;
  EntityId attacker = 0;  ///< 0 for none. It need not be in the client's view.
  Index hitbox = 0;       ///< Into the `hitboxes` of the victim's schema.
  glm::dvec3 point{0.0};  ///< Metres, world space: on the victim as the attacker saw them.
  std::string cause;      ///< The weapon, or the game's own label.
  bool blocked = false;

  bool operator==(const LimbHit&) const = default;
};

}  // namespace footfall
