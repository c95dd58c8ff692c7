#include "client/grpc/bundle_call.h"

#include <utility>

#include "footfall/v1/play.pb.h"

namespace footfall {
namespace {

constexpr std::size_t kMaxBundleBytes = std::size_t{1} << 30;  // Hours of animation.

}  // namespace

BundleCall::BundleCall(CallQueue& queue, const Endpoint& server, BundleHash hash, const std::string& token,
                       OnEnd on_end)
    : on_end_(std::move(on_end)) {
  v1::GetBundleRequest request;
  request.set_hash(hash);
  request.set_token(token);
  Call::Handlers handlers;
  handlers.on_writable = [this, bytes = request.SerializeAsString()] { call_->write(bytes, true); };
  handlers.on_message = [this](std::string_view message) { receive(message); };
  handlers.on_end = [this](const Status& status) { end(status); };
  call_.emplace(queue, server, "/footfall.v1.Game/GetBundle", std::move(handlers));
}

void BundleCall::check_silence() {
  if (call_ && CallQueue::now() - last_heard_ > kSilenceLimitSeconds) {
    end({StatusCode::kDeadlineExceeded, "the download has stalled"});
  }
}

void BundleCall::receive(std::string_view message) {
  v1::BundleChunk chunk;
  const bool parsed = chunk.ParseFromArray(message.data(), static_cast<int>(message.size()));
  bytes_ += chunk.data();
  last_heard_ = CallQueue::now();
  if (!parsed || bytes_.size() > kMaxBundleBytes) end({StatusCode::kInvalidArgument, "it is malformed"});
}

void BundleCall::end(const Status& status) {
  call_.reset();
  on_end_(status, std::exchange(bytes_, {}));
}

}  // namespace footfall
