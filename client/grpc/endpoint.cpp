#include "client/grpc/endpoint.h"

#include <fstream>
#include <sstream>

#include "shared/asset/error.h"

namespace footfall {

Endpoint Endpoint::with_tls(std::string host_and_port, const std::string& ca_file) {
  Endpoint endpoint(std::move(host_and_port));
  endpoint.tls = true;
  if (ca_file.empty()) return endpoint;

  const std::ifstream file(ca_file, std::ios::binary);
  if (!file) throw Error("cannot open the CA file '" + ca_file + "'");
  std::ostringstream text;
  text << file.rdbuf();
  endpoint.roots = std::move(text).str();
  if (endpoint.roots.find("-----BEGIN CERTIFICATE-----") == std::string::npos) {
    throw Error("the CA file '" + ca_file + "' holds no PEM certificate");
  }
  return endpoint;
}

}  // namespace footfall
