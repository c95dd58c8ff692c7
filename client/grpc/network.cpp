#include "client/grpc/network.h"

#include <algorithm>

#include "shared/asset/error.h"

namespace footfall {

void Network::poll(double seconds) {
  queue_.poll(alarms_.empty() ? seconds : std::min(seconds, alarms_.begin()->first - now()));
  for (const double time = now(); !alarms_.empty() && alarms_.begin()->first <= time;) {
    if (const auto task = alarms_.extract(alarms_.begin()).mapped().lock()) (*task)();
  }
}

std::shared_ptr<Network::Download> Network::fetch_character(const Endpoint& server, const std::string& token,
                                                            const Schema& schema) {
  return fetch(server, token, schema.bundle_hash, "the bundle of '" + schema.name + "'",
               [schema](std::string_view bytes, Download& download) {
                 download.character = std::make_shared<PosableCharacter>(bytes, schema);
               });
}

std::shared_ptr<Network::Download> Network::fetch_level(const Endpoint& server, const std::string& token,
                                                        BundleHash hash) {
  return fetch(server, token, hash, "the level", [hash](std::string_view bytes, Download& download) {
    download.level = decode_level(bytes, hash);
  });
}

std::shared_ptr<Network::Download> Network::fetch(const Endpoint& server, const std::string& token,
                                                  BundleHash hash, const std::string& what,
                                                  const Decode& decode) {
  std::shared_ptr<Download>& slot = downloads_[hash];
  if (slot && !slot->failure) return slot;
  slot = std::make_shared<Download>();
  Download& download = *slot;
  download.call.emplace(queue_, server, hash, token,
                        [&download, what, decode](Status status, const std::string& bytes) {
                          try {
                            if (status.ok()) return decode(bytes, download);
                          } catch (const Error& error) {
                            status = {StatusCode::kFailedPrecondition, error.what()};
                          }
                          download.failure = {status.code, "cannot fetch " + what + ": " + status.message};
                        });
  return slot;
}

}  // namespace footfall
