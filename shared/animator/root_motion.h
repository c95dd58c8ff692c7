#pragma once

#include "shared/animator/layer_mix.h"

namespace footfall::anim {

/// Root motion over a step, before the entity's scale.
struct RootMotion {
  RootDelta delta;
  double gravity_weight = 1.0;
};

/// Pulls `motion`, which is that of the layers below, toward this layer's. The layer has a `frozen_root`.
void blend_root_motion(const Update& update, const LayerMix& mix, RootMotion& motion);

/// The same for a layer that plays only one state, between two of its times.
void blend_root_motion(const Update& update, Index layer, const Side& side, double from, double to,
                       RootMotion& motion);

/// `left` is a state that the layer left at once. Adds the last turn and the last travel of its clips that
/// ended, each only if `motion` has none of its own.
void keep_remainder(const Update& update, const LayerMix& left, RootMotion& motion);

/// How that layer is moving the root at this moment.
[[nodiscard]] FrozenRoot root_velocity(const View& view, const LayerMix& mix);

/// Metres a second in the character's frame, over a whole cycle of each state that the layer plays.
[[nodiscard]] glm::dvec3 mean_velocity(const View& view, const LayerMix& mix);

/// How one state moves the root between two of its times.
[[nodiscard]] RootDelta blended_travel(const View& view, const Blend& blend, double from, double to);

}  // namespace footfall::anim
