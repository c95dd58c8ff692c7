#pragma once

#include <memory>
#include <string>

#include "client/c/presence.h"

namespace footfall::sdk {

/// The library's own host for a Presence. It does what footfall.h asks of any other.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Passes on all that has arrived, waiting up to `seconds` for the first. Returns the time.
  virtual double poll(double seconds) = 0;

  /// Carries out the presence's requests, and sends its messages.
  virtual void flush() = 0;
};

struct ServerAddress {
  std::string address;
  bool tls = false;
  std::string ca_file;
};

/// `presence` outlives the result. Throws Error, and always does in the library with no gRPC.
[[nodiscard]] std::unique_ptr<Transport> make_transport(Presence& presence, const ServerAddress& server);

}  // namespace footfall::sdk
