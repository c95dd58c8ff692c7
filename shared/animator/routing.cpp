#include "shared/animator/routing.h"

#include <algorithm>

namespace footfall::anim {
namespace {

const Route* first_open(const View& view, const std::vector<Route>& routes) {
  const auto found = std::ranges::find_if(routes, [&](const Route& route) { return is_open(view, route); });
  return found == routes.end() ? nullptr : &*found;
}

void consume_triggers(const View& view, const Route& route) {
  for (const Condition& condition : route.conditions) {
    if (view.tables.controller.parameters[condition.parameter].type == ParameterType::kTrigger) {
      view.scratch.consumed_triggers.push_back(condition.parameter);
    }
  }
}

}  // namespace

Index follow(const View& view, const Layer& graph, Index machine, const Route& route) {
  const Route* taken = &route;
  // Without a cycle, a route enters and leaves each machine once at most.
  for (std::size_t hops = 0; hops <= 2 * graph.machines.size(); ++hops) {
    consume_triggers(view, *taken);
    if (taken->kind == TargetKind::kState) return taken->target;

    if (taken->kind == TargetKind::kMachine) {
      machine = taken->target;
    } else if (machine != 0) {
      const Machine& left = graph.machines[machine];
      machine = left.parent;
      taken = first_open(view, left.exits);
      if (taken != nullptr) continue;
    }
    taken = first_open(view, graph.machines[machine].entries);
    if (taken == nullptr) return graph.machines[machine].default_state;
  }
  return kNone;
}

}  // namespace footfall::anim
