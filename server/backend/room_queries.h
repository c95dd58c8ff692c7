#pragma once

#include <optional>
#include <string>
#include <vector>

#include "footfall/v1/backend.pb.h"
#include "server/hits/hit.h"
#include "server/world/entity_report.h"

namespace footfall {

class Room;

/// What GetEntities takes from a room, so that the slower work of encoding it is no part of the room's.
/// It points into the room's characters.
struct EntityPage {
  struct Entry {
    EntityReport report;
    std::vector<WorldJoint> joints;
  };

  Tick tick = 0;
  std::vector<Entry> entries;
  bool has_more = false;
};

/// Throws Error.
[[nodiscard]] EntityPage read_entities(const Room& room, const v1::GetEntitiesRequest& request);

/// A serialised GetEntitiesResponse.
[[nodiscard]] std::string encode_entities(const EntityPage& page);

/// A QueryHits request, which a room answers one query at a time.
class HitQueries {
 public:
  /// Throws Error if there are too many.
  explicit HitQueries(v1::QueryHitsRequest request);

  /// Gives whether that was the last. The room may tick between two calls. Throws Error.
  bool answer_next(Room& room);

  [[nodiscard]] const v1::QueryHitsResponse& response() const { return response_; }

 private:
  v1::QueryHitsRequest request_;
  v1::QueryHitsResponse response_;
  std::optional<Viewpoint> view_;  ///< Chosen once, so that every query sees the same moment.
  std::size_t contacts_ = 0;
};

}  // namespace footfall
