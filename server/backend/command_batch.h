#pragma once

#include <cstddef>
#include <vector>

#include "server/world/commands.h"

namespace footfall {

class Room;

/// What an ApplyRequest asks of a room.
struct CommandBatch {
  std::vector<Command> commands;
  std::vector<std::size_t> triggers;  ///< Rising: the places of each SetParameter that was a `set_trigger`.
  OnMissing on_missing = OnMissing::kRefuse;

  /// Throws Error, and changes nothing, if the room refuses it. So it does for two slips that a room would
  /// take: a trigger that is some other parameter, and a match that the batch's own change of state would
  /// end.
  [[nodiscard]] Applied apply_to(Room& room) const;
};

}  // namespace footfall
