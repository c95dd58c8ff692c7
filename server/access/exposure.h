#pragma once

#include <string>
#include <string_view>

namespace footfall {

/// What stands between a listener and whoever can reach it.
struct Protection {
  bool keys = false;
  bool backend_secret = false;
  bool tls = false;
  bool allow_anyone = false;
};

/// Whether it is `localhost`, or a numeric loopback address. Any other name could resolve to anything.
[[nodiscard]] bool is_loopback_host(std::string_view host);

/// Throws Error if a listener must not bind `host`. Otherwise gives a warning, or nothing if all is well.
[[nodiscard]] std::string check_exposure(std::string_view purpose, std::string_view host,
                                         const Protection& protection);

}  // namespace footfall
