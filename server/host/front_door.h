#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "server/access/access.h"
#include "server/host/room_registry.h"
#include "server/world/lobby.h"

namespace footfall {

/// Lets clients in to rooms and their bundles, the same for every transport. Any thread may call it.
class FrontDoor {
 public:
  /// The first three outlive this. A join that names no room goes to `default_room`, unless that is empty.
  FrontDoor(const Access& access, RoomRegistry& rooms, WorkerPool& workers, std::string default_room);

  /// Takes over a new Play stream.
  void accept(std::shared_ptr<Peer> peer);

  /// A BundleFinder.
  [[nodiscard]] Status find_bundle(BundleHash hash, std::string_view token,
                                   std::shared_ptr<const Bundle>& bundle) const;

  /// Ends the streams that have not joined, and refuses any more.
  void close();
  [[nodiscard]] bool is_open() const;

 private:
  void poll();
  void admit(JoinRequest request, const std::shared_ptr<Peer>& peer) const;
  [[nodiscard]] Status no_such_room(const std::string& name) const;

  const Access& access_;
  RoomRegistry& rooms_;
  std::string default_room_;
  mutable std::mutex mutex_;  ///< Guards the two below.
  bool open_ = true;
  Lobby lobby_;
  Ticker ticker_;
};

}  // namespace footfall
