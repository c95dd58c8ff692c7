#include "shared/animator/graph.h"

#include <algorithm>
#include <utility>

#include "shared/animator/events.h"
#include "shared/animator/frozen.h"
#include "shared/animator/held.h"
#include "shared/animator/layer_mix.h"
#include "shared/animator/playback.h"
#include "shared/animator/transitions.h"

namespace footfall::anim {
namespace {

bool is_over(double elapsed, double duration) {
  return elapsed >= duration * (1.0 - kTimeTolerance);
}

class GraphRun {
 public:
  GraphRun(const Update& update, Index layer)
      : update_(update),
        layer_(layer),
        table_(update.tables.layers[layer]),
        graph_(table_.graph_state.in(update.block)),
        step_(update.scratch.graphs[layer].step),
        left_(update.scratch.graphs[layer].left) {}

  void run() {
    left_.source.state = kNone;
    if (!update_.settings.started) notify(EventKind::kStateEnter, graph_.current.state);
    const Playback* requested = graph_.requested ? apply_request() : nullptr;
    advance_clocks(requested);
    // A request is the one transition that starts in its update.
    if (requested == nullptr && may_depart(update_, table_, graph_, step_)) {
      if (const std::optional<Departure> departure = find_transition(update_, table_, step_))
        take(*departure);
    }

    // A destination that has no weight yet has fired nothing, and keeps its starting events for later.
    graph_.current.fresh = false;
    if (step_.progress > 0.0) graph_.next.fresh = false;
  }

 private:
  void notify(EventKind kind, Index state) const {
    for (const Index layer : table_.followers)
      update_.events.push_back({.kind = kind, .layer = static_cast<std::uint8_t>(layer), .subject = state});
  }

  /// Returns the playback that it enters, if any.
  const Playback* apply_request() {
    const Request request = std::exchange(table_.request.in(update_.block), {});
    graph_.requested = false;
    if (!request.restart && request.state == graph_.current.state) {
      if (graph_.in_transition()) notify(EventKind::kStateExit, graph_.next.state);
      end_transition();
      return nullptr;
    }

    step_ = observe_graph(update_, layer_);
    Departure departure{.destination = request.state, .offset = request.offset, .duration = request.duration};
    if (request.unit == TimeUnit::kSeconds) {
      const double duration = duration_of(observe(update_, layer_, {.state = request.state}));
      departure.offset = limited(request.offset / duration, kMaxTime);
    } else {
      departure.duration = std::min(request.duration * duration_of(step_.source), kMaxTime);
    }
    departure.elapsed = request.progress * departure.duration;
    return &begin_transition(departure);
  }

  /// `requested` holds the time that was asked for, while all else moves on.
  void advance_clocks(const Playback* requested) {
    const auto seconds_for = [&](const Playback& playback) {
      return &playback == requested ? 0.0 : update_.seconds;
    };
    if (!graph_.in_transition()) {
      advance(update_, table_, graph_.current, seconds_for(graph_.current), step_.source);
      return note_transition();
    }
    if (is_over(graph_.elapsed + update_.seconds, graph_.duration)) {
      if (!graph_.frozen) fire_fading_events();
      advance(update_, table_, graph_.next, seconds_for(graph_.next), step_.source);
      complete_transition();
      note_transition();
      // The state has been on show during the fade, so it is remembered even if it is left at once.
      for (const Index layer : table_.followers) {
        if (update_.tables.layers[layer].held.count != 0)
          remember_source(update_, mix_layer(update_, layer, step_));
      }
      return;
    }
    graph_.elapsed += update_.seconds;
    advance(update_, table_, graph_.current, update_.seconds, step_.source);
    advance(update_, table_, graph_.next, seconds_for(graph_.next), step_.destination);
    note_transition();
  }

  void note_transition() {
    if (!graph_.in_transition()) step_.destination.state = kNone;
    step_.progress = graph_.progress();
    step_.frozen = graph_.frozen;
  }

  void take(const Departure& departure) {
    if (graph_.in_transition()) {
      fire_last_events(cut_short(departure.elapsed));
    } else if (is_over(departure.elapsed, departure.duration)) {
      left_ = cut_short(std::max(departure.elapsed - departure.duration, 0.0));
      fire_last_events(left_);
    }
    Playback& entered = begin_transition(departure);
    advance(update_, table_, entered, departure.elapsed,
            graph_.in_transition() ? step_.destination : step_.source);
    note_transition();
  }

  /// This update's step, without its last seconds.
  [[nodiscard]] GraphStep cut_short(double seconds) const {
    GraphStep cut = step_;
    for (Playing* playing : {&cut.source, &cut.destination})
      playing->to -= limited(playing->rate * seconds, std::abs(playing->to - playing->from));
    return cut;
  }

  /// States that are cut off, or frozen, still fire what they passed before that moment.
  void fire_last_events(const GraphStep& cut) const {
    for (const Index layer : table_.followers) {
      if (update_.layer_weight(layer) > 0.0f) fire_events(update_, mix_layer(update_, layer, cut));
    }
  }

  /// The source of a fade that ends in this update fires up to that moment, with the weight that it last had.
  void fire_fading_events() const {
    GraphStep last{.destination = {.state = graph_.next.state}, .progress = graph_.progress()};
    Playback source = graph_.current;
    advance(update_, table_, source, std::min(graph_.duration - graph_.elapsed, update_.seconds),
            last.source);
    for (const Index layer : table_.followers) {
      if (update_.layer_weight(layer) == 0.0f) continue;
      LayerMix mix = mix_layer(update_, layer, last);
      mix.destination = {};
      fire_events(update_, mix);
    }
  }

  /// Returns the playback that it enters: the next one, or the current one if the transition is over already.
  Playback& begin_transition(const Departure& departure) {
    Playing& match_source = update_.scratch.match_source;
    if (layer_ == update_.tables.layers[0].owner && match_source.state == kNone) match_source = step_.source;
    if (graph_.in_transition()) {
      for (const Index layer : table_.followers) freeze(update_, mix_layer(update_, layer, step_));
      graph_.frozen = true;
      notify(EventKind::kStateExit, graph_.next.state);
    }
    graph_.next = {.time = departure.offset, .state = departure.destination, .fresh = true};
    graph_.running = departure.id;
    graph_.elapsed = departure.elapsed;
    graph_.duration = departure.duration;
    if (is_over(graph_.elapsed, graph_.duration)) complete_transition();
    notify(EventKind::kStateEnter, departure.destination);
    return graph_.in_transition() ? graph_.next : graph_.current;
  }

  void complete_transition() {
    notify(EventKind::kStateExit, graph_.current.state);
    for (const Index layer : table_.followers) hold_last_shown(update_, layer);
    graph_.current = graph_.next;
    end_transition();
  }

  void end_transition() {
    if (graph_.frozen) {
      for (const Index layer : table_.followers) thaw(update_.tables.layers[layer], update_.block);
    }
    graph_ = {.current = graph_.current};
  }

  const Update& update_;
  Index layer_;
  const LayerTable& table_;
  GraphState& graph_;
  GraphStep& step_;
  GraphStep& left_;
};

}  // namespace

void advance_graph(const Update& update, Index layer) {
  GraphRun(update, layer).run();
}

}  // namespace footfall::anim
