#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "client/core/notices.h"
#include "client/core/playback.h"
#include "shared/wire/entity_decoder.h"
#include "shared/wire/pose_track.h"
#include "shared/wire/stream_terms.h"

namespace footfall {

namespace v1 {
class Snapshot;
}

/// A client's copy of the part of a room that it sees, over the last moments.
class Replica {
 public:
  /// Keeps `history` records of each entity. With 0, only `newest` answers, and snapshots cost far less.
  /// In `PoseMode::kJoints` each schema has its skeleton.
  Replica(std::vector<Schema> characters, const StreamTerms& terms, std::size_t history);
  Replica(const Replica&) = delete;
  Replica& operator=(const Replica&) = delete;

  [[nodiscard]] std::span<const Schema> characters() const { return characters_; }
  [[nodiscard]] const StreamTerms& terms() const { return terms_; }

  /// Null if the entity is unknown.
  [[nodiscard]] const Schema* schema_of(EntityId id) const;

  /// Into `characters`, for an entity that is known.
  [[nodiscard]] std::size_t character_of(EntityId id) const;

  /// Who drives it; empty if they have no name, or the entity is unknown.
  [[nodiscard]] std::string_view player_of(EntityId id) const;

  // What to show in this frame.

  /// Moves to a frame's render tick, which never falls, and appends what has happened up to it. Each entity's
  /// notices come in order. Once the stream is `over` there may be no further frame, so none is kept back.
  void advance(double render_tick, bool over, std::vector<GameEvent>& events,
               std::vector<ViewChange>& changes, std::vector<SeenHit>& hits);

  /// By rising id.
  [[nodiscard]] std::vector<EntityId> drawn_entities() const;

  /// The same, into a list that is reused.
  void drawn_entities(std::vector<EntityId>& ids) const;

  /// Interpolated; carried on if its records are late; eased when they come. False if it is not to be drawn.
  bool draw(EntityId id, EntityView& view) const;

  /// The fractional tick that `draw` shows: the render tick, or earlier for an entity that the budget slows.
  [[nodiscard]] double drawn_tick(EntityId id) const;

  // What the server said.

  /// That of the last snapshot; 0 before the first.
  [[nodiscard]] Tick newest_tick() const { return newest_tick_; }

  /// How many entities were in view in the last snapshot.
  [[nodiscard]] std::size_t view_size() const { return in_view_.size(); }

  [[nodiscard]] bool is_in_view(EntityId id) const;

  /// The entity is sent in one snapshot of so many; 0 if it is not in view.
  [[nodiscard]] std::uint32_t stride_of(EntityId id) const;

  /// An entity as its last record had it. False if it is not in view.
  bool newest(EntityId id, EntityView& view) const;

  /// The events that the last snapshot held.
  [[nodiscard]] std::span<const EntityEvent> newest_events() const { return decoded_events_; }

  /// The entities that were in view at a fractional tick, by rising id.
  [[nodiscard]] std::vector<EntityId> entities_at(double tick) const;

  /// An entity at a fractional tick, interpolated and never guessed. False if it was not in view then.
  bool sample(EntityId id, double tick, EntityView& view) const;

  /// Returns how many entities had a record, or nothing if it is malformed; then apply no more.
  [[nodiscard]] std::optional<std::size_t> apply(const v1::Snapshot& snapshot);

 private:
  struct Remote {
    EntityId id = 0;
    std::uint32_t stride = 1;
    Tick next_record = 0;  ///< When an update would follow on from its last record.
    EntityDecoder decoder;
    std::optional<PoseTrack> joints;
    Playback playback;
    Tick appeared = 0;
    std::optional<Tick> vanished;
    std::string player;

    [[nodiscard]] const Schema& schema() const { return decoder.track().schema(); }
    [[nodiscard]] bool in_view_at(double tick) const;
    void read_decoded(EntityView& view) const;
  };

  [[nodiscard]] const Remote* find(EntityId id) const;
  [[nodiscard]] bool add_appeared(const v1::Snapshot& snapshot);
  [[nodiscard]] bool read_events(const v1::Snapshot& snapshot);
  [[nodiscard]] bool read_hits(const v1::Snapshot& snapshot);
  [[nodiscard]] bool remove_vanished(const v1::Snapshot& snapshot);
  [[nodiscard]] bool change_paces(const v1::Snapshot& snapshot);
  [[nodiscard]] std::optional<std::size_t> read_packed_entities(const v1::Snapshot& snapshot);
  [[nodiscard]] std::optional<std::size_t> read_plain_entities(const v1::Snapshot& snapshot);
  void forget_the_long_gone();

  template <typename Notice>
  void take_due(std::deque<Notice>& waiting, bool all, std::vector<Notice>& due) const;

  std::vector<Schema> characters_;
  StreamTerms terms_;
  std::size_t history_;
  Tick newest_tick_ = 0;
  double render_tick_ = 0.0;
  std::map<EntityId, Remote> remotes_;  ///< Those in view, and those that left too lately to forget.
  std::vector<Remote*> in_view_;        ///< By rising id.
  std::vector<Remote*> due_;            ///< Those of them that the snapshot being read has a place for.
  bool any_slowed_ = false;             ///< Ever. Until then, all are drawn at the render tick.

  std::uint64_t event_count_ = 0;
  std::vector<EntityEvent> decoded_events_;
  std::deque<GameEvent> events_;
  std::deque<ViewChange> changes_;
  std::deque<SeenHit> hits_;
  EntityView decoded_view_;
};

}  // namespace footfall
