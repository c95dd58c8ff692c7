#pragma once

#include <string>
#include <vector>

#include "server/world/entity_report.h"

namespace footfall {

class Room;

namespace v1 {
class GetEntitiesRequest;
class QueryHitsRequest;
}  // namespace v1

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

/// A serialised QueryHitsResponse. Throws Error.
[[nodiscard]] std::string query_hits(Room& room, const v1::QueryHitsRequest& request);

}  // namespace footfall
