#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/asset/attachment.h"
#include "shared/asset/clip.h"
#include "shared/asset/controller.h"
#include "shared/asset/controls.h"
#include "shared/asset/ik_chain.h"
#include "shared/asset/melee.h"
#include "shared/asset/shapes.h"
#include "shared/asset/skeleton.h"

namespace footfall {

/// A named float that clips animate: a blend shape, an IK weight, a hit window.
struct Curve {
  std::string name;
  float rest = 0.0f;        ///< Its value where no clip animates it.
  Index parameter = kNone;  ///< The float parameter of the same name, which it drives.

  bool operator==(const Curve&) const = default;
};

enum class RootMotionMode : std::uint8_t {
  kApply,   ///< The root delta moves the character.
  kReport,  ///< It is reported, and the caller moves the character.
  kOff,     ///< It is zero.
};

/// How finely recipes are quantised. Import picks the fewest bits that keep every joint within 2 mm.
struct RecipePrecision {
  std::uint32_t phase_bits = 13;   ///< 8 to 22.
  std::uint32_t weight_bits = 11;  ///< 8 to 16.

  bool operator==(const RecipePrecision&) const = default;
};

/// All that the runtime knows of a character, whatever it was imported from. Immutable once validated, and
/// shared by every entity that plays it.
struct Character {
  std::string name;
  Skeleton skeleton;
  std::vector<Curve> curves;
  std::vector<Clip> clips;
  Controller controller;
  std::vector<IkChain> ik_chains;
  Controls controls;
  RootMotionMode root_motion = RootMotionMode::kApply;
  RecipePrecision precision;
  Capsule capsule;
  FootIk foot_ik;
  std::vector<Hitbox> hitboxes;
  std::vector<Attachment> attachments;
  std::vector<Weapon> weapons;
  std::vector<Guard> guards;

  bool operator==(const Character&) const = default;
};

}  // namespace footfall
