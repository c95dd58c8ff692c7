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
  /// Told how long the call before took.
  using Callback = std::function<void(std::chrono::microseconds last_duration)>;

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
