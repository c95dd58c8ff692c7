#include "tools/import/starter/locomotion.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include "tools/import/bake/measure.h"
#include "tools/import/starter/wording.h"

namespace footfall::starter {
namespace {

constexpr double kLeastMovement = 0.15;  // Metres or radians a second; less is sway.
constexpr double kLeastCorrelation =
    0.6;                             // Hand-placed children lie near their clips' velocities, not on them.
constexpr double kLeastStep = 0.11;  // Of the axis's range: a child nearer to 0 stands for idling.

/// How fast a motion goes in the sense of each Drive.
using Rates = std::array<double, 4>;

/// A tree counts as the mean of its children. Clips that play once are not locomotion.
std::vector<Rates> rates_of_motions(const Character& character) {
  std::vector<Rates> rates;
  for (const Motion& motion : character.controller.motions) {
    Rates sum{};
    if (motion.clip != kNone && character.clips[motion.clip].loop) {
      const Travel travel = measure_travel(character.clips[motion.clip]);
      sum = {travel.speed, travel.velocity.z, -travel.velocity.x, -travel.turn_rate};
    }
    for (const BlendChild& child : motion.children) {
      for (std::size_t i = 0; i < sum.size() && child.motion != kNone; ++i) {
        sum[i] += rates[child.motion][i] / static_cast<double>(motion.children.size());
      }
    }
    rates.push_back(sum);
  }
  return rates;
}

/// Pearson's; 0 if the rates hardly differ.
double correlation(const std::vector<double>& positions, const std::vector<double>& rates) {
  const auto count = static_cast<double>(positions.size());
  const auto covariance = [&](const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / count -
           std::reduce(a.begin(), a.end()) * std::reduce(b.begin(), b.end()) / (count * count);
  };
  const double spreads = covariance(positions, positions) * covariance(rates, rates);
  if (covariance(rates, rates) < kLeastMovement * kLeastMovement || spreads <= 0.0) return 0.0;
  return covariance(positions, rates) / std::sqrt(spreads);
}

std::optional<Drive> drive_by_name(std::string_view name, bool is_signed) {
  if (mentions(name, {"look", "aim", "pitch", "jump", "fall", "air", "mouse", "gesture"}))
    return std::nullopt;
  if (mentions(name, {"turn", "angular", "direction", "rotat"})) return Drive::kTurnRight;
  if (mentions(name, {"x", "horizontal", "strafe", "side", "lateral", "right"})) return Drive::kRight;
  if (mentions(name, {"y", "z", "vertical", "forward"})) return is_signed ? Drive::kForward : Drive::kSpeed;
  if (mentions(name, {"speed", "velocity", "mov", "blend", "magnitude", "locomotion", "walk", "run"})) {
    return Drive::kSpeed;
  }
  return std::nullopt;
}

std::optional<DrivenAxis> read_axis(const Character& character, const Motion& tree, int axis,
                                    const std::vector<Rates>& rates) {
  DrivenAxis result{.parameter = axis == 0 ? tree.x_parameter : tree.y_parameter, .run = 0.0};
  if (result.parameter == kNone) return std::nullopt;
  std::vector<double> positions;
  for (const BlendChild& child : tree.children) {
    positions.push_back(child.position[axis]);
    result.run = std::max(result.run, std::abs(positions.back()));
  }
  if (result.run == 0.0) return std::nullopt;
  result.walk = result.run;
  for (const double position : positions) {
    if (std::abs(position) > kLeastStep * result.run) result.walk = std::min(result.walk, std::abs(position));
  }

  double best = 0.0;
  for (const Drive drive : {Drive::kSpeed, Drive::kForward, Drive::kRight, Drive::kTurnRight}) {
    std::vector<double> along;
    for (const BlendChild& child : tree.children) {
      const double rate = child.motion != kNone ? rates[child.motion][static_cast<std::size_t>(drive)] : 0.0;
      const bool is_sideways = drive == Drive::kRight || drive == Drive::kTurnRight;
      along.push_back(rate * (drive == Drive::kSpeed ? std::abs(child.time_scale) : child.time_scale) *
                      (child.mirror && is_sideways ? -1.0 : 1.0));
    }
    const double fit = correlation(positions, along);
    if (std::abs(fit) <= std::abs(best) || (drive == Drive::kSpeed && fit < 0.0)) continue;
    best = fit;
    result.drive = drive;
    result.sign = fit < 0.0 ? -1.0 : 1.0;
  }
  if (std::abs(best) >= kLeastCorrelation) return result;

  const std::optional<Drive> named = drive_by_name(character.controller.parameters[result.parameter].name,
                                                   std::ranges::min(positions) < 0.0);
  if (!named) return std::nullopt;
  result.drive = *named;
  result.sign = 1.0;
  return result;
}

/// Those that the layer plays, each once, with the default state's first.
std::vector<Index> motions_of(const Controller& controller, const Layer& layer) {
  std::vector<Index> motions;
  std::vector<bool> listed(controller.motions.size());
  const auto add = [&](Index motion) {
    if (motion == kNone || listed[motion]) return;
    listed[motion] = true;
    motions.push_back(motion);
  };
  if (!layer.states.empty()) add(layer.states[layer.machines.front().default_state].motion);
  for (const State& state : layer.states) add(state.motion);
  for (std::size_t next = 0; next < motions.size();) {
    for (const BlendChild& child : controller.motions[motions[next++]].children) add(child.motion);
  }
  return motions;
}

}  // namespace

bool Locomotion::has(Drive drive) const {
  return std::ranges::count(axes, drive, &DrivenAxis::drive) > 0;
}

Locomotion find_locomotion(const Character& character) {
  const Controller& controller = character.controller;
  const std::vector<Rates> rates = rates_of_motions(character);
  Locomotion locomotion;
  for (const Index motion : motions_of(controller, controller.graph_of(0))) {
    locomotion.in_place = locomotion.in_place && rates[motion].front() < kLeastMovement;
    for (const int axis : {0, 1}) {
      const std::optional<DrivenAxis> found = read_axis(character, controller.motions[motion], axis, rates);
      if (!found || std::ranges::count(locomotion.axes, found->parameter, &DrivenAxis::parameter) > 0)
        continue;
      // Beside a walk, a tree that only goes sideways is a shimmy or a dodge, and no sign of strafing.
      const bool only_sideways =
          found->drive == Drive::kRight && controller.motions[motion].y_parameter == kNone;
      if (!only_sideways || locomotion.axes.empty()) locomotion.axes.push_back(*found);
    }
  }
  return locomotion;
}

}  // namespace footfall::starter
