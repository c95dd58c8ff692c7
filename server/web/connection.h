#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>

#include "server/web/http.h"

namespace footfall {
class Peer;
}

namespace footfall::web {

class Socket;

struct Handlers {
  std::function<Reply(const Request&)> answer;
  std::function<void(std::shared_ptr<Peer>)> accept;  ///< Given each connection that became a WebSocket.

  /// What those hold between them. They may outlive the listener.
  std::shared_ptr<std::atomic<std::size_t>> unread_bytes = std::make_shared<std::atomic<std::size_t>>(0);
};

/// Answers a socket's requests until it closes or becomes a Play stream. `handlers` outlives it.
void serve_connection(std::shared_ptr<Socket> socket, const Handlers& handlers);

}  // namespace footfall::web
