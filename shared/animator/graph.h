#pragma once

#include "shared/animator/tables.h"

namespace footfall::anim {

/// Runs the state machine of a layer that has states of its own, and leaves what it did in `Scratch::graphs`.
void advance_graph(const Update& update, Index layer);

}  // namespace footfall::anim
