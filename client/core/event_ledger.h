#pragma once

#include <cstdint>
#include <vector>

#include "client/core/notices.h"

namespace footfall {

/// The events of a predicted entity that the game has been given and the server has not yet confirmed. It
/// sees to it that those given, less those cancelled, come to exactly the server's. Times are input numbers.
class EventLedger {
 public:
  /// An event that the server has had may come up to `grace` ticks later than it was predicted.
  explicit EventLedger(std::uint64_t grace) : grace_(grace) {}

  /// The step for input `sequence` fired this. It is news unless an abandoned prediction fired it before.
  void predict(const GameEvent& event, std::uint64_t sequence);

  /// The server fired this. It is news unless it was predicted.
  void confirm(const GameEvent& event);

  /// All that was predicted is abandoned, and may be predicted again.
  void abandon();

  /// The server has told all up to `sequence`. Cancels what it has passed by.
  void settle(std::uint64_t sequence);

  /// Appends what the game has yet to be told.
  void take_news(std::vector<GameEvent>& events);

 private:
  struct Entry {
    GameEvent event;
    std::uint64_t sequence = 0;
    bool abandoned = false;
  };

  std::uint64_t grace_;
  std::vector<Entry> unconfirmed_;
  std::vector<GameEvent> news_;
};

}  // namespace footfall
