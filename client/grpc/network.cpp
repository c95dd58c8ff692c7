#include "client/grpc/network.h"

#include <chrono>
#include <utility>

#include "footfall/v1/play.pb.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr std::size_t kMaxBundleBytes = std::size_t{1} << 30;  // Hours of animation.

}  // namespace

double Network::now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::optional<Status> Network::Download::fault() const {
  if (failure || character || now() - last_heard < kSilenceLimitSeconds) return failure;
  return Status{StatusCode::kDeadlineExceeded, "the download of a bundle has stalled"};
}

std::shared_ptr<const Network::Download> Network::fetch(const std::string& server, const Schema& schema) {
  std::shared_ptr<Download>& slot = downloads_[schema.bundle_hash];
  if (slot && !slot->fault()) return slot;
  slot = std::make_shared<Download>();
  Download& download = *slot;

  const auto fail = [&download, name = schema.name](StatusCode code, const std::string& cause) {
    download.failure = {code, "cannot fetch the bundle of '" + name + "': " + cause};
    download.call.reset();
  };
  Call::Handlers handlers;
  handlers.on_writable = [&download, hash = schema.bundle_hash] {
    v1::GetBundleRequest request;
    request.set_hash(hash);
    download.call->write(request.SerializeAsString(), true);
  };
  handlers.on_message = [&download, fail](std::string_view message) {
    v1::BundleChunk chunk;
    const bool parsed = chunk.ParseFromArray(message.data(), static_cast<int>(message.size()));
    download.bytes += chunk.data();
    download.last_heard = now();
    if (!parsed || download.bytes.size() > kMaxBundleBytes)
      fail(StatusCode::kInvalidArgument, "it is malformed");
  };
  handlers.on_end = [&download, fail, schema](const Status& status) {
    if (!status.ok()) return fail(status.code, status.message);
    try {
      download.character = std::make_unique<PosableCharacter>(std::exchange(download.bytes, {}), schema);
      download.call.reset();
    } catch (const Error& error) {
      fail(StatusCode::kFailedPrecondition, error.what());
    }
  };
  download.call.emplace(queue_, server, "/footfall.v1.Game/GetBundle", std::move(handlers));
  return slot;
}

}  // namespace footfall
