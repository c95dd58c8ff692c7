#pragma once

#include <ostream>
#include <string>

#include "server/world/room.h"

/// A room in which the character of `fighter_file` can hurt, kill and respawn. It tells `commentary` of each.
[[nodiscard]] footfall::RoomSettings arena(const std::string& fighter_file, std::ostream& commentary);
