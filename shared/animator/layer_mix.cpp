#include "shared/animator/layer_mix.h"

#include <algorithm>

namespace footfall::anim {
namespace {

/// The first layer has nothing below it, so it does not fade to or from a blank state.
double destination_weight(Index layer, const LayerTable& table, const GraphStep& step) {
  if (layer != 0) return step.progress;
  if (table.states[step.destination.state].blank) return 0.0;
  return !step.frozen && table.states[step.source.state].blank ? 1.0 : step.progress;
}

}  // namespace

LayerMix mix_transition(const View& view, Index layer, const GraphStep& step) {
  const LayerTable& table = view.tables.layers[layer];
  const Side destination = side_of(view, layer, step.destination, destination_weight(layer, table, step));
  if (step.frozen) return {layer, table, step, {}, destination, 1.0 - destination.weight};
  return {layer, table, step, side_of(view, layer, step.source, 1.0 - destination.weight), destination};
}

void add_entries(const View& view, const LayerMix& mix, std::vector<RecipeEntry>& entries) {
  add_side(view, mix.layer, EntryRole::kSource, mix.source, mix.step.source.to, entries);
  if (mix.destination.weight > 0.0) {
    add_side(view, mix.layer, EntryRole::kDestination, mix.destination, mix.step.destination.to, entries);
  }
  if (mix.frozen_weight > 0.0) {
    add_stored(mix.table.frozen.in(view.state), mix.layer, EntryRole::kFrozen, mix.frozen_weight, entries);
  }
}

void add_stored(std::span<const StoredEntry> stored, Index layer, EntryRole role, double weight,
                std::vector<RecipeEntry>& entries) {
  for (const StoredEntry& entry : stored) {
    if (entry.weight == 0.0f) break;
    if (!counts(weight * entry.weight)) continue;
    entries.push_back({.clip = entry.clip,
                       .layer = static_cast<std::uint8_t>(layer),
                       .role = role,
                       .generation = entry.generation,
                       .keeps = entry.keeps,
                       .phase = entry.phase,
                       .weight = static_cast<float>(weight * entry.weight)});
  }
}

void store(std::span<const RecipeEntry> entries, std::span<StoredEntry> stored) {
  auto end = std::ranges::transform(
                 entries.first(std::min(entries.size(), stored.size())), stored.begin(),
                 [](const RecipeEntry& entry) {
                   return StoredEntry{entry.phase, entry.weight, entry.clip, entry.keeps, entry.generation};
                 })
                 .out;
  for (; end != stored.end() && end->weight != 0.0f; ++end) *end = {};
}

}  // namespace footfall::anim
