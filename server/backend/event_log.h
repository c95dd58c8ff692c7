#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "server/world/events.h"

namespace footfall {

/// A room's latest events, numbered from 1. The room appends on its thread, and readers take what they lack
/// on theirs. Nothing is kept for any one reader, so a slow one costs nothing, and finds that it has missed
/// some.
class EventLog {
 public:
  /// What follows some event.
  struct Excerpt {
    std::vector<RoomEvent> events;  ///< None if the very next is no longer kept.
    std::uint64_t forgotten = 0;    ///< The sequence of the last event that is no longer kept,
    std::uint64_t newest = 0;       ///< and of the last of all.
    Tick tick = 0;                  ///< The last that ran.
    std::optional<Status> end;      ///< Why there will be none after `newest`.
  };

  EventLog(std::size_t most_kept, int tick_rate);

  /// Call it after every tick.
  void append(Tick tick, std::span<const RoomEvent> events);
  void close(const Status& status);

  [[nodiscard]] std::uint64_t newest() const;
  [[nodiscard]] Excerpt read(std::uint64_t after, std::size_t most) const;

  /// Calls `wake` once: when there is an event after `after`, tick `until` has run, or the log is closed.
  /// That may be at once, or on the room's thread, so it should only pass work on.
  void wait(std::uint64_t after, Tick until, std::function<void()> wake);

 private:
  struct Waiter {
    std::uint64_t after = 0;
    Tick until = 0;
    std::function<void()> wake;
  };

  /// Lets go of the lock first.
  void wake_due(std::unique_lock<std::mutex>& lock);
  [[nodiscard]] bool is_due(const Waiter& waiter) const;

  std::size_t most_kept_;
  Tick kept_ticks_;

  mutable std::mutex mutex_;
  std::deque<RoomEvent> events_;
  std::uint64_t newest_ = 0;
  Tick tick_ = 0;
  std::optional<Status> end_;
  std::vector<Waiter> waiters_;
};

}  // namespace footfall
