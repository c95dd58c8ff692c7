#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/asset/shapes.h"

namespace footfall {

/// A stretch of a state's normalised time. It comes round again if the state loops.
struct StateWindow {
  Index layer = 0;  ///< Not a synced one.
  Index state = 0;
  double from = 0.0;  ///< 0 <= `from` <= `to` <= 1.
  double to = 1.0;

  bool operator==(const StateWindow&) const = default;
};

/// A stretch of a clip's phase. Import finds these from events: so a window can open ahead of its event, and
/// an attack that is cut short needs no event to close it.
struct ClipWindow {
  Index clip = 0;
  double from = 0.0;  ///< `from` <= `to` <= `from` + 1. Past 1, it goes on in the next loop.
  double to = 1.0;

  bool operator==(const ClipWindow&) const = default;
};

struct HitTriggers {
  Index attacker = kNone;  ///< A trigger parameter.
  std::string victim;      ///< By name, since the victim may be another character. Empty for none.

  bool operator==(const HitTriggers&) const = default;
};

/// A blade, a fist or a tail. It strikes while any of its windows is open.
struct Weapon {
  Hitbox shape;  ///< Its name is the weapon's.
  std::vector<StateWindow> states;
  std::vector<ClipWindow> clips;
  Index curve = kNone;  ///< Open while this is above `threshold`.
  float threshold = 0.5f;
  HitTriggers on_hit;
  HitTriggers on_block;

  bool operator==(const Weapon&) const = default;
};

enum class GuardKind : std::uint8_t { kBlock, kInvulnerable };

/// What protects a character while it plays a state that has this tag.
struct Guard {
  std::string tag;
  GuardKind kind = GuardKind::kBlock;
  float arc = 180.0f;  ///< Degrees that a block covers, centred on the way that it faces.

  bool operator==(const Guard&) const = default;
};

}  // namespace footfall
