#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/access/tls_identity.h"

namespace footfall::web {

class Socket;

/// Accepts TCP connections, and runs all their operations on a thread of its own.
class SocketListener {
 public:
  /// Given each connection, after its TLS handshake if there is one.
  using Accept = std::function<void(std::shared_ptr<Socket>)>;

  /// Throws Error if the address cannot be bound.
  SocketListener(const std::string& host, std::uint16_t port, const std::optional<TlsIdentity>& tls,
                 Accept accept);

  /// Sockets that are kept open get a second to finish. The rest are cut.
  ~SocketListener();

  [[nodiscard]] std::uint16_t port() const;

 private:
  class Acceptor;
  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace footfall::web
