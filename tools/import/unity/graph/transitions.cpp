#include "tools/import/unity/graph/transitions.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/limits.h"

namespace footfall::unity {
namespace {

/// The editor divides by a state's length to draw a transition, so an empty or frozen state leaves infinities
/// and NaNs behind in these fields.
double read_time(const Node& node, double lowest = 0.0) {
  const double time = node.number();
  return std::isnan(time) ? 0.0 : std::clamp(time, lowest, kMaxMagnitude);
}

/// Unity 4's exit time is a condition.
bool is_exit_time(const Node& condition) {
  return condition["m_ConditionMode"].integer() == 5;
}

std::optional<double> read_exit_time(const Asset& transition) {
  if (transition["m_HasExitTime"].flag()) return read_time(transition["m_ExitTime"]);
  for (const Node condition : transition["m_Conditions"]) {
    if (is_exit_time(condition)) return read_time(condition["m_ExitTime"]);
  }
  return std::nullopt;
}

Interruption read_interruption(const Asset& transition) {
  if (!transition["m_Atomic"].flag(true)) return Interruption::kCurrent;  // Unity 4's only choice.
  const std::int64_t source = transition["m_InterruptionSource"].integer();
  const bool known = source >= 0 && source <= static_cast<std::int64_t>(Interruption::kNextThenCurrent);
  return known ? static_cast<Interruption>(source) : Interruption::kNever;  // Unity numbers them as we do.
}

}  // namespace

std::vector<Transition> TransitionReader::transitions(std::span<const List> lists,
                                                      const std::string& subject) const {
  std::vector<Transition> transitions;
  for (const Asset& asset : enabled(lists, subject)) {
    std::optional<Route> route = read_route(asset, subject);
    if (!route) continue;
    const std::optional<double> exit_time = read_exit_time(asset);
    if (!exit_time && route->conditions.empty()) {
      project_.report().ignore(
          asset.place(), subject,
          describe(asset) + " has no exit time and no condition, so Unity ignores it too");
      continue;
    }
    transitions.push_back({
        .route = std::move(*route),
        .exit_time = exit_time,
        .duration = read_time(asset["m_TransitionDuration"]),
        .fixed_duration = asset["m_HasFixedDuration"].flag(),
        .offset = read_time(asset["m_TransitionOffset"], -kMaxMagnitude),
        .interruption = read_interruption(asset),
        .ordered = asset["m_OrderedInterruption"].flag(true),
        .to_self = asset["m_CanTransitionToSelf"].flag(true),
    });
  }
  return transitions;
}

std::vector<Route> TransitionReader::routes(const List& list, const std::string& subject) const {
  std::vector<Route> routes;
  for (const Asset& asset : enabled({&list, 1}, subject)) {
    if (std::optional<Route> route = read_route(asset, subject)) routes.push_back(std::move(*route));
  }
  return routes;
}

/// Applies mute, and then solo.
std::vector<Asset> TransitionReader::enabled(std::span<const List> lists, const std::string& subject) const {
  Report& report = project_.report();
  std::vector<Asset> assets;
  for (const List& list : lists) {
    for (const Node reference : list.references) {
      const auto [asset, missing] = look_up(project_, *list.file, reference);
      if (!missing.empty())
        report.missing(reference.place(), subject, "a transition is left out: " + missing);
      if (asset && asset["m_Mute"].flag()) {
        report.ignore(asset.place(), subject, describe(asset) + " is muted");
      } else if (asset) {
        assets.push_back(asset);
      }
    }
  }
  const auto is_solo = [](const Asset& asset) { return asset["m_Solo"].flag(); };
  if (std::ranges::none_of(assets, is_solo)) return assets;
  for (const Asset& asset : assets) {
    if (!is_solo(asset))
      report.ignore(asset.place(), subject, describe(asset) + " is off, as another is solo");
  }
  std::erase_if(assets, std::not_fn(is_solo));
  return assets;
}

std::optional<Route> TransitionReader::read_route(const Asset& transition, const std::string& subject) const {
  Route route{.kind = TargetKind::kExit};
  if (!transition["m_IsExit"].flag()) {
    const Asset destination = destination_of(transition);
    const auto position = positions_.find(destination.object);
    if (position == positions_.end()) {
      project_.report().warn(transition.place(), subject,
                             describe(transition) + " leads nowhere in this layer, and is left out");
      return std::nullopt;
    }
    const bool is_state = destination.object->class_id == ClassId::kAnimatorState;
    route = {.kind = is_state ? TargetKind::kState : TargetKind::kMachine, .target = position->second};
  }
  for (const Node item : transition["m_Conditions"]) {
    if (!is_exit_time(item)) route.conditions.push_back(parameters_.condition(item, subject));
  }
  return route;
}

Asset TransitionReader::destination_of(const Asset& transition) const {
  const Asset state = look_up(project_, *transition.file, transition["m_DstState"]).asset;
  return state ? state : look_up(project_, *transition.file, transition["m_DstStateMachine"]).asset;
}

std::string TransitionReader::describe(const Asset& transition) const {
  if (transition["m_IsExit"].flag()) return "the transition to Exit";
  const Asset destination = destination_of(transition);
  return destination ? fmt::format("the transition to '{}'", destination["m_Name"].name()) : "a transition";
}

}  // namespace footfall::unity
