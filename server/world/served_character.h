#pragma once

#include "server/hits/guards.h"
#include "server/hits/hit_rig.h"
#include "server/hits/posture_packer.h"
#include "server/hits/swings.h"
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
  HitRig hitboxes;
  HitRig weapons;
  WeaponWindows windows;
  Guards guards;
  PosturePacker packer;
};

}  // namespace footfall
