#include "tools/simulate/commands.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "shared/asset/find_states.h"
#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"

namespace footfall::simulation {
namespace {

template <typename List>
Index index_in(const List& items, std::string_view kind, std::string_view name, const Value& value) {
  return static_cast<Index>(value.choose(kind, name, names_of(items)));
}

const Controller& controller_of(const Archetype& archetype) {
  return archetype.character().controller;
}

/// A CRC-32 in decimal, signed as Unity shows it, or not.
std::optional<NameHash> parse_hash(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool fits = std::in_range<NameHash>(number) || std::in_range<std::uint32_t>(number);
  if (error != std::errc() || end != text.data() + text.size() || !fits) return std::nullopt;
  return static_cast<NameHash>(number);
}

/// By name, or by the hash of its name.
Index find_parameter(std::string_view name, const Value& value, const Archetype& archetype) {
  Index parameter = archetype.animator().find_parameter(name);
  if (const std::optional<NameHash> hash = parse_hash(name); hash && parameter == kNone) {
    parameter = archetype.animator().find_parameter(*hash);
  }
  return parameter != kNone ? parameter
                            : index_in(controller_of(archetype).parameters, "parameter", name, value);
}

Index read_joint(const Value& owner, const Archetype& archetype) {
  const std::optional<Value> joint = owner.find("joint");
  return joint ? index_in(archetype.character().skeleton, "joint", joint->text(), *joint) : kNone;
}

glm::dvec3 read_point(const Value& value) {
  const std::vector<double> numbers = value.numbers(3, -kWorldExtent, kWorldExtent);
  return {numbers[0], numbers[1], numbers[2]};
}

double read_degrees(const Value& owner, std::string_view key) {
  return std::remainder(owner.number_or(key, 0.0), 360.0);
}

float read_weight(const Value& owner, std::string_view key, bool is_full_by_default) {
  return static_cast<float>(owner.number_or(key, is_full_by_default ? 1.0 : 0.0, 0.0, 1.0));
}

TimeUnit read_unit(const Value& owner) {
  const std::optional<Value> unit = owner.find("unit");
  return static_cast<TimeUnit>(unit ? unit->choose("unit", unit->text(), {"normalised", "seconds"}) : 0);
}

/// The first that has the name, as in Unity, or else the hash.
StateId read_state(const Value& name, const Archetype& archetype) {
  constexpr double kHashes = 0x1p32;
  const std::string text =
      name.is_number() ? std::to_string(static_cast<std::int64_t>(name.whole_number(-kHashes, kHashes)))
                       : name.text();
  const std::vector<StateRef> states = find_states(controller_of(archetype), text);
  if (!states.empty()) return {states.front().layer, states.front().state};
  const std::optional<NameHash> hash = parse_hash(text);
  const StateId id = hash ? archetype.animator().find_state(*hash) : StateId{};
  if (id.state == kNone) name.fail(unknown_state(controller_of(archetype), text));
  return id;
}

/// One command for each member of an object.
template <Command (*read_member)(const std::string&, const Value&, const Archetype&)>
Command read_each(const Value& value, const Archetype& archetype) {
  std::vector<Command> commands;
  for (const auto& [key, member] : value.members()) commands.push_back(read_member(key, member, archetype));
  return [commands](Session& session) {
    for (const Command& command : commands) command(session);
  };
}

double read_parameter_value(ParameterType type, const Value& value) {
  using IntLimits = std::numeric_limits<std::int32_t>;
  if (type == ParameterType::kFloat) return value.number();
  if (type == ParameterType::kInt) return value.whole_number(IntLimits::min(), IntLimits::max());
  return value.is_number() ? value.whole_number(0, 1) : static_cast<double>(value.boolean());
}

Command read_set(const std::string& name, const Value& value, const Archetype& archetype) {
  const Index parameter = find_parameter(name, value, archetype);
  const double number = read_parameter_value(controller_of(archetype).parameters[parameter].type, value);
  return [=](Session& session) {
    session.damped.erase(parameter);
    session.animator.set_parameter(session.state.animator(), parameter, number);
  };
}

Command read_damp(const std::string& name, const Value& value, const Archetype& archetype) {
  const Index parameter = find_parameter(name, value, archetype);
  if (controller_of(archetype).parameters[parameter].type != ParameterType::kFloat) {
    value.fail("only a float parameter can be damped");
  }
  value.allow({"target", "seconds"});
  const Damping damping{value.at("target").number(), value.at("seconds").number(0.0)};
  return [=](Session& session) { session.damped[parameter] = damping; };
}

Command read_input(const Value& value, const Archetype& archetype) {
  value.allow({"move", "look", "pitch", "buttons", "axes", "target"});
  const Controls& controls = archetype.character().controls;
  Input input{.look = static_cast<float>(read_degrees(value, "look")),
              .pitch = static_cast<float>(value.number_or("pitch", 0.0))};
  if (const std::optional<Value> move = value.find("move")) {
    const std::vector<double> stick = move->numbers(2);
    input.move = glm::dvec2(stick[0], stick[1]);
  }
  if (const std::optional<Value> buttons = value.find("buttons")) {
    for (const Value& button : buttons->items()) {
      input.buttons |= 1u << button.choose("button", button.text(), controls.buttons);
    }
  }
  if (const std::optional<Value> axes = value.find("axes")) {
    for (const auto& [name, axis] : axes->members()) {
      input.axes[axis.choose("axis", name, controls.axes)] = static_cast<float>(axis.number());
    }
  }
  std::optional<glm::dvec3> target;
  if (const std::optional<Value> given = value.find("target"); given && !given->is_null()) {
    target = read_point(*given);
  }
  return [input = clamped(input), target](Session& session) {
    session.input = input;
    session.surroundings.target = target;
  };
}

Command read_play(const Value& value, const Archetype& archetype) {
  std::optional<double> time;
  TimeUnit unit = TimeUnit::kNormalised;
  const bool is_bare = value.is_text() || value.is_number();
  if (!is_bare) {
    value.allow({"state", "time", "unit"});
    if (const std::optional<Value> given = value.find("time")) time = given->number();
    unit = read_unit(value);
  }
  const StateId id = read_state(is_bare ? value : value.at("state"), archetype);
  return [=](Session& session) { session.animator.play(session.state.animator(), id, time, unit); };
}

Command read_cross_fade(const Value& value, const Archetype& archetype) {
  value.allow({"state", "duration", "offset", "progress", "unit"});
  const StateId id = read_state(value.at("state"), archetype);
  const CrossFade fade{.duration = value.at("duration").number(0.0),
                       .offset = value.number_or("offset", 0.0),
                       .progress = value.number_or("progress", 0.0, 0.0, 1.0),
                       .unit = read_unit(value)};
  return [=](Session& session) { session.animator.cross_fade(session.state.animator(), id, fade); };
}

Command read_match_target(const Value& value, const Archetype& archetype) {
  if (value.is_null())
    return [](Session& session) { session.animator.cancel_match(session.state.animator()); };
  value.allow({"position", "yaw", "joint", "position_weight", "rotation_weight", "start", "end",
               "complete_if_interrupted"});
  MatchTarget target{.position = read_point(value.at("position")),
                     .rotation = yaw_rotation(to_radians(read_degrees(value, "yaw"))),
                     .joint = read_joint(value, archetype),
                     .rotation_weight = read_weight(value, "rotation_weight", value.find("yaw").has_value()),
                     .start = value.number_or("start", 0.0),
                     .end = value.number_or("end", 1.0)};
  if (target.end < target.start) value.fail("'end' comes before 'start'");
  if (const std::optional<Value> weight = value.find("position_weight")) {
    const std::vector<double> axes = weight->numbers(3, 0.0, 1.0);
    target.position_weight = glm::dvec3(axes[0], axes[1], axes[2]);
  }
  if (const std::optional<Value> complete = value.find("complete_if_interrupted")) {
    target.complete_if_interrupted = complete->boolean();
  }
  const std::string dropped =
      value.placed("dropped: another is running, the first layer is in a transition, or root motion is off");
  return [=](Session& session) {
    if (!session.animator.match_target(session.state.animator(), target)) session.warn(dropped);
  };
}

Command read_goal(const std::string& name, const Value& value, const Archetype& archetype) {
  const Index chain = index_in(archetype.character().ik_chains, "IK chain", name, value);
  if (value.is_null())
    return [=](Session& session) { session.animator.clear_goal(session.state.animator(), chain); };
  value.allow({"position", "rotation", "hint", "space", "joint", "position_weight", "rotation_weight",
               "hint_weight"});
  const std::optional<Value> rotation = value.find("rotation");
  const std::optional<Value> hint = value.find("hint");
  Goal goal{.joint = read_joint(value, archetype),
            .position = read_point(value.at("position")),
            .hint = hint ? read_point(*hint) : glm::dvec3(0.0),
            .position_weight = read_weight(value, "position_weight", true),
            .rotation_weight = read_weight(value, "rotation_weight", rotation.has_value()),
            .hint_weight = read_weight(value, "hint_weight", hint.has_value())};
  if (rotation) {
    const std::vector<double> xyzw = rotation->numbers(4, -1.0, 1.0);
    goal.rotation = glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
  }
  if (goal.joint != kNone) goal.space = GoalSpace::kJoint;
  if (const std::optional<Value> space = value.find("space")) {
    if (goal.joint != kNone) value.fail("give 'space' or 'joint', not both");
    goal.space = static_cast<GoalSpace>(space->choose("space", space->text(), {"world", "model"}));
  }
  return [=](Session& session) { session.animator.set_goal(session.state.animator(), chain, goal); };
}

Command read_layer_weight(const std::string& name, const Value& value, const Archetype& archetype) {
  const Index layer = index_in(controller_of(archetype).layers, "layer", name, value);
  if (layer == 0) value.fail("the first layer always weighs 1");
  return [layer, weight = value.number(0.0, 1.0)](Session& session) {
    session.animator.set_layer_weight(session.state.animator(), layer, weight);
  };
}

Command read_override(const Value& value, const Archetype& archetype) {
  const Index table =
      value.is_null() ? kNone : index_in(controller_of(archetype).overrides, "override", value.text(), value);
  return [=](Session& session) { session.animator.set_clip_override(session.state.animator(), table); };
}

Command read_speed(const Value& value, const Archetype&) {
  return [speed = value.number(0.0)](Session& session) {
    session.animator.set_speed(session.state.animator(), speed);
  };
}

Command read_scale(const Value& value, const Archetype&) {
  const double scale = value.number();
  if (scale <= 0.0) value.fail("a scale must be above 0");
  return [=](Session& session) { session.animator.set_scale(session.state.animator(), scale); };
}

Command read_root_motion(const Value& value, const Archetype&) {
  const auto mode =
      static_cast<RootMotionMode>(value.choose("mode", value.text(), {"apply", "report", "off"}));
  return [=](Session& session) { session.animator.set_root_motion(session.state.animator(), mode); };
}

Command read_teleport(const Value& value, const Archetype&) {
  value.allow({"position", "yaw"});
  const Root root{read_point(value.at("position")), to_radians(read_degrees(value, "yaw"))};
  return [=](Session& session) { session.state.teleport(root); };
}

struct Reader {
  std::string_view name;
  Command (*read)(const Value&, const Archetype&);
};

constexpr Reader kReaders[] = {
    {"set", read_each<read_set>},    {"input", read_input},
    {"damp", read_each<read_damp>},  {"play", read_play},
    {"cross_fade", read_cross_fade}, {"match_target", read_match_target},
    {"goals", read_each<read_goal>}, {"weights", read_each<read_layer_weight>},
    {"override", read_override},     {"speed", read_speed},
    {"scale", read_scale},           {"root_motion", read_root_motion},
    {"teleport", read_teleport},
};

}  // namespace

std::vector<std::string> command_names() {
  std::vector<std::string> names;
  for (const Reader& reader : kReaders) names.emplace_back(reader.name);
  return names;
}

Command read_command(std::string_view name, const Value& value, const Archetype& archetype) {
  return std::ranges::find(kReaders, name, &Reader::name)->read(value, archetype);
}

}  // namespace footfall::simulation
