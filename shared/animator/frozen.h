#pragma once

#include "shared/animator/layer_mix.h"

namespace footfall::anim {

/// Stores what a layer plays as a still pose, with its curve values and its root velocity.
void freeze(const Update& update, const LayerMix& mix);

/// Forgets that pose.
void thaw(const LayerTable& table, AnimatorState state);

}  // namespace footfall::anim
