// One layer's graph: its machines, states and transitions.

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/character/draft.h"

namespace footfall::yaml {
namespace {

/// Finds states and machines by name or by dotted path.
class Directory {
 public:
  explicit Directory(const Layer& layer) : layer_(layer), prefixes_(1) {
    for (Index machine = 1; machine < static_cast<Index>(layer.machines.size()); ++machine) {
      const Machine& inner = layer.machines[machine];
      prefixes_.push_back(add(inner.parent, inner.name, {TargetKind::kMachine, machine}) + ".");
    }
    for (Index state = 0; state < static_cast<Index>(layer.states.size()); ++state) {
      add(layer.states[state].machine, layer.states[state].name, {TargetKind::kState, state});
    }
  }

  [[nodiscard]] std::string path(Index machine, const std::string& name) const {
    return prefixes_[machine] + name;
  }

  /// Looks in `machine`, then outward, then for the one path anywhere that ends in the name.
  [[nodiscard]] Route find(const Value& name, Index machine) const {
    for (; machine != kNone; machine = layer_.machines[machine].parent) {
      if (const auto found = paths_.find(path(machine, name.text())); found != paths_.end())
        return found->second;
    }
    if (name.scalar == "exit" || name.scalar == "Exit") return {.kind = TargetKind::kExit};
    std::vector<std::string> fitting;
    for (const auto& entry : paths_) {
      if (entry.first.ends_with("." + name.scalar)) fitting.push_back(entry.first);
    }
    if (fitting.size() == 1) return paths_.at(fitting.front());
    if (fitting.size() > 1) {
      name.fail(fmt::format("'{}' is ambiguous; write '{}' or '{}'", name.scalar, fitting[0], fitting[1]));
    }
    name.fail(unknown_name("state", name.scalar, known_names(name.scalar.find('.') != std::string::npos)));
  }

 private:
  std::string add(Index machine, const std::string& name, const Route& target) {
    return paths_.emplace(path(machine, name), target).first->first;
  }

  [[nodiscard]] std::vector<std::string> known_names(bool dotted) const {
    std::vector<std::string> known;
    if (dotted) {
      for (const auto& entry : paths_) known.push_back(entry.first);
      return known;
    }
    known = names_of(layer_.states);
    for (const Machine& machine : layer_.machines)
      known.push_back(machine.parent == kNone ? "exit" : machine.name);
    return known;
  }

  const Layer& layer_;
  std::vector<std::string> prefixes_;  ///< Of each machine's members.
  std::map<std::string, Route> paths_;
};

/// Where each of a layer's machines and states was written.
struct Nodes {
  std::vector<const Value*> machines;
  std::vector<const Value*> states;
};

/// Lists a machine's members, so that a transition can name one that comes after it.
void declare(const Value& holder, Index machine, Layer& layer, Nodes& nodes) {
  nodes.machines.push_back(&holder);
  for (const Value& entry : holder.entries("states")) {
    if (std::max(layer.states.size(), layer.machines.size()) >= kMaxStates) {
      entry.fail(fmt::format("layer '{}' is past the limit of {} states at '{}'", layer.name, kMaxStates,
                             entry.key));
    }
    if (entry.find("states") == nullptr) {
      layer.states.push_back({.name = entry.key, .machine = machine});
      nodes.states.push_back(&entry);
      continue;
    }
    entry.allow({"states", "default", "entry", "transitions"});
    if (entry.entries("states").empty()) {
      entry.fail(fmt::format("a sub-state machine needs at least one state (in layer '{}', machine '{}')",
                             layer.name, entry.key));
    }
    layer.machines.push_back({.name = entry.key, .parent = machine});
    declare(entry, static_cast<Index>(layer.machines.size() - 1), layer, nodes);
  }
}

bool is_set(const Value& node, std::string_view key) {
  return node.find(key) != nullptr && node.need(key).flag();
}

void read_timing(const Value& node, Transition& transition) {
  if (const Value* time = node.find("exit_time")) transition.exit_time = time->number(0.0);
  if (!transition.exit_time && node.find("when") == nullptr) {
    node.fail(
        "this transition would never be taken; give it a 'when', or an 'exit_time' (1 is the clip's end)");
  }
  if (const Value* duration = node.find("duration")) transition.duration = duration->number(0.0);
  node.get("fixed_duration", transition.fixed_duration);
  node.get("offset", transition.offset);
  node.get("ordered", transition.ordered);
  node.get("to_self", transition.to_self);
  if (const Value* source = node.find("interruption")) {
    transition.interruption = source->choice<Interruption>(
        "interruption source", {{"none", Interruption::kNever},
                                {"current", Interruption::kCurrent},
                                {"next", Interruption::kNext},
                                {"current_then_next", Interruption::kCurrentThenNext},
                                {"next_then_current", Interruption::kNextThenCurrent}});
  }
}

bool share_a_direction(glm::dvec2 a, glm::dvec2 b) {
  constexpr double kLeastAngle = 1e-3;  // Radians. Computed positions are rounded.
  const double along = a.x * b.x + a.y * b.y;
  return std::abs(a.x * b.y - a.y * b.x) < kLeastAngle * along;
}

/// Looks at the motions from `first` on, which are those of one state.
void warn_of_shared_directions(const Value& node, const std::string& subject, std::size_t first,
                               const Draft& draft) {
  for (const Motion& tree : std::span(draft.character.controller.motions).subspan(first)) {
    if (tree.kind != MotionKind::kSimpleDirectional) continue;
    for (auto child = tree.children.begin(); child != tree.children.end(); ++child) {
      const auto twin = std::find_if(tree.children.begin(), child, [&](const BlendChild& other) {
        return share_a_direction(other.position, child->position);
      });
      if (twin == child) continue;
      draft.warn(
          fmt::format("{}: children {} and {} lie in one direction, and a simple directional tree cannot "
                      "blend between them; use 'type: freeform_directional' (in {})",
                      to_string(node.key_place), twin - tree.children.begin() + 1,
                      child - tree.children.begin() + 1, subject));
      break;
    }
  }
}

class GraphReader {
 public:
  GraphReader(Layer& layer, Draft& draft) : layer_(layer), draft_(draft), directory_(layer) {}

  void read(const Nodes& nodes) {
    for (std::size_t index = 0; index < layer_.states.size(); ++index) {
      State& state = layer_.states[index];
      const std::string name = subject("state", state.machine, state.name);
      const std::size_t first_motion = draft_.character.controller.motions.size();
      within(name, [&] { read_state(*nodes.states[index], state); });
      warn_of_shared_directions(*nodes.states[index], name, first_motion, draft_);
    }
    // Inner machines first: an outer one may take its default state from them.
    for (auto index = static_cast<Index>(layer_.machines.size() - 1); index > 0; --index) {
      const Machine& machine = layer_.machines[index];
      within(subject("machine", machine.parent, machine.name),
             [&] { read_machine(*nodes.machines[index], index); });
    }
    within(fmt::format("layer '{}'", layer_.name), [&] {
      read_machine(*nodes.machines.front(), 0);
      layer_.any_state = read_list(nodes.machines.front()->items("any_state"), 0, List::kAnyState);
    });
  }

 private:
  enum class List : std::uint8_t { kState, kAnyState, kRoutes };

  [[nodiscard]] std::string subject(std::string_view kind, Index machine, const std::string& name) const {
    return fmt::format("layer '{}', {} '{}'", layer_.name, kind, directory_.path(machine, name));
  }

  [[nodiscard]] std::vector<Transition> read_list(std::span<const Value> nodes, Index machine,
                                                  List list) const {
    const bool solos = std::ranges::any_of(
        nodes, [](const Value& node) { return is_set(node, "solo") && !is_set(node, "mute"); });
    std::vector<Transition> transitions;
    for (const Value& node : nodes) {
      const Keys timing = {"exit_time",    "duration", "fixed_duration", "offset",
                           "interruption", "ordered",  "to_self"};
      node.allow({"to", "when", "solo", "mute"}, timing);
      Transition transition{directory_.find(node.need("to"), machine)};
      if (list == List::kRoutes)
        node.forbid(timing, "belongs on the state's transition that starts this route");
      if (list == List::kState) node.forbid({"to_self"}, "is only for 'any_state'");
      if (list != List::kRoutes) read_timing(node, transition);
      std::vector<std::vector<Condition>> alternatives(1);
      if (const Value* when = node.find("when"))
        alternatives = read_conditions(*when, draft_.character.controller);
      if (is_set(node, "mute") || (solos && !is_set(node, "solo"))) continue;
      for (std::vector<Condition>& conditions : alternatives) {
        transition.route.conditions = std::move(conditions);
        transitions.push_back(transition);
      }
    }
    return transitions;
  }

  [[nodiscard]] std::vector<Route> read_routes(std::span<const Value> nodes, Index machine) const {
    std::vector<Route> routes;
    for (Transition& transition : read_list(nodes, machine, List::kRoutes))
      routes.push_back(std::move(transition.route));
    return routes;
  }

  void read_machine(const Value& node, Index index) {
    Machine& machine = layer_.machines[index];
    machine.entries = read_routes(node.items("entry"), index);
    if (index != 0) machine.exits = read_routes(node.items("transitions"), machine.parent);
    if (layer_.states.empty() && node.find("default") == nullptr) return;
    const Value name =
        node.find("default") != nullptr ? node.need("default") : node.entries("states").front().key_node();
    const Route first = directory_.find(name, index);
    machine.default_state =
        first.kind == TargetKind::kMachine ? layer_.machines[first.target].default_state : first.target;
    if (!holds(index, machine.default_state))
      name.fail("the default must be inside the machine that it starts");
  }

  [[nodiscard]] bool holds(Index machine, Index state) const {
    Index above = state == kNone ? kNone : layer_.states[state].machine;
    while (above != kNone && above != machine) above = layer_.machines[above].parent;
    return above == machine;
  }

  void read_state(const Value& node, State& state) {
    Character& character = draft_.character;
    // A mapping that has `states` is a machine; the key is listed here to be suggested.
    state.motion = read_motion(node,
                               {"speed", "speed_parameter", "time_parameter", "cycle_offset", "mirror",
                                "write_defaults", "tag", "behaviours", "transitions", "states"},
                               character);
    if (state.motion == kNone && index_by_name(character.clips, state.name) != kNone) {
      draft_.warn(fmt::format("{0}: state '{1}' is empty; to play the clip of that name, give it 'clip: {1}'",
                              to_string(node.key_place), state.name));
    }
    node.get("tag", state.tag);
    for (const Value& name : node.items("behaviours")) state.behaviours.push_back(name.text());
    node.get("speed", state.speed);
    node.get("write_defaults", state.write_defaults);
    const auto parameter = [&](std::string_view key, ParameterType type) {
      return node.find(key) != nullptr ? read_parameter(node.need(key), character.controller, type) : kNone;
    };
    state.speed_parameter = parameter("speed_parameter", ParameterType::kFloat);
    state.time_parameter = parameter("time_parameter", ParameterType::kFloat);
    if (const Value* offset = node.find("cycle_offset"); offset != nullptr && offset->is_number()) {
      state.cycle_offset = offset->real();
    } else {
      state.cycle_offset_parameter = parameter("cycle_offset", ParameterType::kFloat);
    }
    if (const Value* mirror = node.find("mirror"); mirror != nullptr && mirror->is_flag()) {
      state.mirror = mirror->flag();
    } else {
      state.mirror_parameter = parameter("mirror", ParameterType::kBool);
    }
    state.transitions = read_list(node.items("transitions"), state.machine, List::kState);
  }

  Layer& layer_;
  Draft& draft_;
  Directory directory_;
};

}  // namespace

void read_states(const Value& holder, Layer& layer, Draft& draft) {
  Nodes nodes;
  layer.machines.emplace_back();
  declare(holder, 0, layer, nodes);
  GraphReader(layer, draft).read(nodes);
}

std::vector<Index> read_synced_motions(std::span<const Value> entries, const Layer& source,
                                       const std::string& layer_name, Draft& draft) {
  std::vector<Index> motions(source.states.size(), kNone);
  const Directory directory(source);
  for (const Value& entry : entries) {
    const Route state = directory.find(entry.key_node(), 0);
    if (state.kind != TargetKind::kState) entry.key_node().fail("name a state here, not a machine");
    const std::size_t first_motion = draft.character.controller.motions.size();
    motions[state.target] = read_motion(entry, {}, draft.character);
    warn_of_shared_directions(entry, fmt::format("layer '{}', state '{}'", layer_name, entry.key),
                              first_motion, draft);
  }
  return motions;
}

}  // namespace footfall::yaml
