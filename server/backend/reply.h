#pragma once

#include <memory>
#include <string>
#include <utility>

#include "server/backend/backend_call.h"
#include "server/backend/quota.h"

namespace footfall {

/// A call that is yet to be answered. Any thread may answer it, once.
class Reply {
 public:
  /// `share` is what the call holds until then.
  Reply(std::shared_ptr<BackendCall> call, Quota::Share share)
      : call_(std::move(call)), share_(std::move(share)) {}

  [[nodiscard]] BackendCall& call() const { return *call_; }

  /// The system call that sends it is made on the transport's thread.
  void send(std::string response) const {
    call_->defer([reply = *this, bytes = std::make_shared<const std::string>(std::move(response))] {
      reply.call_->write(*bytes, [reply] { reply.call_->finish({}); });
    });
  }

  void refuse(const Status& status) const {
    call_->defer([call = call_, status] { call->finish(status); });
  }

  /// Refuses the call with whatever `work` throws.
  template <typename Work>
  void attempt(Work&& work) const {
    if (const Status status = status_of(work); !status.ok()) refuse(status);
  }

 private:
  std::shared_ptr<BackendCall> call_;
  Quota::Share share_;
};

}  // namespace footfall
