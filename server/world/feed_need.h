#pragma once

#include <cstdint>

#include "server/world/entity.h"

namespace footfall {

/// A record that a snapshot will ask for, and that is made only when asked for. Once all are supplied, any
/// number of threads can write snapshots at once, since they only read.
struct FeedNeed {
  Entity* entity = nullptr;
  std::uint32_t period = 1;
  PoseMode pose = PoseMode::kRecipe;
  bool resync = false;

  /// False for the update of every tick, which each step makes.
  [[nodiscard]] bool is_lazy() const { return resync || period != 1 || pose == PoseMode::kJoints; }
};

/// Makes the record, unless it is made already. One thread at a time for each entity.
void supply(const FeedNeed& need, PoseContext& posing);

}  // namespace footfall
