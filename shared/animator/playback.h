#pragma once

#include "shared/animator/tables.h"

namespace footfall::anim {

/// A negative speed reverses the sampling and leaves the clock rising; a negative multiplier makes it fall.
[[nodiscard]] inline double speed_of(const View& view, const StateTable& state) {
  return state.speed_parameter == kNone ? state.speed : state.speed * view.parameters[state.speed_parameter];
}

/// Cycles a second.
[[nodiscard]] inline double clock_rate(double speed, double cycle_seconds) {
  return limited(speed / cycle_seconds, kMaxTime);
}

[[nodiscard]] inline double cycles_in(double seconds, double rate) {
  return limited(rate * seconds, kMaxCyclesPerStep);
}

/// Seconds for one cycle of a state, at its speed.
[[nodiscard]] double duration_of(const Playing& playing);

/// A state of `layer`, which is not synced, as it stands: its intervals are empty.
[[nodiscard]] Playing observe(const View& view, Index layer, const Playback& playback);

/// The whole graph of that layer as it stands.
[[nodiscard]] GraphStep observe_graph(const View& view, Index layer);

/// Runs a state's clock for `seconds`: the whole update, or less if the state was entered during it.
void advance(const Update& update, const LayerTable& table, Playback& playback, double seconds,
             Playing& playing);

}  // namespace footfall::anim
