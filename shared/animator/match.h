#pragma once

#include "shared/animator/tables.h"

namespace footfall::anim {

/// Adds this update's share of the running match to the root delta, which takes the entity on from `root`.
/// Steering the height turns gravity off.
void steer_to_match(const Update& update, const Root& root, AnimatorOutput& output);

void end_match(const Tables& tables, AnimatorState state);

}  // namespace footfall::anim
