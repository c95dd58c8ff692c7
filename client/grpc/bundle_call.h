#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/grpc/call.h"
#include "shared/asset/bundle.h"

namespace footfall {

/// One GetBundle: a character or a level on its way. Destroying it cancels it.
class BundleCall {
 public:
  /// Called once, with the bytes if the status is ok. It must not destroy the call.
  using OnEnd = std::function<void(const Status&, std::string)>;

  BundleCall(CallQueue& queue, const Endpoint& server, BundleHash hash, const std::string& token,
             OnEnd on_end);

  /// Ends the call if nothing has come for too long. Call it now and then.
  void check_silence();

 private:
  void receive(std::string_view message);
  void end(const Status& status);

  OnEnd on_end_;
  std::string bytes_;
  double last_heard_ = CallQueue::now();
  std::optional<Call> call_;
};

}  // namespace footfall
