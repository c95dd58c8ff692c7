// A client that sees more than its bytes can pay for.

#include <iostream>
#include <map>

#include <gmock/gmock.h>

#include "footfall/v1/play.pb.h"
#include "tests/support/foot_slide.h"

namespace footfall {
namespace {

constexpr EntityId kCrowd = 40;

/// Forty mannequins, out to 20 m from the origin, that pace back and forth.
class Budget : public testing::Test {
 protected:
  explicit Budget(std::uint32_t room_budget = 0) : sim(room(room_budget)) {
    crowd.before_frame = [this] {
      for (EntityId id = 1; id <= kCrowd; ++id) {
        const double angle = sim.now() * 1.5 + id;
        crowd.session->send_input(id, {.move = {std::sin(angle), std::cos(angle)}});
      }
    };
    sim.run(0.5);
  }

  static RoomSettings room(std::uint32_t budget) {
    static const RoomSettings mannequins = room_of("mannequin");
    RoomSettings settings = mannequins;
    settings.view_radius = 100.0;
    settings.byte_budget = budget;
    return settings;
  }

  double bytes_a_second(SimulatedClient& client, double seconds) {
    client.snapshots.clear();
    sim.run(seconds);
    double bytes = 0.0;
    for (const SnapshotReport& snapshot : client.snapshots) bytes += static_cast<double>(snapshot.bytes);
    return bytes / seconds;
  }

  SimulatedRoom sim;
  SimulatedClient& crowd =
      sim.join({.characters = std::vector<std::string>(kCrowd), .view = View::kOwn, .history_seconds = 0.0});
};

TEST_F(Budget, IsKeptAndMostlyUsedInEveryModeWithFewChangesOfPace) {
  const std::vector<JoinOptions> kinds{{.byte_budget = 6000},
                                       {.snapshot_interval = 2, .byte_budget = 4500},
                                       {.pose = PoseMode::kJoints, .byte_budget = 20000},
                                       {.encoding = Encoding::kPlain, .byte_budget = 100000}};
  for (JoinOptions options : kinds) {
    options.characters.clear();
    SimulatedClient& client = sim.join(options);
    sim.run(2.0);
    client.link->sent.clear();
    const double spent = bytes_a_second(client, 6.0);
    int changes = 0;
    for (const std::string& bytes : client.link->sent) {
      v1::ServerMessage message;
      message.ParseFromString(bytes);
      changes += message.snapshot().paces_size();
    }
    std::cout << spent << " of " << options.byte_budget << " bytes a second, " << changes
              << " changes of pace\n";
    EXPECT_LE(spent, options.byte_budget);
    EXPECT_GT(spent, 0.75 * options.byte_budget);
    EXPECT_LT(changes, int{kCrowd} * 3 / 2);  // Settling may move each once; swinging moves each twice.
    client.link->client_left = true;
  }
}

TEST_F(Budget, NearEntitiesComeFirstAndEachRecordIsExact) {
  SimulatedClient& client = sim.join({.characters = {}, .byte_budget = 5000});
  client.on_frame = [&] {
    for (EntityId id = 1; id <= kCrowd; id += 3) {
      const Tick tick = client.world().newest_tick();
      if (!client.world().terms().is_due(tick, id, client.world().stride_of(id))) continue;
      ASSERT_EQ(client.newest(id).posture, sim.log().at(id, tick).sent.posture);
    }
  };
  sim.run(5.0);
  // Spawn points spiral outward.
  const auto stride = [&](EntityId id) { return client.world().stride_of(id); };
  EXPECT_LE(stride(1), 2U);
  for (EntityId id = 31; id <= kCrowd; ++id) EXPECT_GT(stride(id), stride(1));
}

TEST_F(Budget, AChangingEntityComesBeforeAnIdleOneThatIsNoFurther) {
  const SimulatedClient& idlers = sim.join({.characters = std::vector<std::string>(10), .view = View::kOwn});
  for (const EntityId id : idlers.session->own_entities()) {
    sim.entity(id).state().teleport(sim.entity(id - 30).state().root());
  }
  sim.run(3.0);
  const SimulatedClient& client =
      sim.join({.characters = {}, .encoding = Encoding::kPlain, .byte_budget = 100000});
  sim.run(2.0);
  std::uint32_t idle = 0;
  std::uint32_t moving = 0;
  for (const EntityId id : idlers.session->own_entities()) {
    idle += client.world().stride_of(id);
    moving += client.world().stride_of(id - 30);
  }
  EXPECT_GT(idle, moving * 3 / 2);
}

TEST_F(Budget, EvenOneByteStarvesNobodyAndLosesNothing) {
  SimulatedClient& client = sim.join({.byte_budget = 1}, stalling_link());
  const Tick joined = client.snapshots[0].tick;
  sim.run(3.0);
  EXPECT_EQ(client.world().stride_of(client.player()), 1U);
  EXPECT_EQ(client.world().stride_of(7), 16U);

  client.on_frame = [&] {
    for (const GameEvent& event : client.session->events()) {
      EXPECT_LE(static_cast<double>(event.tick), client.world().drawn_tick(event.entity));
    }
    const double x = client.drawn(7).posture.root.position.x;
    EXPECT_TRUE(x < 20.0 || x > 50.0) << x;
  };
  sim.entity(7).state().teleport({{60.0, 0.0, 0.0}});
  const SimulatedClient& visitor = sim.join();
  sim.run(1.0);
  visitor.link->client_left = true;
  client.link->stall(1.5);
  sim.run(3.0);
  const Tick end = sim.room().now();
  sim.run(1.5);

  EXPECT_EQ(client.drawn(7).posture.teleports, 1U);
  EXPECT_EQ(std::ranges::count(client.view_changes, visitor.player(), &ViewChange::entity), 2);
  for (EntityId id = 1; id <= kCrowd; ++id) {
    const auto ticks_of = [&](const auto& events) {
      std::vector<Tick> ticks;
      for (const EntityEvent& event : events) {
        if (event.entity == id && event.tick >= joined && event.tick <= end) ticks.push_back(event.tick);
      }
      return ticks;
    };
    ASSERT_FALSE(ticks_of(client.events).empty());
    ASSERT_EQ(ticks_of(client.events), ticks_of(sim.log().events_of(id)));
  }
}

TEST_F(Budget, NobodyStarvesWhenTheWindowSkipsTheSameTicksEachTime) {
  SimulatedClient& client = sim.join({.characters = {}, .byte_budget = 1}, {.round_trip = 1.0});
  sim.run(6.0);
  for (EntityId id = 1; id <= kCrowd; ++id) {
    const double cycles = sim.log().at(id, client.world().newest_tick() - 40).sent.layers[0].time;
    EXPECT_GT(client.newest(id).layers[0].time, cycles) << id;
  }
}

TEST_F(Budget, ASlowedEntityIsDrawnSmoothlyAndReturnsToFullRate) {
  SimulatedClient& client = sim.join({.characters = {}, .byte_budget = 4000}, jittery_link());
  std::map<EntityId, glm::dvec3> last;
  client.on_frame = [&] {
    for (EntityId id = kCrowd; id > kCrowd - 4; --id) {
      const glm::dvec3 position = client.drawn(id).posture.root.position;
      ASSERT_LT(glm::distance(position, last.emplace(id, position).first->second), 1.6 * 1.5 / 60.0);
      last[id] = position;
    }
  };
  sim.run(6.0);
  ASSERT_GE(client.world().stride_of(kCrowd), 4U);
  EntityView truth;  // By now it lags far enough to need no guesses.
  ASSERT_TRUE(client.world().sample(kCrowd, client.world().drawn_tick(kCrowd), truth));
  EXPECT_EQ(client.drawn(kCrowd), truth);

  for (EntityId id = 1; id <= kCrowd - 4; ++id) sim.entity(id).state().teleport({{1000.0, 0.0, 0.0}});
  sim.run(4.0);
  EXPECT_EQ(client.world().stride_of(kCrowd), 1U);
  EXPECT_EQ(client.world().drawn_tick(kCrowd), client.session->render_tick());
  EXPECT_EQ(sim.entity(kCrowd).feeds().encoder_count(), 1U);
}

TEST_F(Budget, ClientsAtOnePaceShareAnEncoder) {
  for (int i = 0; i < 3; ++i) sim.join({.characters = {}, .byte_budget = 1});
  sim.run(2.0);
  EXPECT_EQ(sim.entity(kCrowd).feeds().encoder_count(), 2U);
}

TEST_F(Budget, ADamagedStreamIsRefusedOrSafeToDraw) {
  for (const Encoding encoding : {Encoding::kPacked, Encoding::kPlain}) {
    const JoinOptions options{.characters = {},
                              .pose = PoseMode::kJoints,
                              .encoding = encoding,
                              .focus = {112.0, 0.0, 0.0},
                              .byte_budget = 1};
    const SimulatedClient& recorded = sim.join(options);
    sim.run(0.7);
    ASSERT_GT(recorded.world().view_size(), 0U);
    Random random(1);
    std::size_t refused = 0;
    for (int round = 0; round < 200; ++round) {
      std::vector<std::string> messages = recorded.link->sent;
      std::string& victim = messages[random.below(messages.size())];
      victim[random.below(victim.size())] = static_cast<char>(random.next());
      ClientSession session(options, 0.0);
      double now = 0.0;
      for (const std::string& message : messages) {
        session.receive(message, now += random.between(0.0, 0.1));
        session.advance(now);
      }
      refused += session.ended() ? 1U : 0U;
      if (!session.joined()) continue;
      EntityView view;
      for (const EntityId id : session.world().drawn_entities()) {
        ASSERT_TRUE(session.sample(id, view) && std::isfinite(glm::length(view.posture.root.position)));
        ASSERT_EQ(view.joints.size(), session.world().schema_of(id)->skeleton.size());
      }
    }
    EXPECT_GT(refused, 40U);
  }
}

class RoomBudget : public Budget {
 protected:
  RoomBudget() : Budget(5000) {}
};

TEST_F(RoomBudget, BindsAllStreamsButNotTheirOwnEntities) {
  const auto granted = [&](std::uint32_t asked) {
    return sim.join({.characters = {}, .byte_budget = asked}).world().terms().byte_budget;
  };
  EXPECT_EQ(granted(0), 5000U);
  EXPECT_EQ(granted(9000), 5000U);
  EXPECT_EQ(granted(3000), 3000U);
  EXPECT_EQ(sim.join({.characters = {}, .snapshot_interval = 1000}).world().terms().interval, 15U);
  EXPECT_GT(bytes_a_second(crowd, 2.0), 5000.0);
  for (EntityId id = 1; id <= kCrowd; ++id) EXPECT_EQ(crowd.world().stride_of(id), 1U);
}

}  // namespace
}  // namespace footfall
