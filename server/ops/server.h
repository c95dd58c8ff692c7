#pragma once

#include <memory>
#include <vector>

#include "server/ops/address.h"
#include "server/world/room_settings.h"

namespace footfall {

struct ServerSettings {
  Address grpc;
  Address http;
  std::vector<RoomSettings> rooms;  ///< One or more; the first is the default.
  int worker_threads = 1;           ///< A room ticks on one at a time, so more than the rooms is no use.
  int network_threads = 1;
};

/// A running server: rooms that tick on worker threads, with gRPC and HTTP in front of them.
class Server {
 public:
  /// It is listening when this returns. Throws Error.
  explicit Server(const ServerSettings& settings);

  /// Reports that it is not serving, refuses joins, tells each client why it ends, and stops.
  /// No client can hold that up for more than about two seconds.
  ~Server();

  /// With the ports that were bound.
  [[nodiscard]] Address grpc_address() const;
  [[nodiscard]] Address http_address() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
