#pragma once

#include <functional>
#include <string>

#include "client/core/client_session.h"
#include "server/world/room.h"

namespace footfall::fuzz {

/// A file among those that every release must open.
[[nodiscard]] std::string fixture(const std::string& name);

/// A room of a small character that has some of everything.
[[nodiscard]] RoomSettings hero_room();

/// Runs all that trusts a character and a level: a room with players, commands, snapshots, poses and hit
/// tests.
void exercise(Character character, const Level& level = {});

/// One frame of a game that draws all that it sees, and moves what it drives.
void draw_frame(ClientSession& session, double now);

/// False if `work` throws an Error.
[[nodiscard]] bool is_taken(const std::function<void()>& work);

}  // namespace footfall::fuzz
