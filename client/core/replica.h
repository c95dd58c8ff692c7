#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "client/core/notices.h"
#include "shared/wire/entity_decoder.h"
#include "shared/wire/timeline.h"

namespace footfall {

namespace v1 {
class Snapshot;
}

/// A client's copy of the part of a room that it sees, over the last moments.
class Replica {
 public:
  /// Keeps `history_ticks` of each entity. With 0, only `newest` answers, and snapshots cost far less.
  Replica(std::vector<Schema> characters, PoseMode pose, Encoding encoding, std::size_t history_ticks);
  Replica(const Replica&) = delete;
  Replica& operator=(const Replica&) = delete;

  [[nodiscard]] std::span<const Schema> characters() const { return characters_; }

  /// That of the last snapshot; 0 before the first.
  [[nodiscard]] Tick newest_tick() const { return newest_tick_; }

  /// How many entities the last snapshot held.
  [[nodiscard]] std::size_t view_size() const { return in_view_.size(); }

  /// The entities that were in view at a fractional tick, by rising id.
  [[nodiscard]] std::vector<EntityId> entities_at(double tick) const;

  /// An entity at a fractional tick, interpolated. False if it was not in view then.
  bool sample(EntityId id, double tick, EntityView& view) const;

  /// An entity as the last snapshot had it. False if it was not in that one.
  bool newest(EntityId id, EntityView& view) const;

  [[nodiscard]] bool is_in_view(EntityId id) const;

  /// Null if the entity is unknown.
  [[nodiscard]] const Schema* schema_of(EntityId id) const;

  /// Returns how many entity records it held, or nothing if it is malformed; then apply no more.
  [[nodiscard]] std::optional<std::size_t> apply(const v1::Snapshot& snapshot);

  /// The events that the last snapshot held.
  [[nodiscard]] std::span<const EntityEvent> newest_events() const { return decoded_events_; }

  /// Moves out what happened up to `tick`, in order.
  void take_notices(double tick, std::vector<GameEvent>& events, std::vector<ViewChange>& changes);

 private:
  struct Remote {
    EntityId id = 0;
    EntityDecoder decoder;
    Timeline<EntityView> timeline;
    Tick appeared = 0;
    std::optional<Tick> vanished;

    [[nodiscard]] bool in_view_at(double tick) const;
  };

  [[nodiscard]] bool add_appeared(const v1::Snapshot& snapshot);
  [[nodiscard]] bool read_events(const v1::Snapshot& snapshot);
  [[nodiscard]] bool remove_vanished(const v1::Snapshot& snapshot);
  [[nodiscard]] std::optional<std::size_t> read_packed_entities(const v1::Snapshot& snapshot);
  [[nodiscard]] std::optional<std::size_t> read_plain_entities(const v1::Snapshot& snapshot);
  void forget_the_long_gone();

  std::vector<Schema> characters_;
  PoseMode pose_;
  Encoding encoding_;
  std::size_t history_ticks_;
  Tick newest_tick_ = 0;
  std::map<EntityId, Remote> remotes_;  ///< Those in view, and those that left too lately to forget.
  std::vector<Remote*> in_view_;        ///< By rising id.

  std::uint64_t event_count_ = 0;
  std::vector<EntityEvent> decoded_events_;
  std::deque<GameEvent> events_;
  std::deque<ViewChange> changes_;
  EntityView decoded_view_;
};

}  // namespace footfall
