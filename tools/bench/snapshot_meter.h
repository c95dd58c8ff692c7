#pragma once

#include <cstddef>
#include <memory>

#include "server/world/room.h"

namespace footfall {

/// A real client that watches a room from its origin, in packed snapshots, and counts what it is sent.
class SnapshotMeter {
 public:
  /// Throws Error if the room refuses it.
  SnapshotMeter(Room& room, PoseMode pose);

  /// Forgets what it has counted.
  void reset();

  // Means. Bytes are of whole messages: ids, events and protobuf's framing count.
  // These throw Error if the stream has failed.

  [[nodiscard]] double bytes_per_update() const;  ///< An entity that sends nothing in a tick has no update.
  [[nodiscard]] double bytes_per_entity_tick() const;

 private:
  class Client;
  std::shared_ptr<Client> client_;
};

}  // namespace footfall
