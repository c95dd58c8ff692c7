#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "footfall/v1/play.pb.h"
#include "server/world/byte_budget.h"
#include "server/world/feed_need.h"
#include "server/world/interest.h"
#include "shared/wire/limb_hit.h"

namespace footfall {

/// Tells one client what it does not know yet. Ticks may be skipped, and entities within a snapshot: what
/// happened to them is kept.
class SnapshotWriter {
 public:
  explicit SnapshotWriter(const StreamTerms& terms) : terms_(terms), budget_(terms) {}

  [[nodiscard]] const StreamTerms& terms() const { return terms_; }

  /// Notes the events and the newcomers in `view`, which is by rising id, and the hits on them. Call it in
  /// every tick.
  void observe(Tick tick, std::span<const Sighted> view, std::span<const LimbHit> hits);

  /// From now on, snapshots describe this entity in full while it is in view. 0 for none.
  void inspect(EntityId entity) { inspected_ = entity; }

  /// Starts a snapshot for the tick and view that were just observed, if the terms have one in that tick:
  /// decides who is in it, and appends what that `needs`. `own` are the entities that it drives, by rising
  /// id. Those over `shed_beyond` metres away are slowed, whatever the budget.
  void choose(Tick tick, std::span<const Sighted> view, std::span<const Sighted> own, float shed_beyond,
              std::vector<FeedNeed>& needs);

  /// Then fills a cleared snapshot, which the client must be sent. If the needs have been supplied, it only
  /// reads the entities.
  void write(Tick tick, std::span<const Sighted> view, PoseContext& posing, v1::Snapshot& snapshot);

  /// Counts the whole message that held the last snapshot against the budget.
  void charge(std::size_t bytes) { budget_.charge(bytes, record_bytes_); }

 private:
  /// An entity that the client knows, or is to be told of.
  struct Acquaintance {
    EntityId id = 0;
    Index character = 0;
    bool introduced = false;
    std::uint32_t stride = 1;  ///< As the client knows it. It becomes the share's when that is next due.
    Tick next_record = 0;      ///< When the client expects an update; 0 if it needs a resync.
    Share share;
  };

  /// An entity in the snapshot being written.
  struct Due {
    Entity* entity = nullptr;
    Acquaintance* acquaintance = nullptr;
    std::uint32_t period = 1;
    bool follows = false;  ///< The client had its last record.
    std::size_t bits = 0;  ///< Written for it so far.
  };

  void note_comings_and_goings(std::span<const Sighted> view);
  void write_events(Tick tick, v1::Snapshot& snapshot);
  void write_inspected(std::span<const Sighted> view, v1::Snapshot& snapshot);
  void plan(std::span<const Sighted> view, std::span<const Sighted> own);
  void choose_due(Tick tick, std::span<const Sighted> view, float shed_beyond);
  void write_packed(PoseContext& posing, v1::Snapshot& snapshot);
  void write_plain_entities(PoseContext& posing, v1::Snapshot& snapshot);

  StreamTerms terms_;
  ByteBudget budget_;
  std::vector<Acquaintance> acquaintances_;   ///< By rising id. Covers every view since the last snapshot.
  std::vector<EntityEvent> events_;           ///< Since the last snapshot,
  std::vector<const Schema*> event_schemas_;  ///< and the schema of each, which outlives its entity.
  std::vector<LimbHit> hits_;                 ///< Since the last snapshot too,
  std::vector<std::pair<EntityId, std::string>> players_;  ///< as are these named newcomers, by rising id.
  EntityId inspected_ = 0;
  std::uint64_t events_written_ = 0;
  std::size_t record_bytes_ = 0;  ///< In the last snapshot.

  std::vector<ByteBudget::Claim> claims_;
  v1::Snapshot news_;  ///< Appearances, vanishings and paces, from `choose` to `write`.
  std::vector<Due> due_;
  EntityView plain_view_;
};

}  // namespace footfall
