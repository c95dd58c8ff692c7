#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "client/core/posable_character.h"
#include "client/grpc/call.h"

namespace footfall {

/// What the clients of one thread can share: a queue, a clock and the bundles that they have fetched.
class Network {
 public:
  /// Sends and receives for all its clients, waiting up to `seconds` for anything to arrive.
  void poll(double seconds = 0.0) { queue_.poll(seconds); }

  /// Seconds, on a steady clock.
  [[nodiscard]] static double now();

 private:
  friend class Client;

  /// A bundle on its way, or what came of it.
  struct Download {
    std::optional<Call> call;
    std::string bytes;
    double last_heard = now();
    std::unique_ptr<const PosableCharacter> character;
    std::optional<Status> failure;

    /// The failure, or else that it has stalled.
    [[nodiscard]] std::optional<Status> fault() const;
  };

  /// Starts the download, unless it has been started before and has not failed.
  [[nodiscard]] std::shared_ptr<const Download> fetch(const std::string& server, const Schema& schema);

  CallQueue queue_;
  std::map<BundleHash, std::shared_ptr<Download>> downloads_;
};

}  // namespace footfall
