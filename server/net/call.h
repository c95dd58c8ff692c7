#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

#include <grpcpp/alarm.h>

#include "server/net/connection_ledger.h"
#include "server/net/grpc_listener.h"
#include "server/net/raw_service.h"

// What the server's gRPC calls have in common. Private to this folder: it includes gRPC.

namespace footfall::net {

/// Every tag on a queue points to one of these. It is told whether its operation succeeded.
using Completion = std::function<void(bool ok)>;

inline void complete(void* tag, bool ok) {
  const Completion completion = *static_cast<Completion*>(tag);  // It may destroy its owner.
  completion(ok);
}

/// Counts the calls that may still start an operation. A queue must not shut down before they are gone.
class CallCount {
 public:
  void add() {
    const std::lock_guard lock(mutex_);
    ++count_;
  }

  void remove() {
    const std::lock_guard lock(mutex_);
    if (--count_ == 0) none_left_.notify_all();
  }

  void wait_for_none() {
    std::unique_lock lock(mutex_);
    none_left_.wait(lock, [&] { return count_ == 0; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable none_left_;
  std::size_t count_ = 0;
};

/// Runs completions on a queue's thread. Those that are handed over close together share one wake-up.
class Errands {
 public:
  explicit Errands(grpc::CompletionQueue& queue) : queue_(queue) {}

  void add(Completion& task) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(&task);
    if (waiting_.size() == 1) alarm_.Set(&queue_, gpr_time_0(GPR_CLOCK_MONOTONIC), &rung_);
  }

 private:
  void run() {
    {
      const std::lock_guard lock(mutex_);
      running_.swap(waiting_);
    }
    for (Completion* task : running_) complete(task, true);
    running_.clear();
  }

  grpc::CompletionQueue& queue_;
  grpc::Alarm alarm_;
  Completion rung_ = [this](bool /*ok*/) { run(); };
  std::mutex mutex_;
  std::vector<Completion*> waiting_;
  std::vector<Completion*> running_;
};

/// What a call needs of its server, all of which outlives it.
struct CallHost {
  grpc::ServerCompletionQueue& queue;
  Errands& errands;
  const GrpcListener::Settings& settings;
  CallCount& calls;
  const ConnectionLedger& connections;
};

/// A call's first member, so that the call counts until all else of it is destroyed.
struct CountedHost : CallHost {
  explicit CountedHost(const CallHost& host) : CallHost(host) { calls.add(); }
  CountedHost(const CountedHost&) = delete;
  CountedHost& operator=(const CountedHost&) = delete;
  ~CountedHost() { calls.remove(); }
};

/// A method of a service that outlives its calls.
struct Method {
  RawService& service;
  std::size_t index = 0;
};

// Each serves its method on the host's queue, until the server shuts down.
void serve_play(const CallHost& host, const Method& method);
void serve_bundles(const CallHost& host, const Method& method);
void serve_backend(const CallHost& host, const Method& method);

}  // namespace footfall::net
