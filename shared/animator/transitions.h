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

/// False for most layers in most updates, and far cheaper than the search.
[[nodiscard]] inline bool may_depart(const View& view, const LayerTable& table, const GraphState& graph) {
  const auto any_open = [&](const std::vector<Gate>& gates) {
    for (const Gate& gate : gates) {
      if (!gate.is_shut(view.parameters)) return true;
    }
    return false;
  };
  return graph.in_transition() || any_open(table.any_state) ||
         any_open(table.states[graph.current.state].gates);
}

/// The transition that a layer takes after `step`, if any. Its triggers are added to those consumed.
[[nodiscard]] std::optional<Departure> find_transition(const Update& update, const LayerTable& table,
                                                       const GraphStep& step);

}  // namespace footfall::anim
