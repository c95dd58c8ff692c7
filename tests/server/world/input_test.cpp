#include <bit>

#include <gmock/gmock.h>

#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

using testing::ElementsAre;

constexpr Input kForward{.move = {0.0f, 1.0f}};

/// A queue at 30 Hz, and the edges that a step would see in what it gives.
class Queue : public testing::Test {
 protected:
  void send(Input input) { queue.push({.sequence = ++sequence, .input = input}); }

  Input take() {
    const Input input = queue.take();
    const std::uint32_t changed = (input.buttons ^ std::exchange(buttons_, input.buttons)) & ~input.silent;
    presses += std::popcount(changed & input.buttons);
    releases += std::popcount(changed & ~input.buttons);
    return input;
  }

  void play(int ticks, const Input& input) {
    for (int tick = 0; tick < ticks; ++tick) {
      send(input);
      take();
    }
  }

  InputQueue queue{30, false};
  std::int64_t sequence = 0;
  int presses = 0;
  int releases = 0;

 private:
  std::uint32_t buttons_ = 0;
};

TEST_F(Queue, GivesEachInputATickInOrderAndIgnoresStaleOnes) {
  play(1, {});
  for (const float look : {1.0f, 2.0f, 3.0f}) send({.look = look});
  queue.push({.sequence = 3, .input = {.look = 99.0f}});
  for (const float look : {1.0f, 2.0f, 3.0f}) {
    EXPECT_EQ(take().look, look);
    EXPECT_TRUE(queue.on_time());
  }
}

TEST_F(Queue, RunDryItRepeatsForNineTicksAndThenLetsGo) {
  const Input held{.move = {0.0f, 1.0f}, .look = 40.0f, .buttons = 1, .axes = {0.5f}};
  play(5, held);
  for (int tick = 0; tick < 9; ++tick) EXPECT_EQ(take(), held);
  EXPECT_FALSE(queue.on_time());
  EXPECT_EQ(take(), (Input{.look = 40.0f, .silent = 1}));
}

TEST_F(Queue, AStallOfAnyLengthLosesNoPressDoublesNoneAndLeavesNoBacklog) {
  for (const int stall : {4, 8, 30, 200}) {
    SCOPED_TRACE(stall);
    presses = releases = 0;
    play(5, {.buttons = 4});  // Held right through.
    for (int tick = 0; tick < stall; ++tick) take();
    for (int tick = 0; tick < stall; ++tick) send({.buttons = tick < 4 && tick % 2 == 0 ? 5U : 4U});
    send({.look = 7.0f, .buttons = 4});
    EXPECT_EQ(take().look, 7.0f);
    play(10, {.buttons = 4});
    EXPECT_TRUE(queue.on_time());
    play(1, {});
    EXPECT_EQ(presses, 3);
    EXPECT_EQ(releases, 3);
  }
}

TEST_F(Queue, ABacklogThatComesInPiecesLeavesNoneEither) {
  play(5, {});
  for (int tick = 0; tick < 14; ++tick) take();
  for (const int piece : {2, 5, 10}) {  // As TCP opens its window again.
    for (int input = 0; input < piece; ++input) send({});
    take();
  }
  EXPECT_EQ(queue.applied().sequence, sequence);
}

TEST_F(Queue, AClientThatNumbersItsFramesIsKeptWaitingATenthOfASecondAtMost) {
  for (int tick = 0; tick < 200; ++tick) {
    send({});
    play(1, {});
    ASSERT_LE(sequence - queue.applied().sequence, tick < 20 ? 15 : 3) << tick;
  }
}

TEST_F(Queue, AServerThatPausesAndCatchesUpPlaysEachInputInItsOwnTick) {
  play(30, {});
  for (int tick = 0; tick < 8; ++tick) send({.look = static_cast<float>(tick)});
  for (int tick = 0; tick < 8; ++tick) EXPECT_EQ(take().look, static_cast<float>(tick));
  for (int tick = 0; tick < 200; ++tick) {
    play(1, {});
    ASSERT_TRUE(queue.on_time());
    ASSERT_EQ(queue.spare(), 0);
  }
}

TEST_F(Queue, AHeldInputAppliesAtOnceAndLasts) {
  queue.push({.sequence = 1, .input = {.buttons = 1}, .hold = true});
  queue.push({.sequence = 2, .input = kForward, .hold = true});
  for (int tick = 0; tick < 100; ++tick) EXPECT_EQ(take().move, kForward.move);
  EXPECT_EQ(presses, 1);
  queue.push({.sequence = 3, .hold = true});
  EXPECT_EQ(take(), Input{});
  EXPECT_FALSE(queue.spare());
}

TEST_F(Queue, MovesByItselfForAClientThatDoesNotSteer) {
  play(10, {});
  for (int tick = 0; tick < 5; ++tick) send({});  // The route got shorter.
  play(50, {});
  EXPECT_EQ(queue.spare(), 5);
  play(120, {});
  EXPECT_EQ(queue.applied().sequence, sequence);

  for (int tick = 0; tick < 5; ++tick) take();  // And longer again.
  play(7, {});
  EXPECT_TRUE(queue.on_time());
}

TEST(ButtonQueue, SharesATickBetweenButtonsAndEndsRightWhenFull) {
  ButtonQueue queue;
  for (const std::uint32_t buttons : {1U, 3U, 2U, 0U}) queue.push(buttons);
  EXPECT_THAT((std::array{queue.take(), queue.take()}), ElementsAre(3, 0));
  for (std::uint32_t flip = 1; flip <= 99; ++flip) queue.push(flip % 2);
  for (std::size_t tick = 0; tick < ButtonQueue::kCapacity; ++tick) queue.take();
  EXPECT_TRUE(queue.empty());
  EXPECT_EQ(queue.held(), 1U);
}

/// Walks at 3 m/s, and counts presses and releases.
constexpr std::string_view kSteeredWalker = R"(
joints: { Hips: }
clips:
  Idle: { length: 1, loop: true }
  Walk: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [1, [0, 0, 3]]] } } }
parameters: { Speed: float, Presses: int }
states: { Move: { blend: Speed, children: { Idle: 0, Walk: 1 } } }
controls:
  - Speed: length(move)
  - { when: pressed(tap), Presses: Presses + 1 }
)";

class Inputs : public testing::Test {
 protected:
  /// Ticks from the client's making an input to the server's applying it.
  std::int64_t latency(const SimulatedClient& client, const Input& input) {
    const auto next = static_cast<std::int64_t>(client.session->send_input(client.player(), input));
    return next - sim.entity(client.player()).inputs().applied().sequence;
  }

  double metres_walked_in(double seconds, const SimulatedClient& client) {
    const glm::dvec3 start = sim.entity(client.player()).state().root().position;
    sim.run(seconds);
    return glm::distance(start, sim.entity(client.player()).state().root().position);
  }

  SimulatedRoom sim{room_of_yaml(kSteeredWalker)};
};

TEST_F(Inputs, OneIsSentInEachTickAtAnyFrameRateAndNoShortPressIsLost) {
  for (const double frame_rate : {10.0, 30.0, 144.0}) {
    SCOPED_TRACE(frame_rate);
    SimulatedClient& client = sim.join({}, {.frame_rate = frame_rate});
    client.hold(kForward);
    sim.run(4.0);
    const std::uint64_t first = client.session->applied_inputs()[0];
    EXPECT_NEAR(metres_walked_in(5.0, client), 15.0, 1e-3);
    EXPECT_NEAR(static_cast<double>(client.session->applied_inputs()[0] - first), 150.0, 3.0);

    for (int tap = 0; tap < 10; ++tap) {
      client.hold({.buttons = 1});
      client.hold({});
      sim.run_ticks(7);
    }
    sim.run(0.5);
    EXPECT_EQ(client.newest(client.player()).parameters[1], 10.0);
  }
}

TEST_F(Inputs, AfterAStallEveryPressCountsOnceAndLatencyIsAsBefore) {
  const SimulatedClient& client = sim.join({}, jittery_link());
  client.hold(kForward);
  sim.run(3.0);
  const std::int64_t usual = latency(client, kForward);
  double presses = 0.0;
  for (const double stall : {0.25, 0.6, 2.0}) {
    SCOPED_TRACE(stall);
    client.link->stall(stall);
    for (const std::uint32_t buttons : {1U, 0U, 1U, 0U, 1U}) {
      client.hold({.move = kForward.move, .buttons = buttons});
      sim.run_ticks(1);
    }
    sim.run(stall);
    EXPECT_LE(latency(client, kForward), usual + 1);
    sim.run(3.0);
    EXPECT_EQ(client.newest(client.player()).parameters[1], presses += 3.0);
  }
  for (Tick tick = client.snapshots[0].tick; tick <= sim.room().now(); ++tick) {
    EXPECT_LE(sim.log().at(client.player(), tick).sent.displacement.z, 0.1005);  // No burst bought any.
  }
}

TEST_F(Inputs, AClientThatGoesSilentStopsAfterAThirdOfASecond) {
  const SimulatedClient& client = sim.join();
  client.hold(kForward);
  sim.run(2.0);
  client.link->stall(5.0);
  EXPECT_NEAR(metres_walked_in(3.0, client), 0.9, 0.101);
}

TEST_F(Inputs, AFastClockGainsNothingAndASlowOneLosesNothing) {
  for (const double clock_speed : {0.7, 1.03, 1.5, 4.0}) {
    SCOPED_TRACE(clock_speed);
    const SimulatedClient& client = sim.join({}, {.frame_rate = 60.0, .clock_speed = clock_speed});
    client.hold(kForward);
    sim.run(1.0);
    EXPECT_NEAR(metres_walked_in(10.0, client), 30.0, 1e-3);
  }
}

TEST_F(Inputs, TheBufferGrowsToFitTheJitterAndNoMore) {
  for (const double jitter : {0.0, 0.02, 0.08}) {
    SCOPED_TRACE(jitter);
    const SimulatedClient& client =
        sim.join({}, {.jitter = jitter, .frame_rate = 60.0, .clock_speed = 1.001});
    client.hold(kForward);
    sim.run(5.0);
    int late = 0;
    for (int tick = 0; tick < 600; ++tick) {
      sim.run_ticks(1);
      late += sim.entity(client.player()).inputs().on_time() ? 0 : 1;
      // Half the round trip and the jitter; then a tick each to be made, to be buffered and to be read.
      ASSERT_LE(static_cast<double>(latency(client, kForward)), (0.05 + jitter) * 30.0 + 3.0);
    }
    EXPECT_LE(late, 6);
  }
}

}  // namespace
}  // namespace footfall
