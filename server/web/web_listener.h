#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/access/bundle_finder.h"
#include "server/access/tls_identity.h"
#include "server/web/web_settings.h"
#include "server/world/peer.h"

namespace footfall {

struct TextReply {
  unsigned status = 200;
  std::string text;
  std::string_view type = "text/plain; charset=utf-8";
};

/// Serves the page, bundles and meshes over HTTP, and Play streams over WebSocket, on a thread of its own.
class WebListener {
 public:
  /// Its functions are called on the listener's thread.
  struct Settings {
    std::string host;
    std::uint16_t port = 0;  ///< 0 takes a free one.
    std::optional<TlsIdentity> tls;
    bool has_keys = false;
    WebSettings web;
    BundleFinder find_bundle;

    /// Given each new Play stream. It must close every one, sooner or later.
    std::function<void(std::shared_ptr<Peer>)> accept;

    /// Answers the server's own paths, such as /healthz, and no others.
    std::function<std::optional<TextReply>(std::string_view path)> report;
  };

  /// Throws what the constructor would for a wrong setting.
  static void check(Settings settings);

  /// Throws Error if the address cannot be bound, or a setting is wrong.
  explicit WebListener(Settings settings);

  /// Close every peer first. Streams get a second to finish, and are then cut.
  ~WebListener();

  [[nodiscard]] std::uint16_t port() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
