#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/backend/event_log.h"
#include "server/backend/request_ledger.h"
#include "server/world/room_settings.h"

// What the Backend service needs of the server that runs the rooms.

namespace footfall {

/// What never changes about a room, and outlasts it.
struct RoomFacts {
  std::string id;         ///< Its name, '@' and random digits.
  RoomSettings settings;  ///< With no hooks and no journal.
  std::shared_ptr<const Bundle> level_bundle;
  std::size_t kept_events = 0;
};

/// As of a room's last tick.
struct RoomCensus {
  Tick tick = 0;
  std::size_t entities = 0;
  std::size_t streams = 0;
  std::size_t players = 0;  ///< As `Room::player_count` has it.
};

/// A room that ticks on a thread of its own. Any thread may call this, even once it has closed, and none
/// waits.
class HostedRoom {
 public:
  using Task = std::function<void(Room&)>;
  using Step = std::function<bool(Room&)>;  ///< Gives whether it has finished.
  using Done = std::function<void(const Status&)>;

  virtual ~HostedRoom() = default;

  [[nodiscard]] virtual const RoomFacts& facts() const = 0;
  [[nodiscard]] virtual RoomCensus census() const = 0;
  [[nodiscard]] virtual EventLog& events() = 0;

  /// Only for tasks.
  [[nodiscard]] virtual RequestLedger& requests() = 0;

  // Each of these calls `done` once: with what the task threw, or with why the room closed first.

  /// Calls `step` between ticks, until it has finished. Ticks that fall due run between two calls.
  virtual void read(Step step, Done done) = 0;

  /// Runs `task` just before a tick, and `done` just after. It is the next, unless earlier changes fill that.
  virtual void change(Task task, Done done) = 0;
};

class RoomHost {
 public:
  virtual ~RoomHost() = default;

  // These two wait, so call them on a thread that ticks no room, and one at a time. They throw Error.
  virtual std::shared_ptr<HostedRoom> open(RoomSettings settings, std::size_t kept_events) = 0;
  virtual void close(const HostedRoom& room, const Status& status) = 0;

  /// By name or id. Throws Refusal if it is not open.
  [[nodiscard]] virtual std::shared_ptr<HostedRoom> at(const std::string& room) const = 0;

  /// By name.
  [[nodiscard]] virtual std::vector<std::shared_ptr<HostedRoom>> list() const = 0;
};

}  // namespace footfall
