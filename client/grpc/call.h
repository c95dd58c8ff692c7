#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "client/grpc/endpoint.h"
#include "shared/wire/protocol.h"

namespace footfall {

/// Runs gRPC calls on the thread that polls it, so a client needs no thread and no lock.
class CallQueue {
 public:
  CallQueue();

  /// Destroy every call first. It waits, for half a second at most, for those that were told to `finish`.
  ~CallQueue();

  /// Runs the handlers of all that has arrived, waiting up to `seconds` for the first.
  void poll(double seconds);

  /// Seconds, on a steady clock.
  [[nodiscard]] static double now();

 private:
  friend class Call;
  struct Queue;
  std::unique_ptr<Queue> queue_;
};

/// A stream of messages as bytes, on a connection of its own. Destroying it cancels it, unless it was
/// told to `finish`.
class Call {
 public:
  struct Handlers {
    std::function<void(std::string_view)> on_message;
    std::function<void()> on_writable;  ///< A write has finished, or the call has started.
    std::function<void(Status)> on_end;
  };

  /// `method` is a path such as /footfall.v1.Game/Play.
  Call(CallQueue& queue, const Endpoint& server, const std::string& method, Handlers handlers);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// Only one write may be in flight.
  [[nodiscard]] bool writable() const;

  /// `last` closes the sending side.
  void write(std::string_view message, bool last = false);

  /// Closes the sending side, and lets the call run out unheard. No handler is called after this.
  void finish();

 private:
  class Stream;
  std::shared_ptr<Stream> stream_;
};

}  // namespace footfall
