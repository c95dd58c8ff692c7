#pragma once

#include <optional>

#include "shared/animator/tables.h"

namespace footfall::anim {

/// A transition that is to start.
struct Departure {
  TransitionId id;
  Index destination = kNone;
  double offset = 0.0;    ///< The destination's starting time.
  double duration = 0.0;  ///< Seconds.
  double elapsed = 0.0;   ///< Seconds by which the update overshot its exit time.
};

/// The list of a state, or for kNone that of Any State.
[[nodiscard]] inline std::span<const Transition> transitions_of(const LayerTable& table, Index owner) {
  return owner == kNone ? table.graph->any_state : table.graph->states[owner].transitions;
}

/// Null outside a transition, and in a cross-fade.
[[nodiscard]] inline const Transition* running_transition(const LayerTable& table, const GraphState& graph) {
  const auto [owner, position] = graph.running;
  return position == kNone ? nullptr : &transitions_of(table, owner)[position];
}

/// False for most layers in most updates, and far cheaper than the search.
[[nodiscard]] inline bool may_depart(const View& view, const LayerTable& table, const GraphState& graph,
                                     const GraphStep& step) {
  const auto is_alert = [&](const Watch& watch) {
    return watch.sees_condition(view.parameters) ||
           watch.sees_exit_time(step.source.clock_from, step.source.clock_to);
  };
  if (is_alert(table.any_state)) return true;
  if (!graph.in_transition()) return is_alert(table.states[graph.current.state].transitions);
  const Transition* running = running_transition(table, graph);
  return running != nullptr && running->interruption != Interruption::kNever;
}

/// The transition that a layer takes after `step`, if any. Its triggers are added to those consumed.
[[nodiscard]] std::optional<Departure> find_transition(const Update& update, const LayerTable& table,
                                                       const GraphStep& step);

}  // namespace footfall::anim
