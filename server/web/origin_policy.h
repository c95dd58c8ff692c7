#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/web/http.h"

namespace footfall::web {

/// Keeps other sites' pages from using a visitor's browser to reach the server. Programs that are not
/// browsers send no Origin, and pass.
class OriginPolicy {
 public:
  /// `origins` are the other sites that are allowed. `trusts_loopback` is for a server whose only guard is
  /// that it listens on loopback. Throws Error for an origin that is not one.
  OriginPolicy(std::span<const std::string> origins, bool has_tls, bool trusts_loopback);

  /// Why the request is refused, if it is.
  [[nodiscard]] std::optional<std::string> refusal(const Request& request) const;

 private:
  [[nodiscard]] bool allows_host(const std::string& host) const;
  [[nodiscard]] bool allows_origin(const std::string& origin, const std::string& host) const;

  std::vector<std::string> origins_;  ///< As a browser writes them.
  bool has_tls_;
  bool trusts_loopback_;
};

}  // namespace footfall::web
