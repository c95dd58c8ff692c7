#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace footfall {

/// Somewhere to listen.
struct Address {
  std::string host = "127.0.0.1";  ///< A name or a number; an IPv6 one has no brackets here.
  std::uint16_t port = 0;          ///< 0 takes a free one.
};

/// Reads HOST:PORT, with an IPv6 host in brackets. With no host, it is loopback. Throws Error.
[[nodiscard]] Address parse_address(std::string_view text);

[[nodiscard]] std::string to_string(const Address& address);

}  // namespace footfall
