#include "client/grpc/network.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "footfall/v1/play.pb.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr std::size_t kMaxBundleBytes = std::size_t{1} << 30;  // Hours of animation.

}  // namespace

void Network::poll(double seconds) {
  queue_.poll(alarms_.empty() ? seconds : std::min(seconds, alarms_.begin()->first - now()));
  for (const double time = now(); !alarms_.empty() && alarms_.begin()->first <= time;) {
    if (const auto task = alarms_.extract(alarms_.begin()).mapped().lock()) (*task)();
  }
}

double Network::now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::optional<Status> Network::Download::fault() const {
  if (failure || character || level || now() - last_heard < kSilenceLimitSeconds) return failure;
  return Status{StatusCode::kDeadlineExceeded, "the download of a bundle has stalled"};
}

std::shared_ptr<const Network::Download> Network::fetch_character(const std::string& server,
                                                                  const Schema& schema) {
  return fetch(server, schema.bundle_hash, "the bundle of '" + schema.name + "'",
               [schema](std::string_view bytes, Download& download) {
                 download.character = std::make_shared<PosableCharacter>(bytes, schema);
               });
}

std::shared_ptr<const Network::Download> Network::fetch_level(const std::string& server, BundleHash hash) {
  return fetch(server, hash, "the level", [hash](std::string_view bytes, Download& download) {
    download.level = decode_level(bytes, hash);
  });
}

std::shared_ptr<const Network::Download> Network::fetch(const std::string& server, BundleHash hash,
                                                        const std::string& what, const Decode& decode) {
  std::shared_ptr<Download>& slot = downloads_[hash];
  if (slot && !slot->fault()) return slot;
  slot = std::make_shared<Download>();
  Download& download = *slot;

  const auto fail = [&download, what](StatusCode code, const std::string& cause) {
    download.failure = {code, "cannot fetch " + what + ": " + cause};
    download.call.reset();
  };
  Call::Handlers handlers;
  handlers.on_writable = [&download, hash] {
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
  handlers.on_end = [&download, fail, decode](const Status& status) {
    if (!status.ok()) return fail(status.code, status.message);
    try {
      decode(std::exchange(download.bytes, {}), download);
      download.call.reset();
    } catch (const Error& error) {
      fail(StatusCode::kFailedPrecondition, error.what());
    }
  };
  download.call.emplace(queue_, server, "/footfall.v1.Game/GetBundle", std::move(handlers));
  return slot;
}

}  // namespace footfall
