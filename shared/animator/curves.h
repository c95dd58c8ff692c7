#pragma once

#include "shared/animator/layer_mix.h"

namespace footfall::anim {

/// Blends a layer over the state's curve values. `entries` are the layer's in the recipe, held ones included.
void blend_curves(const Update& update, Index layer, double frozen_weight,
                  std::span<const RecipeEntry> entries);

/// Stores what `entries`, which are all that the layer plays, give each curve.
void freeze_curves(const Update& update, const LayerMix& mix, std::span<const RecipeEntry> entries);

}  // namespace footfall::anim
