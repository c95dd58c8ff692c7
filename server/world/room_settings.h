#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "server/world/hooks.h"
#include "server/world/journal.h"
#include "server/world/served_character.h"
#include "server/world/workers.h"

namespace footfall {

struct RoomSettings {
  std::string name = "main";
  std::vector<std::shared_ptr<const ServedCharacter>> characters;  ///< One or more; the first is the default.
  Level level;
  bool push_apart = false;           ///< Characters that overlap push each other away.
  int tick_rate = kDefaultTickRate;  ///< Hz.
  double view_radius = 25.0;         ///< Metres.
  double spawn_spacing = 5.5;  ///< Metres, in a level with no spawn points. A crowd of 200 each see about 50.

  /// Bytes of snapshots in a second, for each stream; 0 for no limit. To keep within it, entities that are
  /// far or unchanging are sent less often. This is a home line's 4 Mbit/s, and pays for about 2,000 packed
  /// recipes.
  std::uint32_t byte_budget = 500000;

  std::size_t max_entities = 20000;
  std::size_t max_streams = 4096;

  double grace_seconds = 30.0;  ///< How long the entities of a named player wait after their stream drops.

  /// Any stream may set the parameters of its own entities. For previews: it lets a player cheat.
  bool clients_set_parameters = false;

  bool keep_events = false;  ///< Fills `Room::events`, as an `on_event` hook also does.

  Hooks hooks;
  std::shared_ptr<Journal> journal;  ///< May be null. It serves one room.
  std::shared_ptr<Workers> workers;  ///< Null to tick on one thread. A server lends each room its own.
};

}  // namespace footfall
