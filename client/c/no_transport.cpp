#include "client/c/transport.h"
#include "shared/asset/error.h"

namespace footfall::sdk {

std::unique_ptr<Transport> make_transport(Presence& /*presence*/, const ServerAddress& /*server*/) {
  throw Error(
      "libfootfall-core has no gRPC: link libfootfall, or use footfall_create with your own transport");
}

}  // namespace footfall::sdk
