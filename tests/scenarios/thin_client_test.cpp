// What a client that predicts nothing shows when snapshots are late.

#include <cmath>

#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

constexpr double kFrameRate = 120.0;

/// Runs along +Z at 3 m/s, in cycles of 0.6 s, unless `Stop` is set.
constexpr std::string_view kRunner = R"(
joints: { Hips: }
clips:
  Run:
    { length: 0.6, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [0.6, [0, 0, 1.8]]] } },
      events: [{ name: Step, phase: 0.5 }] }
  Stand: { length: 1, loop: true }
parameters: { Stop: bool }
states:
  Run: { clip: Run, transitions: [{ to: Stand, when: Stop }] }
  Stand: Stand
)";

class ThinClient : public testing::Test {
 protected:
  ThinClient() {
    sim.run(1.0);
    watcher.on_frame = [this] { frames.push_back(watcher.drawn(runner).posture); };
  }

  /// Metres that the runner moved between two frames, at most.
  [[nodiscard]] double longest_move() const {
    double longest = 0.0;
    for (std::size_t i = 1; i < frames.size(); ++i) {
      longest = std::max(longest, glm::distance(frames[i].root.position, frames[i - 1].root.position));
    }
    return longest;
  }

  static RoomSettings room() {
    RoomSettings settings = room_of_yaml(kRunner);
    settings.view_radius = 500.0;
    return settings;
  }

  SimulatedRoom sim{room()};
  EntityId runner = sim.join().player();
  SimulatedClient& watcher = sim.join({.characters = {}}, {.frame_rate = kFrameRate});
  std::vector<Posture> frames;
};

TEST_F(ThinClient, CarriesOnThroughAStallByRootDeltaAndPhase) {
  watcher.link->stall(0.25);
  sim.run(0.24);
  EXPECT_GT(watcher.session->render_tick(), static_cast<double>(watcher.world().newest_tick()) + 5.0);
  sim.run(1.0);
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const double z = frames[i].root.position.z;
    ASSERT_NEAR(z - frames[i - 1].root.position.z, 3.0 / kFrameRate, 0.0028) << i;
    // The feet are where the distance run says.
    ASSERT_EQ(frames[i].recipe.entries.size(), 1U);
    ASSERT_NEAR(std::remainder(frames[i].recipe.entries[0].phase - z / 1.8, 1.0), 0.0, 0.03) << i;
  }
}

TEST_F(ThinClient, StopsGuessingAfterAQuarterOfASecondAndThenGlidesBack) {
  watcher.link->stall(2.0);
  sim.run(1.9);
  EXPECT_NEAR(frames.back().root.position.z - watcher.newest(runner).posture.root.position.z, 0.75, 0.005);
  sim.run(3.0);
  EXPECT_LT(longest_move(), 0.3);  // It had 5 m to make up.
  EntityView truth;
  ASSERT_TRUE(watcher.world().sample(runner, watcher.session->render_tick(), truth));
  EXPECT_EQ(frames.back(), truth.posture);
}

TEST_F(ThinClient, EasesAWrongGuessOut) {
  sim.set_parameter(runner, "Stop", 1.0);
  watcher.link->stall(0.3);
  sim.run(0.7);
  const double end = sim.entity(runner).state().root().position.z;
  double overshoot = 0.0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    overshoot = std::max(overshoot, frames[i].root.position.z - end);
    const auto running = [](const Posture& posture) {
      float weight = 0.0f;
      for (const RecipeEntry& entry : posture.recipe.entries) weight += entry.clip == 0 ? entry.weight : 0.0f;
      return weight;
    };
    ASSERT_NEAR(running(frames[i]), running(frames[i - 1]), 0.05f) << i;
  }
  EXPECT_GT(overshoot, 0.4);
  EXPECT_LT(longest_move(), 0.035);
  EXPECT_NEAR(frames.back().root.position.z, end, 0.0003);
}

TEST_F(ThinClient, ATeleportDuringAStallSnaps) {
  watcher.link->stall(0.3);
  sim.run_ticks(2);
  sim.entity(runner).state().teleport({{40.0, 0.0, 0.0}});
  sim.run(1.0);
  for (const Posture& frame : frames)
    ASSERT_TRUE(frame.root.position.x == 0.0 || frame.root.position.x == 40.0);
  EXPECT_EQ(frames.back().root.position.x, 40.0);
}

TEST_F(ThinClient, GivesEachEventOnceInOrderAndNeverEarlyThroughStalls) {
  SimulatedClient& client = sim.join({.characters = {}}, stalling_link());
  client.on_frame = [&] {
    for (const GameEvent& event : client.session->events()) {
      EXPECT_LE(static_cast<double>(event.tick), client.session->render_tick());
    }
  };
  sim.run(5.0);
  client.link->stall(1.5);
  sim.run(10.0);
  ASSERT_GE(client.events.size(), 24U);
  for (std::size_t i = 1; i < client.events.size(); ++i) {
    EXPECT_NEAR(static_cast<double>(client.events[i].tick) - static_cast<double>(client.events[i - 1].tick),
                18.0, 1.0);
  }
}

TEST_F(ThinClient, PlaysALoopForwardsThoughRecordsAreMostOfACycleApart) {
  SimulatedClient& client = sim.join({.characters = {}, .snapshot_interval = 15}, {.frame_rate = kFrameRate});
  sim.run(1.0);
  client.on_frame = [&] {
    const Posture posture = client.drawn(runner).posture;
    ASSERT_NEAR(std::remainder(posture.recipe.entries[0].phase - posture.root.position.z / 1.8, 1.0), 0.0,
                0.01);
  };
  sim.run(3.0);
}

/// Ticks behind the server, after `seconds` of snapshots that each take `latency(seconds)` to come.
template <typename Latency>
double delay_after(double seconds, double clock_speed, Latency latency) {
  RenderClock clock(30);
  Tick sent = 1;
  double now = 0.0;
  for (int frame = 0; (now = frame / kFrameRate) < seconds; ++frame) {
    for (; static_cast<double>(sent) / 30.0 + latency(sent) <= now; ++sent)
      clock.observe(sent, now * clock_speed);
    clock.advance(now * clock_speed);
  }
  return now * 30.0 - clock.tick();
}

TEST(RenderClock, ItsDelayFollowsJitterUpAndDown) {
  const auto jitter_until_300 = [](Tick tick) { return tick < 300 && tick % 10 == 0 ? 0.15 : 0.05; };
  // The 50 ms trip is 1.5 ticks, the buffer 1.25, and the jitter 3. Frames add up to half a tick.
  EXPECT_NEAR(delay_after(9.0, 1.0, jitter_until_300), 6.0, 0.4);
  EXPECT_NEAR(delay_after(20.0, 1.0, jitter_until_300), 3.0, 0.4);
}

TEST(RenderClock, FollowsAClockThatDriftsAndADelayThatLasts) {
  for (const double speed : {0.995, 1.005})
    EXPECT_NEAR(delay_after(600.0, speed, [](Tick) { return 0.05; }), 3.1, 0.5);
  EXPECT_NEAR(delay_after(25.0, 1.0, [](Tick tick) { return tick < 60 ? 0.05 : 2.05; }), 63.0, 0.4);
}

}  // namespace
}  // namespace footfall
