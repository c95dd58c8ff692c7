#pragma once

#include <vector>

#include "shared/animator/layer_mix.h"

namespace footfall::anim {

/// Appends the events that the layer's clips crossed: the source's first, and each side's in tree order.
void fire_events(const Update& update, const LayerMix& mix);

/// Puts clip events before notifications, and each kind by layer. Otherwise they stay as they happened.
void order_events(std::vector<AnimatorEvent>& events);

}  // namespace footfall::anim
