#pragma once

#include "server/world/room_settings.h"

namespace footfall {

/// The demo's game, for any character: a clip event named Shot fires where its player is looking, and each
/// hit sets the victim's trigger Hurt.
void add_demo_rules(RoomSettings& room);

}  // namespace footfall
