#pragma once

#include <vector>

#include "shared/animator/layer_mix.h"

// Write Defaults off. A state that is left becomes a generation of held entries, which shows in the channels
// that later states lack. All of these do nothing in a layer where every state writes defaults.

namespace footfall::anim {

/// Notes what the source shows now, holds any clip that it has stopped showing, and forgets the generations
/// that it overwrites in full.
void remember_source(const Update& update, const LayerMix& mix);

/// The source is being left: what it last showed becomes the newest generation.
void hold_last_shown(const Update& update, Index layer);

/// Appends the generations that show through the layer's entries, which start at `first`.
void add_held(const View& view, const LayerMix& mix, std::size_t first, std::vector<RecipeEntry>& entries);

/// Takes the oldest generation off the front of `entries`, which is not empty.
std::span<const RecipeEntry> take_generation(std::span<const RecipeEntry>& entries);

}  // namespace footfall::anim
