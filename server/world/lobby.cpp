#include "server/world/lobby.h"

#include <fmt/core.h>

#include "server/world/limits.h"

namespace footfall {

void Lobby::enter(std::shared_ptr<Peer> peer, double now) {
  if (waiting_.size() == kMaxWaitingPeers) {
    peer->close({StatusCode::kResourceExhausted, "too many clients are joining; try again shortly"});
    return;
  }
  waiting_.push_back({std::move(peer), now + kJoinLimitSeconds});
}

void Lobby::poll(double now) {
  std::erase_if(waiting_, [&](const Waiting& waiting) { return attend(waiting, now); });
}

void Lobby::close(const Status& status) {
  for (const Waiting& waiting : waiting_) waiting.peer->close(status);
  waiting_.clear();
}

bool Lobby::attend(const Waiting& waiting, double now) {
  Peer& peer = *waiting.peer;
  std::string message;
  const Peer::Inbox inbox = peer.receive(message);
  if (inbox == Peer::Inbox::kEmpty && now < waiting.deadline) return false;

  JoinRequest request;
  if (inbox == Peer::Inbox::kEnded || inbox == Peer::Inbox::kDropped) {
    peer.close({});
  } else if (inbox == Peer::Inbox::kEmpty) {
    peer.close({StatusCode::kDeadlineExceeded, fmt::format("no join came within {} s", kJoinLimitSeconds)});
  } else if (const Status refusal = parse_join(message, request); !refusal.ok()) {
    peer.close(refusal);
  } else {
    admit_(std::move(request), waiting.peer);
  }
  return true;
}

}  // namespace footfall
