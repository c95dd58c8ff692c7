#include "server/access/exposure.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall {

bool is_loopback_host(std::string_view host) {
  const std::string text(host);
  if (in_addr v4{}; inet_pton(AF_INET, text.c_str(), &v4) == 1)
    return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  if (in6_addr v6{}; inet_pton(AF_INET6, text.c_str(), &v6) == 1) return IN6_IS_ADDR_LOOPBACK(&v6);
  return host == "localhost";
}

std::string check_exposure(std::string_view purpose, std::string_view host, const Protection& protection) {
  if (is_loopback_host(host) || (protection.keys && protection.tls)) return "";
  if (protection.keys) {
    return fmt::format(
        "{} on {} has no TLS, so tokens and secrets cross the network in the clear; give --tls-cert and "
        "--tls-key, unless a proxy in front of it does the encrypting",
        purpose, host);
  }
  if (protection.allow_anyone) {
    const bool leaks = protection.backend_secret && !protection.tls;
    return fmt::format("{} on {} lets anyone join, since the server has no keys{}", purpose, host,
                       leaks ? "; with no TLS, the backend's secret crosses the network in the clear" : "");
  }
  throw Error(
      fmt::format("will not listen for {} on {}: it is not loopback, and with no keys anyone could join; "
                  "give `serve` a --key-file "
                  "(`footfall key` makes one), or --allow-anyone if that is meant",
                  purpose, host));
}

}  // namespace footfall
