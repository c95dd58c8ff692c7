#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "server/world/join_request.h"
#include "server/world/peer.h"

namespace footfall {

/// Holds new streams until they say which room they want. Times are seconds, on any steady clock.
class Lobby {
 public:
  /// Takes over a peer that has asked to join.
  using Admit = std::function<void(JoinRequest, std::shared_ptr<Peer>)>;

  explicit Lobby(Admit admit) : admit_(std::move(admit)) {}

  void enter(std::shared_ptr<Peer> peer, double now);

  /// Admits those whose Join has come, and refuses the malformed and the late. After many bytes, the rest
  /// wait for the next call.
  void poll(double now);

  /// Ends every waiting stream.
  void close(const Status& status);

 private:
  struct Waiting {
    std::shared_ptr<Peer> peer;
    double deadline = 0.0;
  };

  /// Whether it has left the lobby. Adds what it read to `bytes`.
  bool attend(const Waiting& waiting, double now, std::size_t& bytes);

  Admit admit_;
  std::vector<Waiting> waiting_;
};

}  // namespace footfall
