#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "client/core/posable_character.h"
#include "client/grpc/bundle_call.h"

namespace footfall {

/// What the clients of one thread can share: a queue, a clock and the bundles that they have fetched.
class Network {
 public:
  /// Sends and receives for all its clients, waiting up to `seconds` for anything to arrive.
  void poll(double seconds = 0.0);

  /// Seconds, on a steady clock.
  [[nodiscard]] static double now() { return CallQueue::now(); }

 private:
  friend class Connection;

  /// A character or a level on its way, or what came of it.
  struct Download {
    std::optional<BundleCall> call;
    std::shared_ptr<const PosableCharacter> character;  ///< One of these two, once it has come.
    std::optional<Level> level;
    std::optional<Status> failure;
  };

  /// Fills in a download from its bytes, or throws Error.
  using Decode = std::function<void(std::string_view, Download&)>;

  // Each starts the download, unless it has been started before and has not failed.
  [[nodiscard]] std::shared_ptr<Download> fetch_character(const Endpoint& server, const std::string& token,
                                                          const Schema& schema);
  [[nodiscard]] std::shared_ptr<Download> fetch_level(const Endpoint& server, const std::string& token,
                                                      BundleHash hash);
  [[nodiscard]] std::shared_ptr<Download> fetch(const Endpoint& server, const std::string& token,
                                                BundleHash hash, const std::string& what,
                                                const Decode& decode);

  CallQueue queue_;
  std::map<BundleHash, std::shared_ptr<Download>> downloads_;

  /// What `poll` is to call, and when, if it still exists by then.
  std::multimap<double, std::weak_ptr<std::function<void()>>> alarms_;
};

}  // namespace footfall
