#pragma once

#include <cstdint>
#include <vector>

#include "shared/asset/ik_chain.h"
#include "shared/asset/index.h"

namespace footfall {

enum class EntryRole : std::uint8_t {
  kSource,       ///< Of the current state.
  kDestination,  ///< Of the state that a transition is heading for.
  kFrozen,       ///< Of the still pose that an interrupted transition left.
  kHeld,         ///< Of an earlier state, showing in channels that nothing has written since.
};

/// One clip at one phase.
struct RecipeEntry {
  Index clip = kNone;  ///< Overrides and mirroring applied. kNone, which animates nothing, needs `keeps`.
  std::uint8_t layer = 0;
  EntryRole role = EntryRole::kSource;
  std::uint8_t generation = 0;  ///< Held entries only: those held together share one, and later is higher.
  bool keeps = false;   ///< Write Defaults is off: channels that the clip lacks keep their held value.
  float phase = 0.0f;   ///< In [0, 1].
  float weight = 0.0f;  ///< Within the layer (or held generation), the transition included.

  bool operator==(const RecipeEntry&) const = default;
};

struct IkGoal {
  Index chain = 0;
  IkTarget target;
  float position_weight = 0.0f;  ///< All three in [0, 1].
  float rotation_weight = 0.0f;
  float hint_weight = 0.0f;

  bool operator==(const IkGoal&) const = default;
};

/// What the animator yields in place of joints. A pose is a pure function of this and the character.
///
/// Each layer works on what is below it: the rest pose, for the first. Within a layer a channel is the
/// weighted sum of the entries. An entry whose clip lacks the channel gives the held value if it `keeps`, and
/// otherwise the value below, which also makes up a total weight short of 1. The held value starts as the
/// value below, and is replaced by the mix of each held generation in turn, by the same rule.
///
/// Only clips overshoot: held values, and then values below, fill a channel's weight up to 1 and no further.
/// A joint's channel that no clip of the character moves from its rest value never leaves it.
struct Recipe {
  std::vector<float> layer_weights;  ///< One for each layer, in [0, 1].
  std::vector<RecipeEntry> entries;  ///< By layer, then role, then generation. Weights are positive.
  std::vector<IkGoal> goals;         ///< By rising chain; those with no weight are left out.

  bool operator==(const Recipe&) const = default;
};

}  // namespace footfall
