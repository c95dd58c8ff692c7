#include "shared/animator/curves.h"

#include <algorithm>

#include "shared/animator/held.h"
#include "shared/asset/curve.h"

namespace footfall::anim {
namespace {

using Entries = std::span<const RecipeEntry>;

bool is_additive(const LayerTable& table) {
  return table.layer->blend == LayerBlend::kAdditive;
}

/// What an additive layer subtracts from a curve of `clip`.
double reference_value(const Tables& tables, const Clip& clip, Index curve) {
  const Clip& reference = clip.reference_clip == kNone ? clip : tables.character.clips[clip.reference_clip];
  const auto track = std::ranges::lower_bound(reference.curves, curve, {}, &CurveTrack::curve);
  if (track == reference.curves.end() || track->curve != curve) return tables.curve_rests[curve];
  return evaluate_curve(track->keys, clip.reference_phase);
}

/// Sets the shares of the layer's curves from `entries`. Frozen ones are passed over.
void gather(const View& view, const LayerTable& table, Entries entries) {
  std::vector<CurveShare<double>>& shares = view.scratch.shares;
  double keeping = 0.0;
  for (const RecipeEntry& entry : entries) {
    if (entry.keeps && entry.role != EntryRole::kFrozen) keeping += entry.weight;
  }
  for (const Index curve : table.curves) shares[curve] = {.kept = keeping};

  for (const RecipeEntry& entry : entries) {
    if (entry.clip == kNone || entry.role == EntryRole::kFrozen) continue;
    const Clip& clip = view.tables.character.clips[entry.clip];
    for (const CurveTrack& track : clip.curves) {
      double value = evaluate_curve(track.keys, entry.phase);
      if (is_additive(table)) value -= reference_value(view.tables, clip, track.curve);
      CurveShare<double>& share = shares[track.curve];
      share.sum += entry.weight * value;
      share.covered += entry.weight;
      if (entry.keeps) share.kept -= entry.weight;
    }
  }
}

/// The same, with the stored values in place of the frozen entries.
void gather_playing(const View& view, const LayerTable& table, double frozen_weight, Entries entries) {
  gather(view, table, entries);
  if (frozen_weight == 0.0) return;
  const std::span<const CurveShare<float>> frozen = table.frozen_curves.in(view.state);
  for (std::size_t i = 0; i < frozen.size(); ++i) {
    CurveShare<double>& share = view.scratch.shares[table.curves[i]];
    share.sum += frozen_weight * frozen[i].sum;
    share.covered += frozen_weight * frozen[i].covered;
    share.kept += frozen_weight * frozen[i].kept;
  }
}

/// The weight that a curve is short of goes to its held value, as far as entries keep it, and then below.
double resolve(const CurveShare<double>& share, double held, double below) {
  const double shortfall = std::max(1.0 - share.covered, 0.0);
  const double kept = std::min(share.kept, shortfall);
  return share.sum + kept * held + (shortfall - kept) * below;
}

}  // namespace

void blend_curves(const Update& update, Index layer, double frozen_weight, Entries entries) {
  const LayerTable& table = update.tables.layers[layer];
  const std::span<float> values = update.tables.curves.in(update.block);
  const std::vector<CurveShare<double>>& shares = update.scratch.shares;
  std::vector<double>& held = update.scratch.held_curves;
  const auto below = [&](Index curve) { return is_additive(table) ? 0.0 : values[curve]; };

  const auto first_held = std::ranges::find(entries, EntryRole::kHeld, &RecipeEntry::role);
  for (const Index curve : table.curves) held[curve] = below(curve);
  for (Entries generations(first_held, entries.end()); !generations.empty();) {
    gather(update, table, take_generation(generations));
    for (const Index curve : table.curves)
      held[curve] = saturated(resolve(shares[curve], held[curve], below(curve)));
  }

  gather_playing(update, table, frozen_weight, Entries(entries.begin(), first_held));
  const double weight = update.layer_weight(layer);
  for (const Index curve : table.curves) {
    const double own = resolve(shares[curve], held[curve], below(curve));
    values[curve] = saturated(values[curve] + weight * (own - below(curve)));
  }
}

void freeze_curves(const Update& update, const LayerMix& mix, Entries entries) {
  gather_playing(update, mix.table, mix.frozen_weight, entries);
  const std::span<CurveShare<float>> frozen = mix.table.frozen_curves.in(update.block);
  for (std::size_t i = 0; i < frozen.size(); ++i) {
    const CurveShare<double>& share = update.scratch.shares[mix.table.curves[i]];
    frozen[i] = {saturated(share.sum), saturated(share.covered), saturated(share.kept)};
  }
}

}  // namespace footfall::anim
