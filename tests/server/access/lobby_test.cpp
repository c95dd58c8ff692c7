#include "server/world/lobby.h"

#include <optional>
#include <utility>

#include <gtest/gtest.h>

#include "footfall/v1/play.pb.h"
#include "server/world/limits.h"

namespace footfall {
namespace {

/// It has sent one message, or none.
struct Caller final : Peer {
  Inbox receive(std::string& message) override {
    if (sent.empty()) return Inbox::kEmpty;
    message = std::exchange(sent, "");
    return Inbox::kMessage;
  }
  void send(std::string_view /*message*/) override {}
  [[nodiscard]] std::size_t unsent() const override { return 0; }
  void close(const Status& status) override { ending = status.code; }

  std::string sent;
  std::optional<StatusCode> ending;
};

class Lobbies : public testing::Test {
 protected:
  std::shared_ptr<Caller> enter(std::size_t token_bytes) {
    v1::ClientMessage message;
    message.mutable_join()->set_protocol_version(kProtocolVersion);
    message.mutable_join()->set_token(std::string(token_bytes, 'a'));
    auto caller = std::make_shared<Caller>();
    caller->sent = message.SerializeAsString();
    lobby.enter(caller, 0.0);
    return caller;
  }

  std::size_t admitted = 0;
  Lobby lobby{[this](const JoinRequest&, const std::shared_ptr<Peer>&) { ++admitted; }};
};

TEST_F(Lobbies, InAFullOneTheOldestGetsTheStatusThatClientsRetry) {
  const auto oldest = enter(0);
  for (std::size_t i = 1; i < kMaxWaitingPeers; ++i) enter(0);
  EXPECT_FALSE(oldest->ending);
  EXPECT_FALSE(enter(0)->ending);
  EXPECT_EQ(oldest->ending, StatusCode::kUnavailable);
  lobby.poll(0.0);
  EXPECT_EQ(admitted, kMaxWaitingPeers);
  EXPECT_FALSE(enter(0)->ending);
}

TEST_F(Lobbies, LargeJoinsTakeAPollEachAndWaitingMakesNoneLate) {
  for (int i = 0; i < 3; ++i) enter(kMaxClientMessageBytes / 2);
  for (std::size_t polls = 1; polls <= 3; ++polls) {
    lobby.poll(static_cast<double>(polls) * kJoinLimitSeconds);
    EXPECT_EQ(admitted, polls);
  }
}

}  // namespace
}  // namespace footfall
