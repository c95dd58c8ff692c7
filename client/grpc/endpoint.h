#pragma once

#include <string>
#include <utility>

namespace footfall {

/// Where a server is, and how to trust it. A bare "HOST:PORT" converts to one without TLS.
struct Endpoint {
  Endpoint(std::string host_and_port) : address(std::move(host_and_port)) {}
  Endpoint(const char* host_and_port) : address(host_and_port) {}

  /// Trusts the certificates in a PEM file, or with no file the system's. Throws Error if it cannot read any.
  [[nodiscard]] static Endpoint with_tls(std::string host_and_port, const std::string& ca_file = {});

  std::string address;
  bool tls = false;
  std::string roots;  ///< PEM; empty for the system's.
};

}  // namespace footfall
