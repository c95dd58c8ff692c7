#include "tools/import/rules/references.h"

#include <algorithm>

#include <fmt/core.h>

namespace footfall::rules {
namespace {

constexpr double kLongestPressBuffer = 3600.0;  // Seconds.
constexpr double kRoundingOfAges = 1e-9;  // Six ticks at 30 Hz count as 0.2 s, however their sum rounds.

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

/// Reads the name of a button or an axis, and adds it to `names` unless the file has declared them all.
Index read_input_name(std::string_view kind, std::vector<std::string>& names, bool are_declared,
                      std::size_t limit, Scanner& scanner) {
  const Name name = scanner.bracketed_name();
  if (name.text.empty()) scanner.fail(name.offset, fmt::format("the {} needs a name", kind));
  if (are_declared && std::ranges::count(names, name.text) == 0) {
    scanner.fail(name.offset, unknown_name(kind, name.text, names));
  }
  const Index index = intern(names, name.text);
  if (index >= limit) {
    scanner.fail(name.offset, fmt::format("'{}' passes the limit of {} {} names", name.text, limit, kind));
  }
  return index;
}

Index read_button(const Emitter& out) {
  Compilation& program = out.program();
  return read_input_name("button", program.controls.buttons, program.are_buttons_declared, kMaxButtons,
                         out.scanner());
}

template <Op op>
void compile_button(const Emitter& out) {
  out.emit(op, read_button(out));
}

void compile_axis(const Emitter& out) {
  Compilation& program = out.program();
  out.emit(Op::kAxis, read_input_name("axis", program.controls.axes, program.are_axes_declared, kMaxAxes,
                                      out.scanner()));
}

/// The variable with the seconds since `button` was pressed: huge if it never was, or the press is used up.
Index press_age(Index button, const Emitter& out) {
  std::optional<Index>& age = out.program().press_ages[button];
  if (age) return *age;
  age = out.add_hidden_variable(kMaxRuleMagnitude);
  // age: pressed(button) ? 0 : age + dt
  const std::size_t start = out.code().size();
  out.emit(Op::kPressed, button);
  out.emit_constant(0.0);
  out.emit(Op::kVariable, *age);
  out.emit(Op::kTickSeconds);
  out.emit(Op::kAdd);
  out.emit(Op::kSelect);
  out.emit(Op::kSetVariable, *age);
  out.hoist(start);
  return *age;
}

void compile_pressed(const Emitter& out) {
  Scanner& in = out.scanner();
  const Index button = read_button(out);
  if (!in.accept(",")) return out.emit(Op::kPressed, button);

  const std::size_t at = in.offset();
  const std::optional<double> seconds = in.number();
  if (!seconds || *seconds > kLongestPressBuffer) {
    in.fail(at,
            fmt::format("a press is buffered for a plain number of seconds, up to {}", kLongestPressBuffer));
  }
  const Index age = press_age(button, out);
  const double oldest = *seconds + kRoundingOfAges;
  out.emit(Op::kVariable, age);
  out.emit_constant(oldest);
  out.emit(Op::kLessOrEqual);
  out.program().press_uses.push_back({Op::kUsePress, age, oldest});
}

void compile_event(const Emitter& out) {
  const Name name = out.scanner().bracketed_name();
  const std::vector<Clip>& clips = out.program().character.clips;
  std::vector<ClipEventId> events;
  std::vector<std::string> known;
  for (std::size_t clip = 0; clip < clips.size(); ++clip) {
    for (std::size_t event = 0; event < clips[clip].events.size(); ++event) {
      const std::string& its_name = clips[clip].events[event].name;
      intern(known, its_name);
      if (its_name == name.text) events.push_back({static_cast<Index>(clip), static_cast<Index>(event)});
    }
  }
  if (events.empty()) out.scanner().fail(name.offset, unknown_name("event", name.text, known));

  std::vector<EventFlag>& flags = out.program().controls.event_flags;
  auto flag = std::ranges::find(flags, events, &EventFlag::events);
  if (flag == flags.end()) flag = flags.insert(flag, {out.add_hidden_variable(), events});
  out.emit(Op::kVariable, flag->variable);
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

void compile_time(const Emitter& out) {
  emit_for_state(Op::kStateTime, find_one_state(out.scanner().bracketed_name(), out), out);
}

void compile_phase(const Emitter& out) {
  emit_phase(find_one_state(out.scanner().bracketed_name(), out), out);
}

/// Empty brackets mean the first layer.
template <Op op>
void compile_layer(const Emitter& out) {
  out.emit(op, out.scanner().sees(")") ? Index{0} : read_layer(out));
}

void compile_layer_phase(const Emitter& out) {
  compile_layer<Op::kLayerTime>(out);
  out.emit_constant(1.0);
  out.emit(Op::kModulo);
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
    {"pressed", Type::kBool, compile_pressed},
    {"released", Type::kBool, compile_button<Op::kReleased>},
    {"axis", Type::kNumber, compile_axis},
    {"state", Type::kBool, compile_state<Op::kPlaying>},
    {"entering", Type::kBool, compile_state<Op::kEntering>},
    {"tag", Type::kBool, compile_tag},
    {"time", Type::kNumber, compile_time},
    {"phase", Type::kNumber, compile_phase},
    {"in_transition", Type::kBool, compile_layer<Op::kInTransition>},
    {"layer_time", Type::kNumber, compile_layer<Op::kLayerTime>},
    {"layer_phase", Type::kNumber, compile_layer_phase},
    {"event", Type::kBool, compile_event},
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

StateRef find_one_state(const Name& name, const Emitter& out) {
  const std::vector<StateRef> states = states_named(name, out);
  if (states.size() > 1) {
    out.scanner().fail(
        name.offset,
        fmt::format("several states are named '{}'; write a path, such as '{}' or '{}'", name.text,
                    path_of(out.controller(), states[0]), path_of(out.controller(), states[1])));
  }
  return states.front();
}

void emit_for_state(Op op, StateRef state, const Emitter& out) {
  emit_for_states(op, {state}, out);
}

void emit_phase(StateRef state, const Emitter& out) {
  emit_for_state(Op::kStateTime, state, out);
  const bool wraps =
      loops(out.program().character, out.controller().layers[state.layer].states[state.state].motion);
  if (!wraps) out.emit_constant(0.0);
  out.emit_constant(1.0);
  out.emit(wraps ? Op::kModulo : Op::kClamp);
}

std::vector<std::string> reference_names() {
  std::vector<std::string> names{"parameter"};
  for (const Reference& reference : kReferences) names.emplace_back(reference.name);
  return names;
}

}  // namespace footfall::rules
