#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "shared/wire/protocol.h"

namespace footfall {

class Room;

/// Rises with each release in which some recording would give other hashes: by a change to the step, to the
/// layout of a state, or to the hash itself.
inline constexpr std::uint32_t kSimulationVersion = 1;

/// The first tick that did not come out as it was recorded.
struct Divergence {
  Tick tick = 0;
  std::uint64_t recorded_hash = 0;
  std::uint64_t replayed_hash = 0;
  bool only_hits = false;  ///< Every entity's state agrees, and the melee hits do not.
  EntityId entity = 0;     ///< The entity that differs, if just one does; otherwise 0.
};

struct ReplayReport {
  std::string room;
  std::string footfall_version;  ///< Of the writer.
  std::uint32_t simulation_version =
      kSimulationVersion;  ///< Of the writer, if the file gets so far as to say.
  int tick_rate = 0;       ///< Hz; 0 if the file ends before it says.
  Tick ticks = 0;          ///< That matched.
  std::uint64_t hash = 0;  ///< `Room::hash` after the last of those.
  Tick ticks_run = 0;      ///< Whether they matched or not.
  std::optional<Divergence> divergence;

  /// Set if the file stops before its room closed: the offset where its last whole record ends.
  std::optional<std::uint64_t> cut_at;

  /// If so, a divergence shows only that Footfall has changed, and nothing about the game or the file.
  [[nodiscard]] bool is_from_another_simulation() const { return simulation_version != kSimulationVersion; }
};

/// Runs a recording again, up to its end or its first divergence. One from another simulation plays on past
/// that, unchecked, for as long as the room takes its commands. `after_tick` sees the room after each tick
/// that ran. Throws Error for a file that is damaged, or has a newer format.
[[nodiscard]] ReplayReport replay(std::istream& file,
                                  const std::function<void(const Room&)>& after_tick = {});

}  // namespace footfall
