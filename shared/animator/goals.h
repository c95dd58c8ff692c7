#pragma once

#include <vector>

#include "shared/animator/tables.h"

namespace footfall::anim {

[[nodiscard]] bool has_own_goal(const IkChain& chain);

/// Replaces `goals` with those that have any weight, for an entity that stands at `root`.
void write_goals(const Tables& tables, ConstAnimatorState state, const Root& root,
                 std::vector<IkGoal>& goals);

}  // namespace footfall::anim
