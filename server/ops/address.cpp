#include "server/ops/address.h"

#include <charconv>

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall {

Address parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  std::string_view host = text.substr(0, colon);
  const std::string_view port = text.substr(colon == std::string_view::npos ? text.size() : colon + 1);
  const bool bracketed = host.size() > 2 && host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);

  Address address;
  const auto [end, fault] = std::from_chars(port.data(), port.data() + port.size(), address.port);
  const bool odd_host = host.find_first_of(bracketed ? "[]/ " : "[]/ :") != std::string_view::npos;
  if (fault != std::errc() || end != port.data() + port.size() || odd_host) {
    throw Error(
        fmt::format("'{}' is not HOST:PORT with a port from 0 to 65535, such as 127.0.0.1:7470", text));
  }
  if (!host.empty()) address.host = host;
  return address;
}

std::string to_string(const Address& address) {
  const bool is_ipv6 = address.host.find(':') != std::string::npos;
  return is_ipv6 ? fmt::format("[{}]:{}", address.host, address.port)
                 : fmt::format("{}:{}", address.host, address.port);
}

}  // namespace footfall
