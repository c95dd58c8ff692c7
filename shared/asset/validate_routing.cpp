// Entry and Exit nodes take no time, so a loop among them would never reach a state.

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/checker.h"

namespace footfall::validation {
namespace {

using Node = std::size_t;

Node entry_of(std::size_t machine) {
  return 2 * machine;
}

Node exit_of(std::size_t machine) {
  return 2 * machine + 1;
}

/// The nodes that `node` can lead to under some values of the parameters.
std::vector<Node> successors(const Layer& layer, Node node) {
  const std::size_t index = node / 2;
  const Machine& machine = layer.machines[index];
  const bool is_entry = node == entry_of(index);
  if (!is_entry && index == 0) return {entry_of(0)};

  std::vector<Node> nodes;
  for (const Route& route : is_entry ? machine.entries : machine.exits) {
    const auto is_missing = [](const Condition& condition) { return condition.parameter == kNone; };
    if (std::ranges::any_of(route.conditions, is_missing)) continue;
    if (route.kind == TargetKind::kMachine) nodes.push_back(entry_of(route.target));
    if (route.kind == TargetKind::kExit) nodes.push_back(exit_of(is_entry ? index : machine.parent));
    if (route.conditions.empty()) return nodes;
  }
  if (!is_entry) nodes.push_back(entry_of(machine.parent));
  return nodes;
}

struct Visit {
  Node node = 0;
  std::vector<Node> untried;
};

std::string describe(const Layer& layer, Node node) {
  const char* side = node % 2 == 0 ? "Entry" : "Exit";
  if (node / 2 == 0) return fmt::format("the layer's {}", side);
  return fmt::format("{} of '{}'", side, layer.machines[node / 2].name);
}

[[noreturn]] void fail_on_cycle(const Layer& layer, const std::vector<Visit>& path, Node again,
                                const Checker& check) {
  std::string cycle;
  for (auto visit = std::ranges::find(path, again, &Visit::node); visit != path.end(); ++visit) {
    cycle += describe(layer, visit->node) + " -> ";
  }
  check.fail(
      fmt::format("a routing cycle never reaches a state: {}{}; aim one of these transitions at a state",
                  cycle, describe(layer, again)));
}

}  // namespace

void check_routing(const Layer& layer, const Checker& check) {
  enum class Mark : std::uint8_t { kNew, kOnPath, kDone };
  std::vector<Mark> marks(2 * layer.machines.size(), Mark::kNew);
  std::vector<Visit> path;  // Not recursion: machines nest to any depth.
  const auto enter = [&](Node node) {
    if (marks[node] == Mark::kOnPath) fail_on_cycle(layer, path, node, check);
    if (marks[node] == Mark::kDone) return;
    marks[node] = Mark::kOnPath;
    path.push_back({node, successors(layer, node)});
  };
  for (Node start = 0; start < marks.size(); ++start) {
    enter(start);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.untried.empty()) {
        marks[visit.node] = Mark::kDone;
        path.pop_back();
      } else {
        const Node next = visit.untried.back();
        visit.untried.pop_back();
        enter(next);
      }
    }
  }
}

}  // namespace footfall::validation
