#include "shared/animator/events.h"

#include <algorithm>
#include <utility>

#include "shared/animator/motion_tree.h"

namespace footfall::anim {
namespace {

void fire_clip(const Leaf& leaf, const Playing& playing, AnimatorEvent event,
               std::vector<AnimatorEvent>& fired) {
  const std::vector<ClipEvent>& events = leaf.played->clip->events;
  const bool falling = playing.to == playing.from ? playing.rate < 0.0 : playing.to < playing.from;
  const bool backwards = falling != leaf.reversed;
  // Playing backwards is playing the clip's reflection forwards.
  const auto ahead = [&](double cycles) { return backwards ? 1.0 - cycles : cycles; };
  const double start = ahead(cycles_at(leaf, playing.from));
  const double after = start + (playing.fresh ? -kTimeTolerance : kTimeTolerance);
  const double until = ahead(cycles_at(leaf, playing.to)) + kTimeTolerance;

  // A clock that falls from a whole number starts on the last moment of the loop that it is leaving.
  const double first = playing.fresh && falling ? after : start + kTimeTolerance;
  const double first_loop = leaf.played->loop ? whole_cycles(first) : 0.0;
  const int most_loops = leaf.played->loop ? kMaxEventLoops : 1;
  for (int loops = 0; loops < most_loops; ++loops) {
    const double loop = first_loop + loops;
    if (loop > until) return;
    for (std::size_t i = 0; i < events.size(); ++i) {
      event.event = static_cast<Index>(backwards ? events.size() - 1 - i : i);
      const double moment = loop + ahead(events[event.event].phase);
      if (moment > until || fired.size() >= kMaxClipEvents) return;
      if (moment > after) fired.push_back(event);
    }
  }
}

}  // namespace

void fire_side(const Update& update, Index layer, const Side& side, const Playing& playing) {
  for (const Leaf& leaf : update.leaves(side.blend)) {
    const auto weight = static_cast<float>(side.weight * leaf.weight);
    if (leaf.played->clip == nullptr || leaf.played->clip->events.empty() || weight == 0.0f) continue;
    fire_clip(leaf, playing,
              {.layer = static_cast<std::uint8_t>(layer), .subject = leaf.played->index, .weight = weight},
              update.events);
  }
}

void order_events(std::vector<AnimatorEvent>& events) {
  // An insertion sort: the list is short and nearly in order, and std::stable_sort allocates.
  const auto rank = [](const AnimatorEvent& event) {
    return std::pair(event.kind != EventKind::kClip, event.layer);
  };
  for (std::size_t next = 1; next < events.size(); ++next) {
    for (std::size_t i = next; i > 0 && rank(events[i]) < rank(events[i - 1]); --i)
      std::swap(events[i], events[i - 1]);
  }
}

}  // namespace footfall::anim
