#include "server/world/lobby.h"

#include <fmt/core.h>

#include "server/world/limits.h"

namespace footfall {
namespace {

/// Rooms wait while a poll parses, and the sender may be anyone. It is some hundreds of joins with tokens.
constexpr std::size_t kMaxBytesPerPoll = 64 << 10;

}  // namespace

void Lobby::enter(std::shared_ptr<Peer> peer, double now) {
  // The oldest gives way, so that streams which never join cannot keep out those that would at once.
  if (waiting_.size() == kMaxWaitingPeers) {
    waiting_.front().peer->close(
        {StatusCode::kUnavailable, "too many clients are joining; try again shortly"});
    waiting_.erase(waiting_.begin());
  }
  waiting_.push_back({std::move(peer), now + kJoinLimitSeconds});
}

void Lobby::poll(double now) {
  std::size_t bytes = 0;
  std::erase_if(waiting_, [&](const Waiting& waiting) {
    return bytes < kMaxBytesPerPoll && attend(waiting, now, bytes);
  });
}

void Lobby::close(const Status& status) {
  for (const Waiting& waiting : waiting_) waiting.peer->close(status);
  waiting_.clear();
}

bool Lobby::attend(const Waiting& waiting, double now, std::size_t& bytes) {
  Peer& peer = *waiting.peer;
  std::string message;
  const Peer::Inbox inbox = peer.receive(message);
  if (inbox == Peer::Inbox::kEmpty && now < waiting.deadline) return false;
  bytes += message.size();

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
