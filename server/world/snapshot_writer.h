#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "footfall/v1/play.pb.h"
#include "server/world/interest.h"

namespace footfall {

/// Tells one client what it does not know yet. Ticks may be skipped: what happened in them is kept.
class SnapshotWriter {
 public:
  SnapshotWriter(PoseMode pose, Encoding encoding) : pose_(pose), encoding_(encoding) {}

  /// Notes the events and the newcomers in `view`, which is by rising id. Call it in every tick.
  void observe(Tick tick, std::span<const Sighted> view);

  /// Fills a cleared snapshot for the tick and view that were just observed. The client must be sent it.
  void write(Tick tick, std::span<const Sighted> view, v1::Snapshot& snapshot);

 private:
  /// An entity that the client knows, or is to be told of.
  struct Acquaintance {
    EntityId id = 0;
    Index character = 0;
    bool introduced = false;
  };

  void write_comings_and_goings(std::span<const Sighted> view, v1::Snapshot& snapshot) const;
  void write_packed(bool in_step, std::span<const Sighted> view, std::string& bytes) const;
  void write_events(Tick tick, v1::Snapshot& snapshot);

  PoseMode pose_;
  Encoding encoding_;
  Tick last_written_ = 0;
  std::vector<Acquaintance> acquaintances_;   ///< By rising id. Covers every view since the last snapshot.
  std::vector<EntityEvent> events_;           ///< Since the last snapshot,
  std::vector<const Schema*> event_schemas_;  ///< and the schema of each, which outlives its entity.
  std::uint64_t events_written_ = 0;
  EntityView plain_view_;
};

}  // namespace footfall
