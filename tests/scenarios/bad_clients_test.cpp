// Twenty bad clients among two hundred good ones, on a simulated clock. tests/server/ops has them on sockets.

#include <gtest/gtest.h>

#include "footfall/v1/play.pb.h"
#include "tests/support/simulated_room.h"
#include "tools/bench/gauges.h"

namespace footfall {
namespace {

enum Vice : std::uint8_t { kFreezes, kNeverAcknowledges, kFloods, kBabbles, kVanishes, kStorms, kViceCount };

/// Does as its vice says whenever it is read, and keeps nothing that it is sent.
class BadPeer final : public Peer {
 public:
  BadPeer(Vice vice, Random& random, const std::string& name) : vice_(vice), random_(random) {
    v1::Join& join = *message_.mutable_join();
    join.set_protocol_version(kProtocolVersion);
    join.set_player(name);
    join.add_spawns();
  }

  Inbox receive(std::string& bytes) override {
    if (!message_.has_join()) return misbehave(bytes);
    bytes = message_.SerializeAsString();
    message_.Clear();
    return Inbox::kMessage;
  }

  void send(std::string_view bytes) override {
    v1::ServerMessage heard;
    heard.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
    if (heard.has_welcome()) message_.add_inputs()->set_entity(heard.welcome().entities(0));
    if (vice_ == kFloods) message_.set_acknowledged_tick(heard.snapshot().tick());
    ++messages_;
  }

  [[nodiscard]] std::size_t unsent() const override { return vice_ == kFreezes ? messages_ : 0; }
  void close(const Status& /*status*/) override { is_closed = true; }

  bool is_closed = false;

 private:
  Inbox misbehave(std::string& bytes) {
    if (vice_ == kStorms || (vice_ == kVanishes && messages_ > 5)) return Inbox::kDropped;
    if (vice_ == kBabbles) {
      bytes.resize(1000);
      for (char& byte : bytes) byte = static_cast<char>(random_.next());
      return Inbox::kMessage;
    }
    if (vice_ != kFloods) return Inbox::kEmpty;
    v1::PlayerInput& input = *message_.mutable_inputs(0);
    input.set_sequence(input.sequence() + 1);
    input.set_buttons(static_cast<std::uint32_t>(random_.next()));
    bytes = message_.SerializeAsString();
    return Inbox::kMessage;
  }

  Vice vice_;
  Random& random_;
  v1::ClientMessage message_;
  std::size_t messages_ = 0;
};

struct GoodClient {
  std::shared_ptr<SimulatedLink> link;
  std::unique_ptr<ClientSession> session;
};

TEST(BadClients, CostTheGoodNoSnapshotAndTheRoomNoMemory) {
  RoomSettings settings = room_of("mannequin");
  settings.view_radius = 8.0;
  settings.grace_seconds = 2.0;
  Room room(settings);
  Lobby lobby(
      [&](const JoinRequest& request, const std::shared_ptr<Peer>& peer) { room.join(request, peer); });
  double now = 0.0;
  Random random(1);

  std::size_t snapshots = 0;
  std::vector<GoodClient> good;
  for (std::uint64_t i = 0; i < 200; ++i) {
    const JoinOptions options{.history_seconds = 0.0,
                              .on_snapshot = [&](const SnapshotReport&) { ++snapshots; }};
    good.push_back({std::make_shared<SimulatedLink>(now, jittery_link(), i),
                    std::make_unique<ClientSession>(options, now)});
    lobby.enter(good.back().link, now);
  }

  std::vector<std::shared_ptr<BadPeer>> bad(20);
  std::size_t bad_joins = 0;
  const auto run = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      now += 1.0 / settings.tick_rate;
      for (const auto& [link, session] : good) {
        std::string message;
        while (link->client_receive(message)) session->receive(message, now);
        session->advance(now);
        while (session->take_outgoing(message)) link->client_send(message);
        link->sent.clear();
      }
      for (std::size_t i = 0; i < bad.size(); ++i) {
        if (bad[i] && !bad[i]->is_closed) continue;
        // A new name each time leaves a character to wait out its grace period.
        bad[i] =
            std::make_shared<BadPeer>(static_cast<Vice>(i % kViceCount), random, std::to_string(++bad_joins));
        lobby.enter(bad[i], now);
      }
      lobby.poll(now);
      room.tick();
    }
  };

  constexpr int kRound = 12 * kDefaultTickRate;  // Longer than any of them lasts.
  run(kRound);
  const std::optional<std::size_t> heap = heap_bytes();
  snapshots = 0;
  run(kRound);
  EXPECT_GE(static_cast<double>(snapshots), 0.99 * 200 * kRound);
  EXPECT_GT(bad_joins, 4000U);
  for (const GoodClient& client : good) EXPECT_FALSE(client.link->closed || client.session->ended());
  if (heap) {
    EXPECT_LT(static_cast<double>(*heap_bytes()), 1.05 * static_cast<double>(*heap));
  }
}

}  // namespace
}  // namespace footfall
