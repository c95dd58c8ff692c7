#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "server/world/room.h"

namespace footfall {

/// A room for whatever `load_character` takes.
[[nodiscard]] RoomSettings room_of(const std::string& character);

/// A room for the text of a character file.
[[nodiscard]] RoomSettings room_of_yaml(std::string_view text);

/// A room for the corpus's Mixamo clips, in a 2D blend with a `run` button. It needs the corpus.
[[nodiscard]] RoomSettings mixamo_room();

/// What a room knew of an entity after a tick.
struct Truth {
  Root root;        ///< Exact.
  Recipe recipe;    ///< Exact.
  EntityView sent;  ///< Quantised.
};

/// Writes down every tick of a room, for a test to hold its clients against. Any thread may read it.
class RoomLog {
 public:
  /// Takes over `settings.hooks.after_tick`. This outlives the room.
  void watch(RoomSettings& settings);

  /// Throws if the entity was not there in that tick.
  [[nodiscard]] Truth at(EntityId entity, Tick tick) const;

  [[nodiscard]] std::vector<EntityEvent> events_of(EntityId entity) const;

 private:
  void record(const Room& room);

  mutable std::mutex mutex_;
  std::map<std::pair<EntityId, Tick>, Truth> truths_;
  std::map<EntityId, std::vector<EntityEvent>> events_;
};

}  // namespace footfall
