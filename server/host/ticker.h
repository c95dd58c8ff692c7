#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "server/world/workers.h"

namespace footfall {

/// Threads that run tickers. It outlives them.
class WorkerPool {
 public:
  explicit WorkerPool(int threads);
  ~WorkerPool();

  /// For a room that ticks on this pool: the threads that are idle help with its tick, and it waits for no
  /// other.
  [[nodiscard]] std::shared_ptr<Workers> helpers();

 private:
  friend class Ticker;
  struct Threads;
  std::unique_ptr<Threads> threads_;
};

/// Calls a function at a fixed rate on a pool. Its ticks and posted tasks never overlap each other.
class Ticker {
 public:
  using Clock = std::chrono::steady_clock;

  /// Late ticks run back to back until they are on time. Any more lateness than this is written off, since a
  /// long burst would only overrun the clients' acknowledgement windows.
  static constexpr std::chrono::milliseconds kLongestCatchUp{250};

  struct Beat {
    Clock::time_point next_due;               ///< A call that ends after this has overrun.
    std::chrono::microseconds last_duration;  ///< Of the call before.
    Clock::duration written_off;              ///< Since that call.
  };
  using Callback = std::function<void(const Beat&)>;

  Ticker(WorkerPool& pool, int ticks_per_second, Callback callback);

  /// Waits for the tasks that were posted, and for a tick in progress.
  ~Ticker();

  /// Gives whether it has finished. Until then it is called again.
  using Task = std::function<bool()>;

  /// Runs `task` between ticks, after those that came before. However many wait, a tick that is due runs
  /// between two calls. Any thread may call this.
  void post(Task task);

 private:
  class Timer;
  std::unique_ptr<Timer> timer_;
};

}  // namespace footfall
