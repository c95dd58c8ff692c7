#pragma once

#include "shared/asset/bundle.h"
#include "shared/motion/foot_planter.h"
#include "shared/motion/step.h"
#include "shared/pose/poser.h"
#include "shared/wire/schema.h"

namespace footfall {

/// A character in each form that a server needs. Immutable, and shared between rooms.
struct ServedCharacter {
  /// `character` is validated.
  explicit ServedCharacter(Character character);

  Archetype archetype;
  Bundle bundle;
  Schema schema;
  Poser poser;
  FootPlanter planter;
};

}  // namespace footfall
