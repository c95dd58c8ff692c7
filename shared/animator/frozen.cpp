#include "shared/animator/frozen.h"

#include <algorithm>

#include "shared/animator/curves.h"
#include "shared/animator/held.h"
#include "shared/animator/root_motion.h"

namespace footfall::anim {
namespace {

double total_weight(const std::vector<RecipeEntry>& entries) {
  double total = 0.0;
  for (const RecipeEntry& entry : entries) total += entry.weight;
  return total;
}

/// Joins entries of one clip, at the heavier one's phase, until there are only `count`.
void merge_repeats(std::vector<RecipeEntry>& entries, std::size_t count) {
  for (auto later = entries.end(); later != entries.begin() && entries.size() > count;) {
    --later;
    const auto twin = std::find_if(entries.begin(), later, [&](const RecipeEntry& entry) {
      return entry.clip == later->clip && entry.keeps == later->keeps;
    });
    if (twin == later) continue;
    if (later->weight > twin->weight) twin->phase = later->phase;
    twin->weight = std::min(twin->weight + later->weight, static_cast<float>(kMaxWeight));
    later = entries.erase(later);
  }
}

/// Drops the lightest entries. The others take their weight, except where a direct tree may be among them:
/// its weights are amounts, not shares.
void fit(const LayerTable& table, std::vector<RecipeEntry>& entries) {
  const std::size_t count = table.frozen.count;
  if (entries.size() <= count) return;
  if (table.has_direct_tree) merge_repeats(entries, count);
  const double before = total_weight(entries);
  while (entries.size() > count) entries.erase(std::ranges::min_element(entries, {}, &RecipeEntry::weight));
  if (table.has_direct_tree) return;
  const double gain = before / total_weight(entries);
  for (RecipeEntry& entry : entries)
    entry.weight = static_cast<float>(std::min(entry.weight * gain, kMaxWeight));
}

}  // namespace

void freeze(const Update& update, const LayerMix& mix) {
  std::vector<RecipeEntry>& entries = update.scratch.entries;
  entries.clear();
  add_entries(update, mix, entries);
  // Curves and root velocity are taken from all the entries, before any is dropped.
  freeze_curves(update, mix, entries);
  if (mix.table.frozen_root) mix.table.frozen_root.in(update.block) = root_velocity(update, mix);
  fit(mix.table, entries);
  store(entries, mix.table.frozen.in(update.block));

  // The old source is left for good, and the still pose takes its place.
  hold_last_shown(update, mix.layer);
  remember_source(update, {mix.layer, mix.table, mix.step, {}, {}, 1.0});
}

void thaw(const LayerTable& table, AnimatorState state) {
  std::ranges::fill(table.frozen.in(state), StoredEntry{});
  std::ranges::fill(table.frozen_curves.in(state), CurveShare<float>{});
  if (table.frozen_root) table.frozen_root.in(state) = {};
}

}  // namespace footfall::anim
