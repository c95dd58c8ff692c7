#pragma once

#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "server/net/connection_ledger.h"

namespace footfall::net {

/// Accepts connections for gRPC. Its own listener (1.51) stops for good the first time that the process has
/// no descriptor to spare, which anyone could bring about with idle connections.
class TcpAcceptor {
 public:
  /// Takes over a connection, which does not block.
  using Accept = std::function<void(int listener, int connection)>;

  /// Binds each address of HOST:PORT. It keeps `ledger`, which outlives it, and accepts no more while that
  /// has `most_connections`. Throws Error.
  TcpAcceptor(const std::string& address, ConnectionLedger& ledger, std::size_t most_connections);

  [[nodiscard]] int port() const { return port_; }

  /// Calls `accept` on a thread of its own, until this is destroyed.
  void start(Accept accept);

 private:
  struct Listeners {
    Listeners() = default;
    Listeners(const Listeners&) = delete;
    Listeners& operator=(const Listeners&) = delete;
    ~Listeners();

    std::vector<int> descriptors;
  };

  void run(const std::stop_token& stop, const Accept& accept) const;

  ConnectionLedger& ledger_;
  std::size_t most_connections_;
  Listeners listeners_;
  int port_ = 0;
  std::jthread thread_;
};

}  // namespace footfall::net
