#include "shared/animator/events.h"

#include <algorithm>
#include <utility>

#include "shared/animator/motion_tree.h"

namespace footfall::anim {
namespace {

void fire_clip(const Leaf& leaf, const Playing& playing, AnimatorEvent event,
               std::vector<AnimatorEvent>& fired) {
  const std::vector<ClipEvent>& events = leaf.clip->events;
  const bool falling = playing.to == playing.from ? playing.rate < 0.0 : playing.to < playing.from;
  const bool backwards = falling != leaf.reversed;
  // Playing backwards is playing the clip's reflection forwards.
  const auto ahead = [&](double cycles) { return backwards ? 1.0 - cycles : cycles; };
  const double start = ahead(cycles_at(leaf, playing.from));
  const double after = start + (playing.fresh ? -kTimeTolerance : kTimeTolerance);
  const double until = ahead(cycles_at(leaf, playing.to)) + kTimeTolerance;

  double loop = leaf.clip->loop ? whole_cycles(start + kTimeTolerance) : 0.0;
  const int most_loops = leaf.clip->loop ? kMaxEventLoops : 1;
  for (int loops = 0; loops < most_loops && loop <= until; ++loops, loop += 1.0) {
    for (std::size_t i = 0; i < events.size(); ++i) {
      event.event = static_cast<Index>(backwards ? events.size() - 1 - i : i);
      const double moment = loop + ahead(events[event.event].phase);
      if (moment > until || fired.size() >= kMaxClipEvents) return;
      if (moment > after) fired.push_back(event);
    }
  }
}

/// True for most clips in most updates, and far cheaper than looking for what to fire.
bool is_between_events(const Leaf& leaf, const Playing& playing) {
  const auto [low, high] = std::minmax({cycles_at(leaf, playing.from), cycles_at(leaf, playing.to)});
  const double first = low - 2.0 * kTimeTolerance;
  const double loop = whole_cycles(first);
  const double last = high + 2.0 * kTimeTolerance - loop;
  bool between = last < 1.0;
  for (const ClipEvent& event : leaf.clip->events)
    between &= (event.phase < first - loop) | (event.phase > last);
  return between;
}

void fire_side(const Update& update, Index layer, const Side& side, const Playing& playing) {
  for (const Leaf& leaf : update.leaves(side.blend)) {
    if (leaf.clip == nullptr || leaf.clip->events.empty() || is_between_events(leaf, playing)) continue;
    const auto weight = static_cast<float>(side.weight * leaf.weight);
    if (weight == 0.0f) continue;
    fire_clip(leaf, playing,
              {.layer = static_cast<std::uint8_t>(layer), .subject = leaf.index, .weight = weight},
              update.events);
  }
}

}  // namespace

void fire_events(const Update& update, const LayerMix& mix) {
  fire_side(update, mix.layer, mix.source, mix.step.source);
  if (mix.step.progress > 0.0) fire_side(update, mix.layer, mix.destination, mix.step.destination);
}

void order_events(std::vector<AnimatorEvent>& events) {
  // An insertion sort: the list is short and nearly in order, and std::stable_sort allocates.
  const auto rank = [](const AnimatorEvent& event) {
    return std::pair(event.kind != EventKind::kClip, event.layer);
  };
  for (auto next = events.begin(); next != events.end(); ++next) {
    std::rotate(std::ranges::upper_bound(events.begin(), next, rank(*next), {}, rank), next, next + 1);
  }
}

}  // namespace footfall::anim
