#pragma once

#include <memory>

#include "tests/bench/tapes.h"

namespace footfall {

/// The least that gRPC can do in place of a server: one thread on one completion queue. In each tick it
/// writes every stream the next message of its tape. It reads all that clients send, and parses none of it.
class GrpcFloor {
 public:
  /// Listens on a free port of the loopback address. `tapes` outlives this.
  explicit GrpcFloor(const Tapes& tapes);
  ~GrpcFloor();

  [[nodiscard]] int port() const;

  /// Serves until the process ends.
  [[noreturn]] void run();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace footfall
