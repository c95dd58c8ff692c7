#include <cmath>

#include <fmt/core.h>

#include "shared/asset/checker.h"
#include "shared/asset/limits.h"

namespace footfall::validation {
namespace {

void check_condition(const Controller& controller, const Condition& condition, const Checker& check) {
  check.enumerator(condition.comparison, Comparison::kNotEqual, "comparison");
  check.require(std::isfinite(condition.threshold), "a condition's threshold is not a finite number");
  if (condition.parameter == kNone) return;
  check.index(condition.parameter, controller.parameters.size(), "parameter");
  const Parameter& parameter = controller.parameters[condition.parameter];
  const bool is_flag = parameter.type == ParameterType::kBool || parameter.type == ParameterType::kTrigger;
  switch (condition.comparison) {
    case Comparison::kIsTrue:
    case Comparison::kIsFalse:
      if (!is_flag) check.fail(fmt::format("'{}' is a number; compare it with one", parameter.name));
      return;
    case Comparison::kGreater:
    case Comparison::kLess:
      if (is_flag) check.fail(fmt::format("'{}' is not a number; test it for true or false", parameter.name));
      return;
    case Comparison::kEquals:
    case Comparison::kNotEqual:
      if (parameter.type == ParameterType::kInt) return;
      check.fail(fmt::format("'{}' is not an int, and only ints are tested for equality", parameter.name));
  }
}

void check_route(const Controller& controller, const Layer& layer, const Route& route, const Checker& check) {
  check.enumerator(route.kind, TargetKind::kExit, "target kind");
  if (route.kind == TargetKind::kState) check.index(route.target, layer.states.size(), "target state");
  if (route.kind == TargetKind::kMachine) check.index(route.target, layer.machines.size(), "target machine");
  if (route.kind == TargetKind::kExit) check.require(route.target == kNone, "an exit cannot have a target");
  check.at_most(route.conditions.size(), kMaxListSize, "conditions");
  for (const Condition& condition : route.conditions) check_condition(controller, condition, check);
}

void check_routes(const Controller& controller, const Layer& layer, const std::vector<Route>& routes,
                  std::string_view kind, const Checker& machine) {
  machine.at_most(routes.size(), kMaxListSize, "transitions");
  for (std::size_t i = 0; i < routes.size(); ++i) {
    check_route(controller, layer, routes[i], machine.within(kind, i));
  }
}

void check_transitions(const Controller& controller, const Layer& layer,
                       const std::vector<Transition>& transitions, std::string_view kind,
                       const Checker& owner) {
  owner.at_most(transitions.size(), kMaxListSize, "transitions");
  for (std::size_t i = 0; i < transitions.size(); ++i) {
    const Transition& transition = transitions[i];
    const Checker check = owner.within(kind, i);
    check_route(controller, layer, transition.route, check);
    if (transition.exit_time) check.between(*transition.exit_time, 0, kMaxMagnitude, "the exit time");
    check.between(transition.duration, 0, kMaxMagnitude, "the duration");
    check.number(transition.offset, "the offset");
    check.enumerator(transition.interruption, Interruption::kNextThenCurrent, "interruption source");
  }
}

void check_behaviours(const std::vector<std::string>& names, const Checker& check) {
  for (const std::string& name : names) check.text(name, "a behaviour's name");
}

void check_state(const Controller& controller, const Layer& layer, const State& state, const Checker& check) {
  check.text(state.tag, "its tag");
  check_behaviours(state.behaviours, check);
  check.index(state.machine, layer.machines.size(), "machine");
  check.index_or_none(state.motion, controller.motions.size(), "motion");
  check.number(state.speed, "the speed");
  check.number(state.cycle_offset, "the cycle offset");
  check.numeric_parameter(controller, state.speed_parameter, "speed parameter");
  check.numeric_parameter(controller, state.time_parameter, "time parameter");
  check.numeric_parameter(controller, state.cycle_offset_parameter, "cycle offset parameter");
  if (state.mirror_parameter != kNone) {
    check.index(state.mirror_parameter, controller.parameters.size(), "mirror parameter");
    check.require(controller.parameters[state.mirror_parameter].type == ParameterType::kBool,
                  "the mirror parameter must be a bool");
  }
  check_transitions(controller, layer, state.transitions, "transition", check);
}

void check_machines(const Controller& controller, const Layer& layer, const Checker& whole) {
  std::vector<std::vector<std::string>> state_names(layer.machines.size());
  for (const State& state : layer.states) state_names[state.machine].push_back(state.name);
  for (std::size_t i = 0; i < layer.machines.size(); ++i) {
    const Machine& machine = layer.machines[i];
    const Checker named = whole.within("machine", machine.name);
    const Checker& check = i == 0 ? whole : named;
    check.require(i == 0 ? machine.parent == kNone : machine.parent < i,
                  "a machine's parent must come before it");
    if (i == 0 && !layer.states.empty())
      check.index(machine.default_state, layer.states.size(), "default state");
    check.index_or_none(machine.default_state, layer.states.size(), "default state");
    check.unique(std::move(state_names[i]), "states");
    check_routes(controller, layer, machine.entries, "entry transition", check);
    check_routes(controller, layer, machine.exits, "exit transition", check);
  }
}

void check_sync(const Controller& controller, const Layer& layer, const LayerSync& sync,
                const Checker& check) {
  check.require(layer.machines.empty() && layer.states.empty() && layer.any_state.empty(),
                "a synced layer cannot have states or transitions of its own");
  check.index(sync.source, controller.layers.size(), "source layer");
  const Layer& source = controller.layers[sync.source];
  check.require(!source.sync, "its source layer is synced too; name the layer that has the states");
  check.require(sync.motions.size() == source.states.size(),
                "it needs one motion for each state of its source layer");
  for (const Index motion : sync.motions) check.index_or_none(motion, controller.motions.size(), "motion");
  check.require(sync.behaviours.empty() || sync.behaviours.size() == source.states.size(),
                "it needs one list of behaviours for each state of its source layer, or none");
  for (const std::vector<std::string>& names : sync.behaviours) check_behaviours(names, check);
}

void check_layer(const Character& character, const Layer& layer, const Checker& check) {
  const Controller& controller = character.controller;
  check.enumerator(layer.blend, LayerBlend::kAdditive, "blend mode");
  check.number(layer.weight, "the weight");
  if (layer.mask) check.rising(layer.mask->joints, character.skeleton.size(), "mask joint");
  if (layer.sync) check_sync(controller, layer, *layer.sync, check);
  check.at_most(layer.states.size(), kMaxStates, "states");
  check.at_most(layer.machines.size(), kMaxStates, "machines");
  for (const State& state : layer.states)
    check_state(controller, layer, state, check.within("state", state.name));
  check_machines(controller, layer, check);
  check_transitions(controller, layer, layer.any_state, "Any State transition", check);
  check_routing(layer, check);
}

}  // namespace

void check_layers(const Character& character) {
  for (const Layer& layer : character.controller.layers) {
    check_layer(character, layer, Checker("").within("layer", layer.name));
  }
}

}  // namespace footfall::validation
