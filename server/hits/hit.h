#pragma once

#include <glm/vec3.hpp>

#include "shared/asset/index.h"
#include "shared/wire/protocol.h"

// What a game asks of a room's hit tests, and what they answer. All is in metres, in world space.

namespace footfall {

/// When a query looks at the room, and for whom.
struct Viewpoint {
  double tick = 0.0;    ///< Fractional. Outside the last second, the nearest holds.
  EntityId viewer = 0;  ///< An entity that is never hit; 0 for none.
};

struct Ray {
  glm::dvec3 origin{0.0};
  glm::dvec3 direction{0.0, 0.0, 1.0};  ///< Of any length but 0.
  double length = 1000.0;
};

struct Contact {
  EntityId entity = 0;     ///< 0 for the level.
  Index hitbox = kNone;    ///< Into the `hitboxes` of the entity's character.
  bool blocked = false;    ///< The entity had a block up toward the blow.
  double distance = 0.0;   ///< Along a ray or a sweep; otherwise from the axis of the shape that touched it.
  glm::dvec3 point{0.0};   ///< On what was hit, where that was at the viewpoint's tick.
  glm::dvec3 normal{0.0};  ///< Unit length, out of what was hit.

  bool operator==(const Contact&) const = default;
};

struct MeleeHit {
  EntityId attacker = 0;
  Index weapon = 0;        ///< Into the `weapons` of the attacker's character.
  double tick = 0.0;       ///< Fractional: when the weapon got there,
  double view_tick = 0.0;  ///< and what the victim was rewound to.
  Contact contact;

  bool operator==(const MeleeHit&) const = default;
};

}  // namespace footfall
