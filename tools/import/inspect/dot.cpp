// The controller's graph, for Graphviz.

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "tools/import/inspect/describe.h"
#include "tools/import/inspect/inspection.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

// The colours that Unity's Animator window gives the same things.
constexpr std::string_view kEntryColour = "#a9dfa9";
constexpr std::string_view kExitColour = "#f1a9a0";
constexpr std::string_view kAnyStateColour = "#a8dcd9";
constexpr std::string_view kDefaultColour = "#f8c98b";
constexpr std::string_view kStateColour = "#eeeeee";

/// Lines as one string of the DOT language, in which no character of theirs means anything.
std::string label(std::initializer_list<std::string> lines) {
  std::string text;
  for (const std::string& line : lines) {
    if (!text.empty() && !line.empty()) text += "\\n";
    for (const char letter : printable(line)) {
      if (letter == '"' || letter == '\\') text += '\\';
      text += letter == '&' ? std::string("&amp;") : std::string(1, letter);
    }
  }
  return '"' + text + '"';
}

class LayerDrawing {
 public:
  LayerDrawing(const Character& character, Index layer, std::string& text)
      : character_(character),
        index_(layer),
        layer_(character.controller.layers[layer]),
        graph_(character.controller.graph_of(layer)),
        text_(text) {}

  void draw() {
    open_cluster(0, describe_layer(character_.controller, index_));
    if (!graph_.states.empty()) draw_nodes();
    text_ += "  }\n";
    if (!layer_.sync && !graph_.states.empty()) draw_edges();
  }

 private:
  [[nodiscard]] std::string id(std::string_view kind, std::size_t number) const {
    return fmt::format("layer{}_{}{}", index_, kind, number);
  }

  void open_cluster(std::size_t machine, const std::string& title) {
    text_ += fmt::format("  subgraph cluster_{} {{\n    label={};\n", id("machine", machine), label({title}));
  }

  void node(const std::string& name, const std::string& text, std::string_view colour) {
    text_ += fmt::format("    {} [label={}, fillcolor=\"{}\"];\n", name, text, colour);
  }

  [[nodiscard]] bool has_exit(std::size_t machine) const {
    const auto leaves = [](const Route& route) { return route.kind == TargetKind::kExit; };
    const auto any_leaves = [&](const std::vector<Transition>& transitions) {
      return std::ranges::any_of(transitions, leaves, &Transition::route);
    };
    const auto state_leaves = [&](const State& state) {
      return state.machine == machine && any_leaves(state.transitions);
    };
    const auto child_leaves = [&](const Machine& child) {
      return child.parent == machine && std::ranges::any_of(child.exits, leaves);
    };
    const Machine& own = graph_.machines[machine];
    return !own.exits.empty() || std::ranges::any_of(own.entries, leaves) ||
           (machine == 0 && any_leaves(graph_.any_state)) ||
           std::ranges::any_of(graph_.states, state_leaves) ||
           std::ranges::any_of(graph_.machines, child_leaves);
  }

  void draw_own_nodes(std::size_t machine) {
    if (!layer_.sync) node(id("entry", machine), label({"Entry"}), kEntryColour);
    if (!layer_.sync && has_exit(machine)) node(id("exit", machine), label({"Exit"}), kExitColour);
    for (std::size_t i = 0; i < graph_.states.size(); ++i) {
      const State& state = graph_.states[i];
      if (state.machine != machine) continue;
      const Index motion = layer_.sync ? layer_.sync->motions[i] : state.motion;
      node(id("state", i), label({state.name, describe_motion(character_, motion)}),
           i == graph_.machines.front().default_state ? kDefaultColour : kStateColour);
    }
  }

  /// Depth first, with no recursion: machines may nest to any depth.
  void draw_nodes() {
    if (!layer_.any_state.empty()) node(id("any", 0), label({"Any State"}), kAnyStateColour);
    draw_own_nodes(0);
    std::size_t open = 0;
    std::size_t next = 1;
    while (open != 0 || next < graph_.machines.size()) {
      if (next == graph_.machines.size()) {
        text_ += "  }\n";
        next = std::exchange(open, graph_.machines[open].parent);
      } else if (graph_.machines[next].parent == open) {
        open = next;
        open_cluster(open, graph_.machines[open].name);
        draw_own_nodes(open);
      }
      ++next;
    }
  }

  /// `machine` is the one that the route is in.
  void edge(const std::string& from, const Route& route, std::size_t machine,
            const std::string& timing = "") {
    const std::string to = route.kind == TargetKind::kState     ? id("state", route.target)
                           : route.kind == TargetKind::kMachine ? id("entry", route.target)
                                                                : id("exit", machine);
    text_ += fmt::format("  {} -> {} [label={}];\n", from, to,
                         label({describe_conditions(character_.controller, route), timing}));
  }

  void edges(const std::string& from, const std::vector<Transition>& transitions, std::size_t machine) {
    for (const Transition& way : transitions) {
      edge(from, way.route, machine, way.exit_time ? fmt::format("at {:.3g}", *way.exit_time) : "");
    }
  }

  void draw_edges() {
    edges(id("any", 0), graph_.any_state, 0);
    for (std::size_t i = 0; i < graph_.machines.size(); ++i) {
      const Machine& machine = graph_.machines[i];
      for (const Route& route : machine.entries) edge(id("entry", i), route, i);
      if (machine.default_state != kNone) edge(id("entry", i), {.target = machine.default_state}, i);
      for (const Route& route : machine.exits) edge(id("exit", i), route, i == 0 ? 0 : machine.parent);
    }
    for (std::size_t i = 0; i < graph_.states.size(); ++i) {
      edges(id("state", i), graph_.states[i].transitions, graph_.states[i].machine);
    }
  }

  const Character& character_;
  Index index_;
  const Layer& layer_;
  const Layer& graph_;
  std::string& text_;
};

}  // namespace

std::string to_dot(const Character& character) {
  std::string text = fmt::format("digraph {} {{\n", label({character.name}));
  text +=
      "  graph [rankdir=LR, fontname=Helvetica, labeljust=l, style=rounded, color=gray60];\n"
      "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontsize=11, color=gray40];\n"
      "  edge [fontname=Helvetica, fontsize=9, color=gray40];\n";
  for (Index layer = 0; layer < static_cast<Index>(character.controller.layers.size()); ++layer) {
    LayerDrawing(character, layer, text).draw();
  }
  return text + "}\n";
}

}  // namespace footfall
