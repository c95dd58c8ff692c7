#pragma once

#include "shared/animator/tables.h"

namespace footfall::anim {

/// Adds this update's share of the running match to `delta`, which takes the entity on from `root`.
void steer_to_match(const Update& update, const Root& root, RootDelta& delta);

void end_match(const Tables& tables, AnimatorState state);

}  // namespace footfall::anim
