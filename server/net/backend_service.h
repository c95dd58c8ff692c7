#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <grpcpp/impl/codegen/service_type.h>

#include "shared/wire/protocol.h"

namespace footfall {
class Backend;
}

namespace footfall::net {

class CallCount;
class ConnectionLedger;

/// Carries the calls of footfall.v1.Backend to a Backend, as bytes. On the wire every kind of call is a
/// stream each way, so one class of call serves all the methods.
class BackendService final : public grpc::Service {
 public:
  /// Given a call's `authorization` metadata. Anything but an ok status is the refusal.
  using Check = std::function<Status(std::string_view authorization)>;

  /// The first two outlive this.
  BackendService(Backend& backend, const ConnectionLedger& connections, Check check);

  /// Takes calls on a queue until the server shuts down. Call it once the server has started.
  void listen(grpc::ServerCompletionQueue& queue, CallCount& calls);

 private:
  class Call;

  Backend& backend_;
  const ConnectionLedger& connections_;
  Check check_;
  std::vector<std::string> paths_;  ///< Of the methods. gRPC points into these.
};

}  // namespace footfall::net
