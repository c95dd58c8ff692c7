#include "server/web/origin_policy.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "server/access/exposure.h"
#include "shared/asset/error.h"

namespace footfall::web {
namespace {

constexpr std::string_view kAnyOrigin = "*";
constexpr std::string_view kSchemeEnd = "://";
constexpr std::size_t kQuotedBytes = 100;  // Of a header, in a refusal.

std::string lowered(std::string_view text) {
  std::string copy(text);
  absl::AsciiStrToLower(&copy);
  return copy;
}

/// Of HOST or HOST:PORT, less the brackets of an IPv6 address.
std::string_view name_of(std::string_view authority) {
  if (authority.starts_with('[')) return authority.substr(1, authority.find(']') - 1);
  return authority.substr(0, authority.find(':'));
}

std::string_view authority_of(std::string_view origin) {
  const std::size_t scheme_end = origin.find(kSchemeEnd);
  return scheme_end == std::string_view::npos ? "" : origin.substr(scheme_end + kSchemeEnd.size());
}

/// In lower case, with no slash at its end and no default port.
std::string as_browsers_write(const std::string& given) {
  std::string origin = lowered(given);
  if (origin == kAnyOrigin) return origin;
  if (origin.ends_with('/')) origin.pop_back();
  const std::string_view authority = authority_of(origin);
  const auto is_plain = [](char letter) { return absl::ascii_isgraph(static_cast<unsigned char>(letter)); };
  if (name_of(authority).empty() || origin.starts_with(kSchemeEnd) ||
      !std::ranges::all_of(origin, is_plain) || authority.find_first_of("/?#@*,") != std::string_view::npos) {
    throw Error(
        fmt::format("{:?} is not an origin; give one site's scheme, host and any port, such as "
                    "https://game.example:8443, "
                    "or * for all",
                    given));
  }
  if ((origin.starts_with("http:") && origin.ends_with(":80")) ||
      (origin.starts_with("https:") && origin.ends_with(":443"))) {
    origin.resize(origin.rfind(':'));
  }
  return origin;
}

}  // namespace

OriginPolicy::OriginPolicy(std::span<const std::string> origins, bool has_tls, bool trusts_loopback)
    : has_tls_(has_tls), trusts_loopback_(trusts_loopback) {
  for (const std::string& origin : origins) origins_.push_back(as_browsers_write(origin));
}

std::optional<std::string> OriginPolicy::refusal(const Request& request) const {
  const std::string host = lowered(request.host);
  if (!allows_host(host)) {
    return fmt::format(
        "a server with no keys answers only as localhost, not as {:?}; name that site with --allow-origin",
        request.host.substr(0, kQuotedBytes));
  }
  if (request.origin.empty() || allows_origin(lowered(request.origin), host)) return std::nullopt;
  return fmt::format("pages from {:?} may not use this server; name that site with --allow-origin",
                     request.origin.substr(0, kQuotedBytes));
}

/// A site can point its own name at 127.0.0.1, and its pages then have the same origin as the server.
bool OriginPolicy::allows_host(const std::string& host) const {
  const std::string_view name = name_of(host);
  return !trusts_loopback_ || host.empty() || is_loopback_host(name) ||
         std::ranges::any_of(origins_, [&](const std::string& origin) {
           return origin != kAnyOrigin && name_of(authority_of(origin)) == name;
         });
}

bool OriginPolicy::allows_origin(const std::string& origin, const std::string& host) const {
  // A server with no TLS may stand behind a proxy that has it.
  if (origin == "https://" + host || (!has_tls_ && origin == "http://" + host)) return true;
  return std::ranges::any_of(
      origins_, [&](const std::string& allowed) { return allowed == kAnyOrigin || allowed == origin; });
}

}  // namespace footfall::web
