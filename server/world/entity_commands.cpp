#include "server/world/entity_commands.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "server/world/limits.h"
#include "shared/animator/bounds.h"
#include "shared/asset/checker.h"
#include "shared/asset/find_states.h"
#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"
#include "shared/motion/rule_senses.h"

namespace footfall {
namespace {

const validation::Checker kCheck{""};

[[noreturn]] void fail_unknown(std::string_view kind, std::string_view name, std::vector<std::string> known) {
  check_label(name, fmt::format("the {}'s name", kind));
  std::erase(known, std::string());
  throw Error(unknown_name(kind, name, known));
}

template <typename List>
Index named(const List& items, std::string_view kind, std::string_view name) {
  const Index index = name.empty() ? kNone : index_by_name(items, name);
  if (index == kNone) fail_unknown(kind, name, names_of(items));
  return index;
}

std::size_t place_in(const std::vector<std::string>& names, std::string_view kind, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) fail_unknown(kind, name, names);
  return static_cast<std::size_t>(found - names.begin());
}

void check_within(const glm::dvec3& vector, double limit, std::string_view what) {
  for (int axis = 0; axis < 3; ++axis) kCheck.between(vector[axis], -limit, limit, what);
}

void check_weight(double weight, std::string_view what) {
  kCheck.between(weight, 0.0, 1.0, what);
}

void check_time(double time, std::string_view what) {
  kCheck.between(time, -anim::kMaxTime, anim::kMaxTime, what);
}

/// The animator normalises it.
void check_rotation(const glm::quat& rotation) {
  kCheck.require(std::isnormal(glm::length(glm::dquat(rotation))),
                 "the rotation must be finite, and not zero");
}

void check_flag(double value, std::string_view name) {
  if (value != 0.0 && value != 1.0) throw Error(fmt::format("'{}' takes 0 or 1, and not {:g}", name, value));
}

/// Applies each kind of command to one entity's state.
struct Steerer {
  const Character& character;
  const Animator& animator;
  EntityState& state;

  [[nodiscard]] StateId state_named(const std::string& name, const std::string& layer_name) const {
    const Controller& controller = character.controller;
    Index layer = layer_name.empty() ? kAnyLayer : named(controller.layers, "layer", layer_name);
    if (layer != kAnyLayer && controller.layers[layer].sync) layer = controller.layers[layer].sync->source;
    if (const StateId id = animator.find_state(name, layer)) return id;

    check_label(name, "the state's name");
    const std::vector<StateRef> found = find_states(controller, name);
    for (const StateRef& each : found) {
      if (layer == kAnyLayer || layer == each.layer) return {each.layer, each.state};
    }
    if (found.empty()) throw Error(unknown_state(controller, name));
    throw Error(fmt::format("layer '{}' has no state '{}'; there is {}", layer_name, name,
                            path_of(controller, found.front())));
  }

  void operator()(const command::Teleport& order) const {
    const Root place{order.position, order.yaw.value_or(state.root().yaw)};
    check_place(place);
    state.teleport(place);
  }

  void operator()(const command::SetParameter& order) const {
    const Index index = named(character.controller.parameters, "parameter", order.name);
    if (std::ranges::count(character.curves, index, &Curve::parameter) > 0) {
      throw Error(fmt::format("parameter '{}' cannot be set: the curve of that name drives it", order.name));
    }
    const ParameterType type = character.controller.parameters[index].type;
    if (type == ParameterType::kFloat) {
      constexpr double kLargest = std::numeric_limits<float>::max();
      kCheck.between(order.value, -kLargest, kLargest, "the value");
    } else if (type == ParameterType::kInt) {
      kCheck.between(order.value, INT32_MIN, INT32_MAX, "the value");
      if (order.value != std::trunc(order.value)) {
        throw Error(fmt::format("'{}' takes a whole number, and not {}", order.name, order.value));
      }
    } else {
      check_flag(order.value, order.name);
    }
    animator.set_parameter(state.animator(), index, order.value);
  }

  void operator()(const command::SetVariable& order) const {
    const Index index = named(character.controls.variables, "variable", order.name);
    const RuleType type = character.controls.variables[index].type;
    const auto* number = std::get_if<double>(&order.value);
    const auto* vector = std::get_if<glm::dvec2>(&order.value);
    const auto* place = std::get_if<Root>(&order.value);
    const bool has_two = index + 1U < character.controls.variables.size();

    if (type == RuleType::kPlace && place != nullptr && has_two) {
      check_place(*place);
      const rules::PlaceValue value = rules::place_of(place->position, wrap_angle(place->yaw));
      state.set_variable(index, value.ground);
      state.set_variable(static_cast<Index>(index + 1), value.rest);
    } else if (type == RuleType::kVector && vector != nullptr) {
      check_within({*vector, 0.0}, kMaxRuleMagnitude, "the value");
      state.set_variable(index, *vector);
    } else if (type <= RuleType::kBool && number != nullptr) {
      if (type == RuleType::kBool) check_flag(*number, order.name);
      kCheck.between(*number, -kMaxRuleMagnitude, kMaxRuleMagnitude, "the value");
      state.set_variable(index, {*number, 0.0});
    } else {
      constexpr std::string_view kTypes[] = {"number", "bool", "vector", "place"};
      throw Error(
          fmt::format("variable '{}' takes a {}", order.name, kTypes[static_cast<std::size_t>(type)]));
    }
  }

  void operator()(const command::SetLayerWeight& order) const {
    const Index layer = named(character.controller.layers, "layer", order.layer);
    if (layer == 0) throw Error(fmt::format("'{}' is the first layer, which always weighs 1", order.layer));
    check_weight(order.weight, "the weight");
    animator.set_layer_weight(state.animator(), layer, order.weight);
  }

  void operator()(const command::SetSpeed& order) const {
    kCheck.between(order.speed, 0.0, anim::kMaxFactor, "the speed");
    animator.set_speed(state.animator(), order.speed);
  }

  void operator()(const command::SetGoal& order) const {
    const Index chain = named(character.ik_chains, "IK chain", order.chain);
    Goal goal = order.goal;
    kCheck.enumerator(goal.space, GoalSpace::kJoint, "goal space");
    const bool on_joint = goal.space == GoalSpace::kJoint;
    kCheck.require(on_joint != order.joint.empty(),
                   "a goal names a joint if it is in a joint's space, and only then");
    goal.joint = on_joint ? named(character.skeleton, "joint", order.joint) : kNone;
    check_within(goal.position, kWorldExtent, "the position");
    check_within(goal.hint, kWorldExtent, "the hint");
    check_rotation(goal.rotation);
    check_weight(goal.position_weight, "the position weight");
    check_weight(goal.rotation_weight, "the rotation weight");
    check_weight(goal.hint_weight, "the hint weight");
    animator.set_goal(state.animator(), chain, goal);
  }

  void operator()(const command::ClearGoal& order) const {
    animator.clear_goal(state.animator(), named(character.ik_chains, "IK chain", order.chain));
  }

  void operator()(const command::SetOverride& order) const {
    const Index index =
        order.name.empty() ? kNone : named(character.controller.overrides, "override", order.name);
    animator.set_clip_override(state.animator(), index);
  }

  void operator()(const command::Play& order) const {
    const StateId id = state_named(order.state, order.layer);
    check_time(order.time.value_or(0.0), "the time");
    kCheck.enumerator(order.unit, TimeUnit::kSeconds, "time unit");
    animator.play(state.animator(), id, order.time, order.unit);
  }

  void operator()(const command::CrossFade& order) const {
    const StateId id = state_named(order.state, order.layer);
    kCheck.between(order.fade.duration, 0.0, anim::kMaxTime, "the duration");
    check_time(order.fade.offset, "the offset");
    check_weight(order.fade.progress, "the progress");
    kCheck.enumerator(order.fade.unit, TimeUnit::kSeconds, "time unit");
    animator.cross_fade(state.animator(), id, order.fade);
  }

  void operator()(const command::MatchTarget& order) const {
    MatchTarget target = order.target;
    target.joint = order.joint.empty() ? kNone : named(character.skeleton, "joint", order.joint);
    check_within(target.position, kWorldExtent, "the position");
    check_rotation(target.rotation);
    for (int axis = 0; axis < 3; ++axis) check_weight(target.position_weight[axis], "the position weight");
    check_weight(target.rotation_weight, "the rotation weight");
    check_time(target.start, "the start");
    kCheck.between(target.end, target.start, anim::kMaxTime, "the end");
    if (animator.match_target(state.animator(), target)) return;

    const bool is_changing = animator.layer(state.animator(), 0).next != kNone;
    throw Refusal(StatusCode::kFailedPrecondition, animator.is_matching(state.animator())
                                                       ? "another match is running"
                                                   : is_changing ? "no match can start during a transition"
                                                                 : "the entity has no root motion to steer");
  }

  void operator()(const command::AddImpulse& order) const {
    check_within(order.velocity, kMaxSpeed, "the velocity");
    state.add_impulse(order.velocity);
  }
};

}  // namespace

bool changes_state(const Command& any) {
  return std::visit([]<typename Order>(const Order&) { return std::is_invocable_v<Steerer, Order>; }, any);
}

void steer(const Command& any, const Archetype& archetype, EntityState& state) {
  const Steerer steerer{archetype.character(), archetype.animator(), state};
  std::visit(
      [&]<typename Order>(const Order& order) {
        if constexpr (std::is_invocable_v<Steerer, Order>) steerer(order);
      },
      any);
}

HeldInput held_input(const command::SetInput& order, const Controls& controls) {
  const auto bits = [&](const std::vector<std::string>& buttons) {
    std::uint32_t all = 0;
    for (const std::string& name : buttons) all |= 1U << place_in(controls.buttons, "button", name);
    return all;
  };
  Input input{.move = order.move, .look = order.look, .buttons = bits(order.held), .pitch = order.pitch};
  for (const auto& [name, value] : order.axes) input.axes[place_in(controls.axes, "axis", name)] = value;
  kCheck.require(is_finite(input), "the input holds a NaN or an infinity");
  return {clamped(input), bits(order.pressed)};
}

Index checked_hitbox(const command::ReportHit& report, const Character& victim) {
  check_within(report.point, 2.0 * kWorldExtent, "the point");
  check_label(report.cause, "the cause");
  return named(victim.hitboxes, "hitbox", report.hitbox);
}

void check_place(const Root& place) {
  check_within(place.position, kWorldExtent, "the position");
  kCheck.number(place.yaw, "the yaw");
}

void check_label(std::string_view text, std::string_view what) {
  if (text.size() > kMaxNameBytes) throw Error(fmt::format("{} is over {} bytes long", what, kMaxNameBytes));
  kCheck.text(text, what);
}

}  // namespace footfall
