#include "shared/animator/events.h"

#include <algorithm>
#include <bit>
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

  // A clock that falls from a whole number starts on the last moment of the loop that it is leaving.
  const double first = playing.fresh && falling ? after : start + kTimeTolerance;
  const double first_loop = leaf.clip->loop ? whole_cycles(first) : 0.0;
  const int most_loops = leaf.clip->loop ? kMaxEventLoops : 1;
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

/// Rules out most clips in most updates, far more cheaply than looking for what to fire.
class Sweep {
 public:
  explicit Sweep(const Playing& playing)
      : earliest_(std::min(playing.from, playing.to) - 2.0 * kTimeTolerance),
        latest_(std::max(playing.from, playing.to) + 2.0 * kTimeTolerance) {
    const double bins = (latest_ - earliest_) * kEventBins + 2.0;  // Both ends may lie partway into a bin.
    if (bins < kEventBins) window_ = (std::uint64_t{1} << static_cast<int>(bins)) - 1;
  }

  [[nodiscard]] bool may_cross(const Leaf& leaf, std::uint64_t event_bins) const {
    const double lowest = cycles_at(leaf, leaf.reversed ? latest_ : earliest_);
    const auto first_bin = static_cast<std::int64_t>(lowest * kEventBins) - (lowest < 0.0 ? 1 : 0);
    return (std::rotr(event_bins, static_cast<int>(first_bin & (kEventBins - 1))) & window_) != 0;
  }

 private:
  double earliest_;
  double latest_;
  std::uint64_t window_ = ~std::uint64_t{0};
};

inline void fire_side(const Update& update, Index layer, const Side& side, const Playing& playing) {
  const Sweep sweep(playing);
  const std::span<const ClipTraits> clips = update.tables.clips;
  for (const Leaf& leaf : update.leaves(side.blend)) {
    const std::uint64_t event_bins = leaf.clip == nullptr ? 0 : clips[leaf.index].event_bins;
    if (event_bins == 0 || !sweep.may_cross(leaf, event_bins)) continue;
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
