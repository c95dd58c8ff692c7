#pragma once

#include <functional>
#include <span>

#include "server/world/commands.h"
#include "server/world/events.h"
#include "server/world/join_request.h"

namespace footfall {

class Room;

/// A stream that is about to be let in.
struct Admission {
  const JoinRequest& request;
  bool resumes = false;              ///< The player is coming back to their entities, so `spawns` is empty.
  std::span<command::Spawn> spawns;  ///< Change them to choose its characters and their places.
};

/// A game's rules. Any may be empty. They run one at a time, on the thread that calls the room.
///
/// Those that get a `Room&` run between ticks, and may do anything but tick it or join it. Their commands
/// apply at once, and the events that those cause come with the next tick. Those that get a `const Room&`
/// decide something, and may only read.
///
/// A hook that throws counts as having changed nothing more, but a join is refused. The room finishes what it
/// was doing, and then `tick` or `join` throws the first such exception. The room is still good.
struct Hooks {
  /// Anything but an ok status refuses the stream, and is what it is told.
  std::function<Status(const Room&, Admission&)> on_join;

  std::function<void(Room&)> before_tick;

  /// May change an entity's root delta before the motor takes it. Entities step by rising id, and this one is
  /// halfway through its step. A predicting client cannot foresee a change, and is corrected for each.
  std::function<void(const Room&, EntityId, RootDelta&)> on_root_motion;

  /// False cancels a melee hit: it sets no trigger, nobody hears of it, and that swing passes the victim by.
  std::function<bool(const Room&, const event::Hit&)> on_hit;

  /// For each of a tick's events, once its snapshots are sent.
  std::function<void(Room&, const RoomEvent&)> on_event;

  std::function<void(Room&)> after_tick;
};

}  // namespace footfall
