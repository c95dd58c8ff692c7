#pragma once

#include <vector>

#include "shared/animator/layer_mix.h"

namespace footfall::anim {

/// Appends the events that one side's clips crossed, in tree order.
void fire_side(const Update& update, Index layer, const Side& side, const Playing& playing);

/// The same for a whole layer: the source's events, and then the destination's.
inline void fire_events(const Update& update, const LayerMix& mix) {
  const auto fire = [&](const Side& side, const Playing& playing) {
    if (mix.table.states[playing.state].event_times.any_between(playing.from, playing.to))
      fire_side(update, mix.layer, side, playing);
  };
  fire(mix.source, mix.step.source);
  if (mix.step.progress > 0.0) fire(mix.destination, mix.step.destination);
}

/// Puts clip events before notifications, and each kind by layer. Otherwise they stay as they happened.
void order_events(std::vector<AnimatorEvent>& events);

}  // namespace footfall::anim
