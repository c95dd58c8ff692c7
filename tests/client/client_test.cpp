#include <cmath>

#include <gmock/gmock.h>

#include "client/bots/bot.h"
#include "client/core/posable_character.h"
#include "client/load/distribution.h"
#include "tests/support/error_text.h"
#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

using testing::HasSubstr;

TEST(RenderClock, RunsSmoothlyBehindAJitteryLink) {
  SimulatedRoom sim(room_of("mannequin"));
  SimulatedClient& client = sim.join({}, {.round_trip = 0.1, .jitter = 0.04, .frame_rate = 120.0});
  sim.run(3.0);
  double last = client.session->render_tick();
  client.on_frame = [&] {
    const double tick = client.session->render_tick();
    EXPECT_NEAR(tick - std::exchange(last, tick), 0.25, 0.0251);  // So it never ran dry.
    // Half the round trip, the jitter, a frame and the 1.25 ticks of delay come to 4.2 ticks.
    EXPECT_LT(static_cast<double>(sim.room().now()) - tick, 4.3);
  };
  sim.run(20.0);
}

TEST(RenderClock, WaitsOutAStallAndThenCatchesUp) {
  SimulatedRoom sim(room_of("mannequin"));
  SimulatedClient& client = sim.join();
  double last = 0.0;
  client.on_frame = [&] {
    EXPECT_GE(client.session->render_tick(), last);
    last = client.session->render_tick();
    EXPECT_LE(last, static_cast<double>(client.world().newest_tick()) + 7.5);  // A quarter of a second.
  };
  client.link->stall(3.0);
  sim.run(4.0);
  EXPECT_LT(static_cast<double>(sim.room().now()) - last, 12.0);
  sim.run(15.0);
  EXPECT_LT(static_cast<double>(sim.room().now()) - last, 4.5);
}

TEST(ClientSession, GivesEachEventOnceAtItsRenderTime) {
  SimulatedRoom sim(room_of("mannequin"));
  SimulatedClient& client = sim.join({}, {.frame_rate = 144.0});
  client.hold({.move = {0.0f, 1.0f}});
  double last = client.session->render_tick();
  client.on_frame = [&] {
    for (const GameEvent& event : client.session->events()) {
      EXPECT_GT(static_cast<double>(event.tick), last);
      EXPECT_LE(static_cast<double>(event.tick), client.session->render_tick());
    }
    last = client.session->render_tick();
  };
  sim.run(3.0);
  ASSERT_GE(client.count(client.player(), EventKind::kClip, "Footstep"), 4U);
  for (std::size_t i = 0; i < client.events.size(); ++i) EXPECT_EQ(client.events[i].number, i);
  EXPECT_THAT(client.events.back().payload()->string_value, testing::AnyOf("left", "right"));
}

TEST(ClientSession, RefusesBadInputAndGivesUpOnASilentServer) {
  SimulatedRoom sim(room_of("mannequin"));
  const SimulatedClient& client = sim.join();
  EXPECT_THAT(error_text([&] { return client.session->send_input(99, {}); }), HasSubstr("does not drive"));
  EXPECT_THAT(error_text([&] { client.hold({.look = NAN}); }), HasSubstr("NaN"));

  ClientSession lonely({}, 100.0);
  lonely.check_silence(109.0);
  EXPECT_FALSE(lonely.ended());
  lonely.check_silence(111.0);
  EXPECT_EQ(lonely.ended()->code, StatusCode::kDeadlineExceeded);
}

TEST(ClientSession, SurvivesADamagedStream) {
  for (const Encoding encoding : {Encoding::kPacked, Encoding::kPlain}) {
    SimulatedRoom sim(room_of("mannequin"));
    sim.join().hold({.move = {1.0f, 0.0f}, .buttons = 3});
    const SimulatedClient& recorded = sim.join({.encoding = encoding});
    sim.run(1.0);

    Random random(1);
    std::size_t refused = 0;
    for (int round = 0; round < 500; ++round) {
      std::vector<std::string> messages = recorded.link->sent;
      std::string& victim = messages[random.below(messages.size())];
      victim[random.below(victim.size())] = static_cast<char>(random.next());
      ClientSession session({.encoding = encoding}, 0.0);
      for (const std::string& message : messages) session.receive(message, 0.0);
      session.advance(5.0);
      for (const GameEvent& event : session.events()) ASSERT_TRUE(event.schema->holds(event.event));
      refused += session.ended() ? 1U : 0U;
    }
    EXPECT_GT(refused, 100U);
  }
}

TEST(PosableCharacter, RefusesABundleThatWasNotAskedFor) {
  const RoomSettings room = room_of("mannequin");
  Schema schema = room.characters[0]->schema;
  const std::string& bundle = room.characters[0]->bundle.bytes;
  EXPECT_EQ(PosableCharacter(bundle, schema).character().name, "mannequin");
  ++schema.bundle_hash;
  EXPECT_THAT(error_text([&] { return PosableCharacter(bundle, schema).character().name; }),
              HasSubstr("is not the one"));
}

TEST(Bots, ACrowdOfTwoHundredMovesAndCostsUnderSevenBytesAnUpdate) {
  SimulatedRoom sim(room_of("mannequin"));
  SimulatedClient& crowd = sim.join({.characters = std::vector<std::string>(200), .view = View::kOwn});
  std::vector<Bot> bots;
  for (const EntityId id : crowd.session->own_entities()) {
    bots.emplace_back(id, *crowd.world().schema_of(id), crowd.newest(id).posture.root.position);
  }
  std::size_t moving = 0;
  crowd.on_frame = [&] {
    for (EntityId id = 1; id <= 200; ++id) {
      const EntityView view = crowd.newest(id);
      crowd.session->send_input(id, bots[id - 1].think(view.posture.root.position, 1.0 / 30.0));
      moving += glm::length(view.displacement) > 0.01 ? 1U : 0U;
    }
  };
  const SimulatedClient& watcher = sim.join();
  sim.run(10.0);

  std::size_t bytes = 0;
  std::size_t updates = 0;
  for (const SnapshotReport& snapshot : watcher.snapshots) {
    bytes += snapshot.bytes;
    updates += snapshot.entity_records;
  }
  EXPECT_LT(bytes, 7 * updates);
  EXPECT_GE(watcher.world().view_size(), 25U);  // It stands at the crowd's edge.
  EXPECT_GT(moving, 200U * 300U * 7U / 10U);
  std::size_t hits = 0;
  for (EntityId id = 1; id <= 200; ++id) hits += crowd.count(id, EventKind::kClip, "Hit");
  EXPECT_GT(hits, 80U);  // 8% of 2,000 choices, less those made in mid-swing.
}

TEST(Bots, TurnAwayFromWhatBlocksThem) {
  const RoomSettings room = room_of("mannequin");
  Bot bot(1, room.characters[0]->schema, glm::dvec3(0.0));
  const glm::dvec3 behind_a_wall{0.0, 0.0, 20.0};  // Its way home is -Z.
  std::size_t ticks_facing_the_wall = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    ticks_facing_the_wall += std::abs(bot.think(behind_a_wall, 1.0 / 30.0).look) > 150.0f ? 1U : 0U;
  }
  EXPECT_LT(ticks_facing_the_wall, 1000U);  // A sixth of all directions.
}

TEST(BadLink, DelaysAndStallsButKeepsTheOrder) {
  BadLink link({.round_trip = 0.1, .jitter = 0.02, .stall_every = 3.0, .stall = 0.25}, 1, 0.0);
  load::Distribution delays;
  for (int message = 0; message < 3000; ++message) {
    const double now = message / 100.0;
    delays.add(link.send(BadLink::kToServer, std::to_string(message), now) - now);
  }
  EXPECT_GE(delays.quantile(0.0), 0.05);
  EXPECT_LE(delays.quantile(0.9), 0.071);  // A twelfth of them meet a stall.
  EXPECT_NEAR(delays.max(), 0.31, 0.01);
  std::string message;
  EXPECT_FALSE(link.receive(BadLink::kToServer, message, 0.049));
  EXPECT_FALSE(link.receive(BadLink::kToClient, message, 99.0));
  for (int expected = 0; expected < 3000; ++expected) {
    ASSERT_TRUE(link.receive(BadLink::kToServer, message, 99.0));
    ASSERT_EQ(message, std::to_string(expected));
  }
  EXPECT_THAT(error_text([] { return BadLink({.stall_every = 1.0, .stall = 1.0}, 1, 0.0); }),
              HasSubstr("shorter"));
}

TEST(Distribution, GivesQuantilesWithinOnePerCent) {
  load::Distribution values;
  EXPECT_EQ(values.quantile(0.5), 0.0);
  for (int i = 0; i < 1000; ++i) values.add(i);
  EXPECT_EQ(values.quantile(0.001), 0.0);
  EXPECT_NEAR(values.quantile(0.5), 499.0 * 1.005, 2.5);
  EXPECT_NEAR(values.quantile(0.99), 989.0 * 1.005, 5.0);
  EXPECT_EQ(values.max(), 999.0);
}

}  // namespace
}  // namespace footfall
