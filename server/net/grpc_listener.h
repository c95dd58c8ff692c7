#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/world/peer.h"
#include "shared/asset/bundle.h"

namespace footfall {

/// Serves the Game service, health and reflection, on completion queues with threads of their own.
class GrpcListener {
 public:
  struct Settings {
    std::string address;  ///< HOST:PORT; port 0 takes a free one.
    int threads = 1;
    std::vector<std::shared_ptr<const Bundle>> bundles;  ///< The characters and levels that may be fetched.

    /// Given each new Play stream, on a queue's thread. It must close every one, sooner or later.
    std::function<void(std::shared_ptr<Peer>)> accept;
  };

  /// Throws Error if the address cannot be bound.
  explicit GrpcListener(Settings settings);

  /// Close every peer first. Calls get a second to finish, and are then cancelled.
  ~GrpcListener();

  [[nodiscard]] int port() const;

  /// Makes the health service answer NOT_SERVING.
  void report_stopping();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
