#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/access/bundle_finder.h"
#include "server/access/tls_identity.h"
#include "server/world/peer.h"

namespace footfall {

class Backend;

/// Serves Game, Backend or both, with health and reflection, on completion queues with threads of their own.
class GrpcListener {
 public:
  struct Settings {
    std::string address;  ///< HOST:PORT; port 0 takes a free one.
    int threads = 1;
    std::optional<TlsIdentity> tls;  ///< With none, it speaks in the clear.

    /// For the health service. Any thread may call it.
    std::function<bool()> is_serving;

    /// Given each new Play stream, on a queue's thread. It must close every one, sooner or later.
    /// With none, the Game service is not served here.
    std::function<void(std::shared_ptr<Peer>)> accept;
    BundleFinder find_bundle;  ///< Needed with `accept`.

    /// With none, the Backend service is not served here. It outlives the listener.
    Backend* backend = nullptr;
    /// Needed with `backend`. Given each call's `authorization` metadata, on a queue's thread.
    std::function<Status(std::string_view authorization)> check_backend;
  };

  /// Throws Error if the address cannot be bound.
  explicit GrpcListener(Settings settings);

  /// Close every peer first. Calls get a second to finish, and are then cancelled.
  ~GrpcListener();

  [[nodiscard]] int port() const;

  /// Makes the health service answer NOT_SERVING for good, and ends its watches.
  void report_stopping();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
