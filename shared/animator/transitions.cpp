#include "shared/animator/transitions.h"

#include <algorithm>

#include "shared/animator/playback.h"
#include "shared/animator/routing.h"
#include "shared/asset/sampling.h"

namespace footfall::anim {
namespace {

/// If the clock crossed `exit_time` in this update, the share of the update that came after the first
/// crossing. An exit time up to 1 comes round in every loop; a later one comes once.
std::optional<double> share_after_crossing(double exit_time, const Playing& playing) {
  // A falling clock is a rising one in a mirror.
  const double sign = playing.clock_to < playing.clock_from ? -1.0 : 1.0;
  const double from = sign * playing.clock_from;
  const double to = sign * playing.clock_to;
  double crossing = sign * exit_time;
  if (exit_time <= 1.0) crossing += whole_cycles(from + kTimeTolerance - crossing) + 1.0;
  if (crossing <= from + kTimeTolerance || crossing > to + kTimeTolerance) return std::nullopt;
  return std::max(to - crossing, 0.0) / (to - from);
}

class Search {
 public:
  Search(const Update& update, const LayerTable& table, const GraphStep& step)
      : update_(update),
        table_(table),
        state_(table.graph_state.in(update.state)),
        step_(step),
        running_(running_transition(table, state_)) {}

  std::optional<Departure> run() {
    // An ordered stop among the Any State transitions ends the search; one in a state's list ends that list.
    if (scan(kNone, step_.source) != Outcome::kNothing) return found_;
    if (!state_.in_transition()) return first_from(step_.source);
    switch (running_ == nullptr ? Interruption::kNever : running_->interruption) {
      case Interruption::kNever: break;
      case Interruption::kCurrent: return first_from(step_.source);
      case Interruption::kNext: return first_from(step_.destination);
      case Interruption::kCurrentThenNext:
        return first_from(step_.source) ? found_ : first_from(step_.destination);
      case Interruption::kNextThenCurrent:
        return first_from(step_.destination) ? found_ : first_from(step_.source);
    }
    return std::nullopt;
  }

 private:
  enum class Outcome { kNothing, kStopped, kFound };

  const std::optional<Departure>& first_from(const Playing& playing) {
    scan(playing.state, playing);
    return found_;
  }

  /// `playing` lends its clock and its duration to the list of `owner`.
  Outcome scan(Index owner, const Playing& playing) {
    const std::span<const Transition> list = transitions_of(table_, owner);
    for (const Transition& transition : list) {
      if (&transition == running_) {
        if (transition.ordered) return Outcome::kStopped;
        if (owner != kNone) continue;  // Only an Any State transition can interrupt itself.
      }
      if (take(transition, {owner, static_cast<Index>(&transition - list.data())}, playing))
        return Outcome::kFound;
    }
    return Outcome::kNothing;
  }

  bool take(const Transition& transition, TransitionId id, const Playing& playing) {
    if (!is_open(update_, transition.route)) return false;
    double elapsed = 0.0;
    if (transition.exit_time) {
      const std::optional<double> share = share_after_crossing(*transition.exit_time, playing);
      if (!share) return false;
      elapsed = *share * update_.seconds;
    } else if (transition.route.conditions.empty()) {
      return false;
    }

    std::vector<Index>& consumed = update_.scratch.consumed_triggers;
    const std::size_t consumed_before = consumed.size();
    const bool any_state = id.owner == kNone;
    const Index machine = any_state ? Index{0} : table_.graph->states[id.owner].machine;
    const Index destination = follow(update_, *table_.graph, machine, transition.route);
    const Index self = state_.in_transition() ? state_.next.state : state_.current.state;
    if (destination == kNone || (any_state && !transition.to_self && destination == self)) {
      consumed.resize(consumed_before);
      return false;
    }

    const double duration = transition.duration * (transition.fixed_duration ? 1.0 : duration_of(playing));
    found_ = {id, destination, limited(transition.offset, kMaxTime), std::min(duration, kMaxTime), elapsed};
    return true;
  }

  const Update& update_;
  const LayerTable& table_;
  const GraphState& state_;
  const GraphStep& step_;
  const Transition* running_;
  std::optional<Departure> found_;
};

}  // namespace

std::optional<Departure> find_transition(const Update& update, const LayerTable& table,
                                         const GraphStep& step) {
  return Search(update, table, step).run();
}

}  // namespace footfall::anim
