#include <cmath>

#include <gmock/gmock.h>

#include "footfall/v1/play.pb.h"
#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

/// Walks at the stick's length times 3 m/s, and fires Step twice a second.
constexpr std::string_view kWalker = R"(
joints: { Hips: }
clips:
  Idle: { length: 1, loop: true, events: [{ name: Step, time: 0.25 }, { name: Step, time: 0.75 }] }
  Walk: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [1, [0, 0, 3]]] } } }
parameters: { Speed: float, Presses: int }
states: { Move: { blend: Speed, children: { Idle: 0, Walk: 2 } } }
controls:
  - Speed: length(move) * 2
  - { when: pressed(tap), Presses: Presses + 1 }
)";

v1::ClientMessage join_message() {
  v1::ClientMessage message;
  message.mutable_join()->set_protocol_version(1);
  message.mutable_join()->add_spawns();
  return message;
}

v1::ClientMessage input_message(EntityId entity, float x, float y, float look = 0.0f) {
  v1::ClientMessage message;
  v1::PlayerInput& input = *message.add_inputs();
  input.set_entity(entity);
  input.set_sequence(1);
  input.set_hold(true);
  input.set_move_x(x);
  input.set_move_y(y);
  input.set_look(look);
  return message;
}

/// A well-behaved player, who is entity 1, and the room that it must go on playing in.
class Sessions : public testing::Test {
 protected:
  ~Sessions() override {
    const std::size_t received = good.snapshots.size();
    sim.run_ticks(10);
    EXPECT_EQ(good.snapshots.size(), received + 10);
    EXPECT_FALSE(good.session->ended());
  }

  /// How a new stream that sends these is closed.
  Status fate_of(const std::vector<std::string>& messages) {
    const auto link = sim.connect();
    for (const std::string& message : messages) link->client_send(message);
    sim.run_ticks(3);
    return link->closed.value_or(Status{StatusCode::kOk, "still open"});
  }

  Status fate_after_joining(const v1::ClientMessage& message) {
    return fate_of({join_message().SerializeAsString(), message.SerializeAsString()});
  }

  Status fate_of_join(const std::function<void(v1::Join&)>& change) {
    v1::ClientMessage message = join_message();
    change(*message.mutable_join());
    return fate_of({message.SerializeAsString()});
  }

  SimulatedRoom sim{room_of_yaml(kWalker)};
  SimulatedClient& good = sim.join();
};

MATCHER_P2(IsStatus, code, text, "") {
  *result_listener << "it is " << static_cast<int>(arg.code) << ": " << arg.message;
  return arg.code == code && arg.message.find(text) != std::string::npos;
}

TEST_F(Sessions, BadJoinsAreRefusedWithTheirCause) {
  EXPECT_THAT(fate_of({"\xff\xff garbage"}), IsStatus(StatusCode::kInvalidArgument, "not a footfall.v1"));
  EXPECT_THAT(fate_of({""}), IsStatus(StatusCode::kInvalidArgument, "must hold a join"));
  EXPECT_THAT(fate_of_join([](v1::Join& join) { join.set_protocol_version(9); }),
              IsStatus(StatusCode::kFailedPrecondition, "version 9, and this server speaks version 1"));
  EXPECT_THAT(fate_of_join([](v1::Join& join) { join.add_spawns()->set_character("hreo"); }),
              IsStatus(StatusCode::kNotFound, "did you mean 'hero'?"));
  EXPECT_THAT(fate_of_join([](v1::Join& join) { join.set_pose(static_cast<v1::PoseMode>(7)); }),
              IsStatus(StatusCode::kInvalidArgument, "pose mode"));
  EXPECT_THAT(fate_of_join([](v1::Join& join) { join.mutable_focus()->set_x(NAN); }),
              IsStatus(StatusCode::kInvalidArgument, "focus"));
  EXPECT_THAT(fate_of_join([](v1::Join& join) { join.set_room(std::string(257, 'x')); }),
              IsStatus(StatusCode::kInvalidArgument, "over 256 bytes"));
  EXPECT_THAT(fate_of_join([](v1::Join& join) {
                while (join.spawns_size() <= 16384) join.add_spawns();
              }),
              IsStatus(StatusCode::kResourceExhausted, "16384 entities"));
  EXPECT_EQ(sim.room().entities().size(), 1U);
}

TEST_F(Sessions, BadMessagesDropOnlyTheirSender) {
  EXPECT_THAT(fate_after_joining(input_message(2, NAN, 0.0f)), IsStatus(StatusCode::kInvalidArgument, "NaN"));
  EXPECT_THAT(fate_after_joining(input_message(3, 0.0f, 0.0f, INFINITY)),
              IsStatus(StatusCode::kInvalidArgument, "NaN"));
  EXPECT_THAT(fate_after_joining(input_message(good.player(), 0.0f, 1.0f)),
              IsStatus(StatusCode::kPermissionDenied, "does not drive entity 1"));
  EXPECT_THAT(fate_after_joining(join_message()), IsStatus(StatusCode::kInvalidArgument, "joined already"));
  EXPECT_THAT(fate_of({join_message().SerializeAsString(), "\x1a\x7f short"}),
              IsStatus(StatusCode::kInvalidArgument, "not a footfall.v1"));
  v1::ClientMessage excessive = input_message(7, 0.0f, 0.0f);
  excessive.mutable_inputs(0)->set_sequence(UINT64_MAX);
  EXPECT_THAT(fate_after_joining(excessive), IsStatus(StatusCode::kInvalidArgument, "numbered too high"));
  excessive = input_message(8, 0.0f, 0.0f);
  excessive.mutable_inputs(0)->mutable_axes()->Resize(9, 0.0f);
  EXPECT_THAT(fate_after_joining(excessive), IsStatus(StatusCode::kInvalidArgument, "has 9 axes"));
  v1::ClientMessage clairvoyant;
  clairvoyant.set_acknowledged_tick(1000);
  EXPECT_THAT(fate_after_joining(clairvoyant), IsStatus(StatusCode::kInvalidArgument, "was not sent"));
  EXPECT_EQ(sim.room().entities().size(), 1U);
  EXPECT_EQ(sim.entity(good.player()).state().root().position, glm::dvec3(0.0));
}

TEST_F(Sessions, AnOversizedStickIsClampedToFullSpeed) {
  EXPECT_THAT(fate_after_joining(input_message(2, 3e38f, 3e38f, 1e30f)),
              IsStatus(StatusCode::kOk, "still open"));
  const glm::dvec3 before = sim.entity(2).state().root().position;
  sim.run(1.0);
  EXPECT_NEAR(glm::distance(sim.entity(2).state().root().position, before), 3.0, 1e-4);
}

TEST_F(Sessions, AFloodOfInputsIsReadNoFasterThanSixtyFourFullOnesATick) {
  const auto link = sim.connect();
  link->client_send(join_message().SerializeAsString());
  sim.run_ticks(1);
  v1::ClientMessage flood = input_message(2, 0.0f, 1.0f);
  while (flood.ByteSizeLong() < 20 * 64 * kMaxInputBytes) flood.MergeFrom(v1::ClientMessage(flood));
  link->client_send(flood.SerializeAsString());
  link->client_send("\xff");
  sim.run_ticks(20);
  EXPECT_FALSE(link->closed);
  sim.run_ticks(21);
  EXPECT_THAT(link->closed, testing::Optional(IsStatus(StatusCode::kInvalidArgument, "ClientMessage")));
}

TEST_F(Sessions, AnInputWithNoViewTickIsTakenToHaveSeenTheNewestSnapshot) {
  sim.run(2.0);
  EXPECT_TRUE(fate_after_joining(input_message(2, 0.0f, 1.0f)).ok());
  EXPECT_NEAR(sim.entity(2).inputs().view_tick(), static_cast<double>(sim.room().now()), 1.0);
}

TEST_F(Sessions, AStreamThatNeverJoinsIsClosedAfterFiveSeconds) {
  const auto link = sim.connect();
  sim.run(4.9);
  EXPECT_FALSE(link->closed);
  sim.run(0.2);
  EXPECT_THAT(link->closed, testing::Optional(IsStatus(StatusCode::kDeadlineExceeded, "no join")));
}

TEST_F(Sessions, AClientThatNeverAcknowledgesGetsHalfASecondAndIsDroppedAtTen) {
  const auto link = sim.connect();
  link->client_send(join_message().SerializeAsString());
  sim.run(9.9);
  EXPECT_EQ(link->sent.size(), 1U + 15U);
  EXPECT_FALSE(link->closed);
  sim.run(0.3);
  EXPECT_THAT(link->closed, testing::Optional(IsStatus(StatusCode::kDeadlineExceeded, "acknowledged")));
}

TEST_F(Sessions, NothingIsAddedToATransportThatIsStuck) {
  SimulatedClient& client = sim.join();
  const std::size_t sent = client.link->sent.size();
  client.link->backlog = 15;
  sim.run(10.2);
  EXPECT_EQ(client.link->sent.size(), sent);
  EXPECT_THAT(client.link->closed, testing::Optional(IsStatus(StatusCode::kDeadlineExceeded, "")));
}

class Stalls : public Sessions, public testing::WithParamInterface<Encoding> {};

TEST_P(Stalls, SkipTicksButLoseNoEventAppearanceOrRemoval) {
  SimulatedClient& leaver = sim.join();
  SimulatedClient& reader = sim.join({.encoding = GetParam()});
  sim.run(1.0);
  const std::size_t sent_before = reader.link->sent.size();
  reader.link->stall(5.0);
  sim.run(1.0);
  leaver.link->client_left = true;
  SimulatedClient& visitor = sim.join();
  const SimulatedClient& newcomer = sim.join();
  sim.run(1.0);
  visitor.link->client_left = true;
  good.hold({.move = {0.0f, 0.5f}});
  sim.run(2.0);
  EXPECT_LE(reader.link->sent.size() - sent_before, 15U);
  sim.run(2.0);

  const Tick tick = reader.world().newest_tick();
  EXPECT_LE(sim.room().now() - tick, 3U);
  EXPECT_EQ(reader.world().entities_at(static_cast<double>(tick)),
            (std::vector{good.player(), reader.player(), newcomer.player()}));
  EXPECT_EQ(reader.newest(good.player()), sim.log().at(good.player(), tick).sent);

  const auto changes_of = [&](EntityId entity) {
    std::vector<bool> appeared;
    for (const ViewChange& change : reader.view_changes) {
      if (change.entity == entity) appeared.push_back(change.appeared);
    }
    return appeared;
  };
  EXPECT_EQ(changes_of(leaver.player()), (std::vector{true, false}));
  EXPECT_EQ(changes_of(visitor.player()), (std::vector{true, false}));
  EXPECT_EQ(changes_of(newcomer.player()), std::vector{true});

  for (const EntityId entity : {reader.player(), visitor.player(), newcomer.player()}) {
    std::vector<EntityEvent> expected = sim.log().events_of(entity);
    std::erase_if(expected, [&](const EntityEvent& event) {
      return static_cast<double>(event.tick) > reader.session->render_tick();
    });
    std::vector<EntityEvent> received(reader.events.begin(), reader.events.end());
    std::erase_if(received, [&](const EntityEvent& event) { return event.entity != entity; });
    EXPECT_GE(expected.size(), 2U);
    EXPECT_EQ(received, expected) << "entity " << entity;
  }
}

INSTANTIATE_TEST_SUITE_P(Sessions, Stalls, testing::Values(Encoding::kPacked, Encoding::kPlain),
                         [](const auto& test) {
                           return test.param == Encoding::kPacked ? "Packed" : "Plain";
                         });

}  // namespace
}  // namespace footfall
