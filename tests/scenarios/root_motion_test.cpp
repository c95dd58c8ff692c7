// Failures of root motion and bandwidth that are reported against other netcode.

#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

TEST(Scenario, AQuarterTurnOfNoWholeNumberOfTicksTurnsNinetyDegrees) {
  SimulatedRoom sim(room_of_yaml(R"(
joints: { Hips: }
clips:
  Idle: { length: 1, loop: true }
  Turn: { length: 0.71, loop: false, root: Hips, joints: { Hips: { rotation: [[0, [0, 0, 0]], [0.71, [0, 90, 0]]] } } }
parameters: { Turn: trigger }
states:
  Idle: { clip: Idle, transitions: [{ to: Turn, when: Turn }] }
  Turn: { clip: Turn, transitions: [{ to: Idle, exit_time: 1 }] }
controls: [{ when: pressed(turn), Turn: true }]
)"));
  const SimulatedClient& client = sim.join();
  for (int turns = 1; turns <= 4; ++turns) {
    client.hold({.buttons = 1});
    client.hold({});
    sim.run(1.5);
    const auto degrees_off = [&](double yaw) { return to_degrees(wrap_angle(yaw - turns * kPi / 2.0)); };
    EXPECT_NEAR(degrees_off(sim.entity(client.player()).state().root().yaw), 0.0, 0.01) << turns;
    EXPECT_NEAR(degrees_off(client.newest(client.player()).posture.root.yaw), 0.0, 0.01) << turns;
  }
  EXPECT_EQ(client.count(client.player(), EventKind::kStateEnter, "Turn"), 4U);
}

TEST(Scenario, SpeedDependsOnNeitherTheTickRateNorTheFrameRate) {
  for (const int tick_rate : {20, 30, 60}) {
    for (const double frame_rate : {30.0, 144.0}) {
      SCOPED_TRACE(testing::Message() << tick_rate << " Hz, " << frame_rate << " frames a second");
      RoomSettings room = room_of_yaml(R"(
joints: { Hips: }
clips: { Walk: { length: 1.1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [1.1, [0, 0, 1.65]]] } } } }
)");
      room.tick_rate = tick_rate;
      SimulatedRoom sim(room);
      SimulatedClient& client = sim.join({}, {.frame_rate = frame_rate});
      const Tick spawned = client.snapshots[0].tick - 1;
      double drawn_z = 0.0;
      client.on_frame = [&] {
        EntityView view;
        const double tick = client.session->render_tick();
        ASSERT_TRUE(client.world().sample(client.player(), tick, view));
        drawn_z = view.posture.root.position.z;
        ASSERT_NEAR(drawn_z, 1.5 * (tick - static_cast<double>(spawned)) / tick_rate, 0.001);
      };
      sim.run(10.5);
      EXPECT_NEAR(sim.log().at(client.player(), spawned + 10 * static_cast<Tick>(tick_rate)).root.position.z,
                  15.0, 0.001);
      EXPECT_GT(drawn_z, 15.0);
    }
  }
}

TEST(Scenario, IdleEntitiesCostAlmostNothingAndStayInPhase) {
  const auto bytes_over_ten_seconds = [](int parameters) {
    std::string yaml = "model: mannequin\nclips: { Idle: { bake: [rotation, y, xz] } }\nparameters:\n";
    for (int i = 0; i < parameters; ++i)
      yaml += "  P" + std::to_string(i) + ": { type: float, initial: 0.37 }\n";
    RoomSettings room = room_of_yaml(yaml);
    room.view_radius = 100.0;
    SimulatedRoom sim(room);
    for (int batch = 0; batch < 10; ++batch)
      sim.join({.characters = std::vector<std::string>(10), .view = View::kOwn});
    SimulatedClient& watcher = sim.join({.characters = {}});
    sim.run(1.0);

    watcher.snapshots.clear();
    watcher.on_frame = [&] {
      for (EntityId id = 1; id <= 100; id += 9) {
        const Truth truth = sim.log().at(id, watcher.world().newest_tick());
        ASSERT_EQ(watcher.newest(id), truth.sent);
        ASSERT_NEAR(truth.sent.posture.recipe.entries[0].phase, truth.recipe.entries[0].phase, 1.0 / 512.0);
      }
    };
    sim.run(10.0);
    std::size_t bytes = 0;
    for (const SnapshotReport& snapshot : watcher.snapshots) bytes += snapshot.bytes;
    EXPECT_EQ(watcher.snapshots.size(), 300U);
    EXPECT_EQ(watcher.world().view_size(), 100U);
    return bytes;
  };
  const std::size_t bytes = bytes_over_ten_seconds(20);
  EXPECT_LT(bytes, 100 * 300 / 4);              // Headers included, a quarter of a byte for each in a tick.
  EXPECT_EQ(bytes, bytes_over_ten_seconds(1));  // So none of it is parameters.
}

}  // namespace
}  // namespace footfall
