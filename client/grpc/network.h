#pragma once

#include <functional>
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
  void poll(double seconds = 0.0);

  /// Seconds, on a steady clock.
  [[nodiscard]] static double now();

 private:
  friend class Client;

  /// A character or a level on its way, or what came of it.
  struct Download {
    std::optional<Call> call;
    std::string bytes;
    double last_heard = now();
    std::shared_ptr<const PosableCharacter> character;  ///< One of these two, once it has come.
    std::optional<Level> level;
    std::optional<Status> failure;

    /// The failure, or else that it has stalled.
    [[nodiscard]] std::optional<Status> fault() const;
  };

  /// Fills in a download from its bytes, or throws Error.
  using Decode = std::function<void(std::string_view, Download&)>;

  // Each starts the download, unless it has been started before and has not failed.
  [[nodiscard]] std::shared_ptr<const Download> fetch_character(const std::string& server,
                                                                const Schema& schema);
  [[nodiscard]] std::shared_ptr<const Download> fetch_level(const std::string& server, BundleHash hash);
  [[nodiscard]] std::shared_ptr<const Download> fetch(const std::string& server, BundleHash hash,
                                                      const std::string& what, const Decode& decode);

  CallQueue queue_;
  std::map<BundleHash, std::shared_ptr<Download>> downloads_;

  /// What `poll` is to call, and when, if it still exists by then.
  std::multimap<double, std::weak_ptr<std::function<void()>>> alarms_;
};

}  // namespace footfall
