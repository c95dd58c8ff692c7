#include "client/core/carry_on.h"

#include "shared/math/elementary.h"
#include "shared/wire/entry_pairs.h"

namespace footfall {
namespace {

void play_on(const LayerStatus& before, LayerStatus& layer, double spans) {
  if (completed(before, layer)) {
    layer.time += (layer.time - before.next_time) * spans;
  } else if (before.state == layer.state) {
    layer.time += (layer.time - before.time) * spans;
    if (before.next == layer.next) layer.next_time += (layer.next_time - before.next_time) * spans;
  }
}

}  // namespace

void carry_on(const Schema& schema, const EntityView& before, const EntityView& last, double span,
              double ticks, EntityView& result) {
  result = last;
  Root& root = result.posture.root;
  // Root motion turns with the body. The delta is a chord of the last span, and this is the chord that
  // follows.
  root.position += rotate_by_yaw(last.displacement, last.turn * (span + ticks) / 2.0) * ticks;
  root.yaw = wrap_angle(root.yaw + last.turn * ticks);

  const double spans = ticks / span;
  for (std::size_t layer = 0; layer < last.layers.size(); ++layer)
    play_on(before.layers[layer], result.layers[layer], spans);

  EntryPairs pairs(schema, before, last, span);
  auto guess = result.posture.recipe.entries.begin();
  for (const RecipeEntry& entry : last.posture.recipe.entries) {
    float& phase = (guess++)->phase;
    if (entry.role >= EntryRole::kFrozen) continue;
    const RecipeEntry* first = pairs.before(entry);
    const float step = first != nullptr ? pairs.step(*first, entry) : pairs.step_of_newcomer(entry);
    phase = pairs.played_on(entry, step * static_cast<float>(spans));
  }
}

}  // namespace footfall
