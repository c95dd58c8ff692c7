#pragma once

#include <vector>

#include "shared/animator/motion_tree.h"

namespace footfall::anim {

/// One of the two states in a layer.
struct Side {
  Blend blend;  ///< With this layer's motion. It has no leaves if the side is absent or frozen.
  double weight = 0.0;
  bool keeps = false;  ///< Write Defaults is off.
};

/// What one layer plays, and how much of each.
struct LayerMix {
  Index layer;
  const LayerTable& table;
  const GraphStep& step;
  Side source;
  Side destination;
  double frozen_weight = 0.0;
};

[[nodiscard]] inline Side side_of(const View& view, Index layer, const Playing& playing, double weight) {
  const LayerTable& table = view.tables.layers[layer];
  const StateTable& state = table.states[playing.state];
  return {table.owner == layer ? playing.blend : evaluate_motion(view, state), weight, state.keeps};
}

[[nodiscard]] LayerMix mix_transition(const View& view, Index layer, const GraphStep& step);

/// `step` is that of the layer's graph.
[[nodiscard]] inline LayerMix mix_layer(const View& view, Index layer, const GraphStep& step) {
  if (step.destination.state != kNone) return mix_transition(view, layer, step);
  return {layer, view.tables.layers[layer], step, side_of(view, layer, step.source, 1.0), {}};
}

/// Appends the source, destination and frozen entries.
void add_entries(const View& view, const LayerMix& mix, std::vector<RecipeEntry>& entries);

/// Appends the entries of a stored list, with their weights multiplied.
void add_stored(std::span<const StoredEntry> stored, Index layer, EntryRole role, double weight,
                std::vector<RecipeEntry>& entries);

/// Replaces a stored list with entries that fit in it.
void store(std::span<const RecipeEntry> entries, std::span<StoredEntry> stored);

}  // namespace footfall::anim
