#pragma once

#include <string>
#include <vector>

#include "footfall/v1/play.pb.h"
#include "shared/wire/entity_view.h"

// Made-up streams that use every part of the packed encoding, in `PoseMode::kJoints`. They depend on the
// encoders alone, so that a change to a character or a room leaves the pinned vectors as they are.

namespace footfall {

struct ScriptedSnapshot {
  v1::Snapshot message;
  std::vector<std::pair<EntityId, EntityView>>
      entities;  ///< Those that are due, as their encoders hold them.
  std::vector<EntityEvent> events;
};

struct ScriptedStream {
  v1::Welcome welcome;
  std::vector<ScriptedSnapshot> snapshots;
};

/// With a snapshot in one tick of every `interval`, but for a few that are skipped.
[[nodiscard]] ScriptedStream scripted_stream(std::uint32_t interval);

}  // namespace footfall
