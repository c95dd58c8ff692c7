#pragma once

#include <limits>
#include <vector>

#include "shared/animator/motion_tree.h"

namespace footfall::anim {

/// One of the two states in a layer.
struct Side {
  Blend blend;  ///< With this layer's motion. It has no leaves if the side is absent or frozen.
  double weight = 0.0;
  bool keeps = false;    ///< Write Defaults is off.
  bool in_step = false;  ///< Its leaves are all at one phase.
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
  return {table.owner == layer ? playing.blend : evaluate_motion(view, state), weight, state.keeps,
          state.in_step};
}

[[nodiscard]] LayerMix mix_transition(const View& view, Index layer, const GraphStep& step);

/// `step` is that of the layer's graph.
[[nodiscard]] inline LayerMix mix_layer(const View& view, Index layer, const GraphStep& step) {
  if (step.destination.state != kNone) return mix_transition(view, layer, step);
  return {layer, view.tables.layers[layer], step, side_of(view, layer, step.source, 1.0), {}};
}

/// Whether a weight is still positive as a float.
[[nodiscard]] inline bool counts(double weight) {
  return weight >= std::numeric_limits<float>::min();
}

/// Appends the entries of one side, whose state is at `time`.
inline void add_side(const View& view, Index layer, EntryRole role, const Side& side, double time,
                     std::vector<RecipeEntry>& entries) {
  const std::span<const Leaf> leaves = view.leaves(side.blend);
  if (leaves.empty()) return;
  const auto shared_phase = static_cast<float>(phase_at(leaves.front(), time));
  for (const Leaf& leaf : leaves) {
    const double weight = side.weight * leaf.weight;
    const Index clip = leaf.played->index;
    if (!counts(weight) || (clip == kNone && !side.keeps)) continue;
    const float phase = side.in_step ? shared_phase : static_cast<float>(phase_at(leaf, time));
    entries.emplace_back() = {.clip = clip,
                              .layer = static_cast<std::uint8_t>(layer),
                              .role = role,
                              .keeps = side.keeps,
                              .phase = clip == kNone ? 0.0f : phase,
                              .weight = static_cast<float>(weight)};
  }
}

/// Appends the source, destination and frozen entries.
void add_entries(const View& view, const LayerMix& mix, std::vector<RecipeEntry>& entries);

/// Appends the entries of a stored list, with their weights multiplied.
void add_stored(std::span<const StoredEntry> stored, Index layer, EntryRole role, double weight,
                std::vector<RecipeEntry>& entries);

/// Replaces a stored list with entries that fit in it.
void store(std::span<const RecipeEntry> entries, std::span<StoredEntry> stored);

}  // namespace footfall::anim
