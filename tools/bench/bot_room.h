#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "client/bots/bot.h"
#include "server/world/room.h"

namespace footfall {

/// A room of its first character, played by the load test's bots with no network between them.
class BotRoom {
 public:
  enum class Play : std::uint8_t {
    kDefault,  ///< As the load test does, stops and attacks included.
    kMoving,   ///< Where they would stop or attack, they carry on.
  };

  /// They start at `places`, in turn, or without any at the room's spawn points.
  BotRoom(RoomSettings settings, std::size_t count, Play play, std::span<const Root> places = {});

  /// Lets each bot choose its input for the next tick.
  void think();

  /// Does that, and ticks the room. Gives the processor seconds of the tick alone.
  double tick();

  /// Runs until each has a full history and is out of step with the others.
  void warm_up();

  [[nodiscard]] Room& room() { return room_; }

  /// Of all their ticks since `warm_up`, the share in which one moved.
  [[nodiscard]] double share_moving() const;

  /// What the bots themselves hold, and a server would not.
  [[nodiscard]] std::size_t own_bytes() const { return players_.capacity() * sizeof(Player); }

 private:
  struct Player {
    Bot bot;
    glm::dvec3 position{0.0};
    Input held;
  };

  Room room_;
  Play play_;
  std::vector<Player> players_;  ///< In the order of the room's entities.
  std::size_t steps_ = 0;
  std::size_t moves_ = 0;
};

}  // namespace footfall
