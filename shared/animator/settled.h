#pragma once

#include "shared/animator/curves.h"
#include "shared/animator/events.h"
#include "shared/animator/playback.h"
#include "shared/animator/root_motion.h"

// The usual update of a layer: one state plays on. This gives the same bits as running the layer's graph and
// then sampling it, without the records that pass between those two.

namespace footfall::anim {

/// Whether nothing but an exit time can disturb the current state in this update.
[[nodiscard]] inline bool is_settled(const View& view, const LayerTable& table, const GraphState& graph) {
  if (!table.can_settle || graph.in_transition() || graph.requested || graph.current.fresh) return false;
  const StateTable& state = table.states[graph.current.state];
  return state.time_parameter == kNone && !view.settings.matching &&
         !table.any_state.sees_condition(view.parameters) &&
         !state.transitions.sees_condition(view.parameters);
}

/// Advances and samples a layer, and returns true; or finds that it needs its graph, and leaves it as it was.
[[nodiscard, gnu::always_inline]] inline bool play_settled(const Update& update, Index layer, Recipe& recipe,
                                                           RootMotion& motion) {
  const LayerTable& table = update.tables.layers[layer];
  GraphState& graph = table.graph_state.in(update.block);
  if (!is_settled(update, table, graph)) return false;

  const StateTable& state = table.states[graph.current.state];
  const Side side{evaluate_motion(update, state, update.memo_of(table)), 1.0, state.keeps, state.in_step};
  const double rate = clock_rate(speed_of(update, state), side.blend.seconds);
  const double from = graph.current.time;
  const double to = from + cycles_in(update.seconds, rate);
  if (table.any_state.sees_exit_time(from, to) || state.transitions.sees_exit_time(from, to)) return false;
  graph.current.time = to;
  if (state.blank || update.layer_weight(layer) == 0.0f) return true;

  const std::size_t first = recipe.entries.size();
  add_side(update, layer, EntryRole::kSource, side, to, recipe.entries);
  if (!table.curves.empty()) blend_curves(update, layer, 0.0, std::span(recipe.entries).subspan(first));
  if (update.moves_root(table)) blend_root_motion(update, layer, side, from, to, motion);
  if (state.event_times.any_between(from, to))
    fire_side(update, layer, side, {.from = from, .to = to, .rate = rate});
  return true;
}

}  // namespace footfall::anim
