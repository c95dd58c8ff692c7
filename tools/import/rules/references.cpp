#include "tools/import/rules/references.h"

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/find_states.h"
#include "shared/asset/limits.h"

namespace footfall::rules {
namespace {

/// The position of `item` in `items`, to which it is added if it is new.
template <typename Item>
Index intern(std::vector<Item>& items, const Item& item) {
  const auto index = static_cast<Index>(std::ranges::find(items, item) - items.begin());
  if (index == items.size()) items.push_back(item);
  return index;
}

Index read_layer(const Emitter& out) {
  return read_name_of("layer", out.controller().layers, out.scanner());
}

std::vector<StateRef> states_named(const Name& name, const Emitter& out) {
  std::vector<StateRef> states = find_states(out.controller(), name.text);
  if (states.empty()) out.scanner().fail(name.offset, unknown_state(out.controller(), name.text));
  return states;
}

/// Applies `op` to the states of each layer in turn, and joins the answers by "or".
void emit_for_states(Op op, const std::vector<StateRef>& states, const Emitter& out) {
  std::vector<StateSet> sets;
  for (const StateRef state : states) {
    if (sets.empty() || sets.back().layer != state.layer) sets.push_back({.layer = state.layer});
    sets.back().states.push_back(state.state);
  }
  for (std::size_t i = 0; i < sets.size(); ++i) {
    out.emit(op, intern(out.program().controls.state_sets, sets[i]));
    if (i > 0) out.emit(Op::kMax);
  }
}

/// Whether any clip under `motion` loops.
bool loops(const Character& character, Index motion) {
  std::vector<bool> looping;  // Children come before their trees.
  for (const Motion& each : character.controller.motions) {
    const auto child_loops = [&](const BlendChild& child) {
      return child.motion < looping.size() && looping[child.motion];
    };
    const bool is_clip = each.kind == MotionKind::kClip && each.clip < character.clips.size();
    looping.push_back(is_clip ? character.clips[each.clip].loop
                              : std::ranges::any_of(each.children, child_loops));
  }
  return motion < looping.size() && looping[motion];
}

template <Op op>
void compile_button(const Emitter& out) {
  const Name name = out.scanner().bracketed_name();
  if (name.text.empty()) out.scanner().fail(name.offset, "a button needs a name");
  const Index button = intern(out.program().controls.buttons, name.text);
  if (button >= kMaxButtons) {
    out.scanner().fail(name.offset,
                       fmt::format("'{}' passes the limit of {} buttons", name.text, kMaxButtons));
  }
  out.emit(op, button);
}

template <Op op>
void compile_state(const Emitter& out) {
  emit_for_states(op, states_named(out.scanner().bracketed_name(), out), out);
}

void compile_tag(const Emitter& out) {
  const Controller& controller = out.controller();
  const Name tag = out.scanner().bracketed_name();
  const Index only_layer = out.scanner().accept(",") ? read_layer(out) : kNone;
  std::vector<StateRef> tagged;
  std::vector<std::string> known;
  for (std::size_t layer = 0; layer < controller.layers.size(); ++layer) {
    if (only_layer == kNone ? controller.layers[layer].sync.has_value() : layer != only_layer) continue;
    const std::vector<State>& states = controller.graph_of(layer).states;
    for (std::size_t state = 0; state < states.size(); ++state) {
      if (states[state].tag.empty()) continue;
      intern(known, states[state].tag);
      if (states[state].tag == tag.text)
        tagged.push_back({static_cast<Index>(layer), static_cast<Index>(state)});
    }
  }
  if (tagged.empty()) out.scanner().fail(tag.offset, unknown_name("tag", tag.text, known));
  emit_for_states(Op::kPlaying, tagged, out);
}

StateRef emit_time(const Emitter& out) {
  const Name name = out.scanner().bracketed_name();
  const std::vector<StateRef> states = states_named(name, out);
  if (states.size() > 1) {
    out.scanner().fail(
        name.offset,
        fmt::format("several states are named '{}'; write a path, such as '{}' or '{}'", name.text,
                    path_of(out.controller(), states[0]), path_of(out.controller(), states[1])));
  }
  emit_for_states(Op::kStateTime, states, out);
  return states.front();
}

void compile_time(const Emitter& out) {
  emit_time(out);
}

void compile_phase(const Emitter& out) {
  const StateRef state = emit_time(out);
  const bool wraps =
      loops(out.program().character, out.controller().layers[state.layer].states[state.state].motion);
  if (!wraps) out.emit_constant(0.0);
  out.emit_constant(1.0);
  out.emit(wraps ? Op::kModulo : Op::kClamp);
}

void compile_in_transition(const Emitter& out) {
  out.emit(Op::kInTransition, out.scanner().sees(")") ? Index{0} : read_layer(out));
}

void compile_weight(const Emitter& out) {
  out.emit(Op::kLayerWeight, read_layer(out));
}

void compile_curve(const Emitter& out) {
  out.emit(Op::kCurve, read_name_of("curve", out.program().character.curves, out.scanner()));
}

struct Reference {
  std::string_view name;
  Type type;
  void (*compile)(const Emitter&);
};

constexpr Reference kReferences[] = {
    {"held", Type::kBool, compile_button<Op::kHeld>},
    {"pressed", Type::kBool, compile_button<Op::kPressed>},
    {"released", Type::kBool, compile_button<Op::kReleased>},
    {"state", Type::kBool, compile_state<Op::kPlaying>},
    {"entering", Type::kBool, compile_state<Op::kEntering>},
    {"tag", Type::kBool, compile_tag},
    {"time", Type::kNumber, compile_time},
    {"phase", Type::kNumber, compile_phase},
    {"in_transition", Type::kBool, compile_in_transition},
    {"weight", Type::kNumber, compile_weight},
    {"curve", Type::kNumber, compile_curve},
};

}  // namespace

std::optional<Type> compile_reference(std::string_view function, const Emitter& out) {
  if (function == "parameter") {
    const Index parameter = read_name_of("parameter", out.controller().parameters, out.scanner());
    out.emit(Op::kParameter, parameter);
    return type_of(out.controller().parameters[parameter]);
  }
  const auto* reference = std::ranges::find(kReferences, function, &Reference::name);
  if (reference == std::end(kReferences)) return std::nullopt;
  reference->compile(out);
  return reference->type;
}

std::vector<std::string> reference_names() {
  std::vector<std::string> names{"parameter"};
  for (const Reference& reference : kReferences) names.emplace_back(reference.name);
  return names;
}

}  // namespace footfall::rules
