#include "shared/animator/frozen.h"

#include <algorithm>

#include "shared/animator/curves.h"
#include "shared/animator/held.h"
#include "shared/animator/root_motion.h"

namespace footfall::anim {

void freeze(const Update& update, const LayerMix& mix) {
  std::vector<RecipeEntry>& entries = update.scratch.entries;
  entries.clear();
  add_entries(update, mix, entries);
  // Curves and root velocity are taken from all the entries, before any is dropped.
  freeze_curves(update, mix, entries);
  if (mix.table.frozen_root) mix.table.frozen_root.in(update.block) = root_velocity(update, mix);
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
