#pragma once

#include <cstdint>
#include <vector>

#include "shared/animator/scratch.h"
#include "shared/asset/recipe.h"
#include "shared/math/transform.h"

namespace footfall {

enum class EventKind : std::uint8_t { kClip, kStateEnter, kStateExit };

struct AnimatorEvent {
  EventKind kind = EventKind::kClip;
  std::uint8_t layer = 0;
  Index subject = 0;    ///< The clip, or the state.
  Index event = 0;      ///< Into the clip's events.
  float weight = 1.0f;  ///< Of the clip within its layer.

  bool operator==(const AnimatorEvent&) const = default;
};

/// Where a layer is in its graph. A synced layer repeats its source.
struct LayerStatus {
  Index state = kNone;  ///< kNone in a layer with no states.
  Index next = kNone;   ///< kNone outside a transition, and then the last two below are 0.
  double time = 0.0;    ///< Normalised, not wrapped.
  double next_time = 0.0;
  double progress = 0.0;  ///< The weight of `next`, in [0, 1].

  bool operator==(const LayerStatus&) const = default;
};

/// What one update yields. Reuse it: once its lists have grown, an update allocates nothing.
struct AnimatorOutput {
  Recipe recipe;                ///< Not yet quantised.
  RootDelta root_delta;         ///< Times the entity's scale.
  double gravity_weight = 1.0;  ///< The share of the motion with baked height; 0 while a match steers Y.
  std::vector<AnimatorEvent> events;  ///< Clip events by layer, then notifications by layer.
  anim::Scratch scratch;              ///< The animator's working memory; of no meaning to its caller.
};

}  // namespace footfall
