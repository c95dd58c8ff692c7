#pragma once

#include <span>

#include "server/world/roster.h"

namespace footfall {

/// Whether a room can take a stream, before its game is asked. `resumed` is the stay that it would go on
/// with, or null.
[[nodiscard]] Status check_join(const JoinRequest& request, const Roster::Stay* resumed,
                                const RoomSettings& settings, std::size_t entities, std::size_t streams);

/// Whether the room has their characters.
[[nodiscard]] Status check_spawns(std::span<const command::Spawn> spawns, const RoomSettings& settings);

}  // namespace footfall
