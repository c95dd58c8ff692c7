#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "shared/wire/protocol.h"

namespace footfall {

class Room;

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
  int tick_rate = 0;             ///< Hz; 0 if the file ends before it says.
  Tick ticks = 0;                ///< That matched.
  std::uint64_t hash = 0;        ///< `Room::hash` after the last of those.
  std::optional<Divergence> divergence;

  /// Set if the file stops before its room closed: the offset where its last whole record ends.
  std::optional<std::uint64_t> cut_at;
};

/// Runs a recording again, up to its end or its first divergence. `after_tick` sees the room after each tick
/// that ran, the one that diverges included. Throws Error for a file that is damaged, or has another version.
[[nodiscard]] ReplayReport replay(std::istream& file,
                                  const std::function<void(const Room&)>& after_tick = {});

}  // namespace footfall
