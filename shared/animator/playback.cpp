#include "shared/animator/playback.h"

#include <cmath>

#include "shared/animator/motion_tree.h"

namespace footfall::anim {
namespace {

/// The length of a state, once the layers that are synced with timing have pulled at it.
double cycle_seconds(const View& view, const LayerTable& table, Index state, double own_seconds) {
  double seconds = own_seconds;
  for (const Index timer : table.timers) {
    const double weight = view.layer_weight(timer);
    if (weight == 0.0) continue;
    const double pull = evaluate_motion(view, view.tables.layers[timer].states[state]).seconds;
    seconds = seconds * (1.0 - weight) + weight * pull;
  }
  return seconds;
}

/// Fills in all but the intervals, and returns the rate of the clock.
inline double start_playing(const View& view, const LayerTable& table, const Playback& playback,
                            WeightMemo* memo, Playing& playing) {
  const StateTable& state = table.states[playback.state];
  const Blend blend = evaluate_motion(view, state, memo);
  const double seconds =
      table.timers.empty() ? blend.seconds : cycle_seconds(view, table, playback.state, blend.seconds);
  playing.state = playback.state;
  playing.fresh = playback.fresh;
  playing.blend = blend;
  playing.seconds = seconds;
  playing.speed = speed_of(view, state);
  return clock_rate(playing.speed, seconds);
}

}  // namespace

double duration_of(const Playing& playing) {
  // A stopped state counts as playing at speed 1 here, or a fade measured by it would never end.
  if (playing.speed == 0.0) return playing.seconds;
  return std::max(playing.seconds / std::abs(playing.speed), 1.0 / kMaxTime);
}

Playing observe(const View& view, Index layer, const Playback& playback) {
  const LayerTable& table = view.tables.layers[layer];
  Playing playing;
  const double rate = start_playing(view, table, playback, nullptr, playing);
  const Index parameter = table.states[playback.state].time_parameter;
  playing.clock_from = playing.clock_to = playback.time;
  playing.rate = parameter == kNone ? rate : 0.0;
  playing.to = parameter == kNone ? playback.time : limited(view.parameters[parameter], kMaxTime);
  playing.travel_from = playing.from = playing.to;
  return playing;
}

GraphStep observe_graph(const View& view, Index layer) {
  const GraphState& graph = view.tables.layers[layer].graph_state.in(view.state);
  GraphStep step{
      .source = observe(view, layer, graph.current), .progress = graph.progress(), .frozen = graph.frozen};
  if (graph.in_transition()) step.destination = observe(view, layer, graph.next);
  return step;
}

void advance(const Update& update, const LayerTable& table, Playback& playback, double seconds,
             Playing& playing) {
  const Index parameter = table.states[playback.state].time_parameter;
  const double rate = start_playing(update, table, playback, update.memo_of(table), playing);
  playing.clock_from = playback.time;
  playback.time += cycles_in(seconds, rate);
  playing.clock_to = playback.time;

  if (parameter == kNone) {
    playing.rate = rate;
    playing.from = playing.clock_from;
    playing.to = playing.clock_to;
    playing.travel_from = playing.from;
    if (seconds < update.seconds) playing.travel_from -= cycles_in(update.seconds - seconds, rate);
    return;
  }
  // Under motion time the clock runs on for exit times, while events and the root follow the parameter.
  playing.rate = 0.0;
  playing.to = limited(update.parameters[parameter], kMaxTime);
  const double scrubbed =
      playback.fresh ? 0.0 : limited(playing.to - playback.motion_time, kMaxCyclesPerStep);
  playing.travel_from = playing.from = playing.to - scrubbed;
  playback.motion_time = static_cast<float>(playing.to);
}

}  // namespace footfall::anim
