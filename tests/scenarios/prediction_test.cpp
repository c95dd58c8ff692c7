// How a predicting player feels over a poor link, with real characters.

#include <iostream>
#include <map>

#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "tests/support/corpus.h"
#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

constexpr std::array kFrameRates{30.0, 60.0, 144.0};

/// Swings the camera all the time, and changes stick and buttons about twice a second.
class RestlessPlayer {
 public:
  RestlessPlayer(SimulatedClient& client, std::uint64_t seed) : client_(client), random_(seed) {
    client.before_frame = [this] { play(); };
  }

 private:
  void play() {
    if (random_.chance(2.0 * client_.frame_seconds)) {
      const SinCos way = sin_cos(random_.between(0.0, kTwoPi));
      input_.move = random_.chance(0.2) ? glm::vec2(0.0f) : glm::vec2(way.sin, way.cos);
      input_.buttons = 0;
      const Schema& schema = *client_.world().schema_of(client_.player());
      for (const std::string& button : schema.buttons) {
        if (random_.chance(button == "run" ? 0.7 : 0.15)) input_.buttons |= schema.button(button);
      }
      swing_ = random_.between(-120.0, 120.0);
    }
    input_.look += static_cast<float>(swing_ * client_.frame_seconds);
    client_.hold(input_);
  }

  SimulatedClient& client_;
  Random random_;
  Input input_;
  double swing_ = 0.0;  ///< Degrees a second.
};

/// Four metres square, so that a player is seldom off a wall.
Level yard() {
  LevelPlan plan{.boxes = {{{0.0, -0.5, 0.0}, {8.0, 1.0, 8.0}}}, .spawns = {Root{}}};
  for (const double side : {-2.5, 2.5}) {
    plan.boxes.push_back({{side, 5.0, 0.0}, {1.0, 10.0, 8.0}});
    plan.boxes.push_back({{0.0, 5.0, side}, {8.0, 10.0, 1.0}});
  }
  return Level(plan);
}

/// Returns once the server keeps step with its inputs.
SimulatedClient& join_predicting(SimulatedRoom& sim, const LinkSettings& link) {
  SimulatedClient& client = sim.join({.predict = true}, link);
  sim.run(1.0);
  client.corrections.clear();
  return client;
}

double worst_correction(const SimulatedClient& client) {
  return std::ranges::max(client.corrections, {}, &Correction::metres).metres;
}

/// Those that the game was given, less those cancelled, against the server's.
void expect_the_servers_events(const SimulatedRoom& sim, const SimulatedClient& client) {
  const Schema& schema = *client.world().schema_of(client.player());
  std::map<std::pair<EventKind, std::string>, int> surplus;
  for (const EntityEvent& event : sim.log().events_of(client.player())) {
    --surplus[{event.event.kind, schema.name_of(event.event)}];
  }
  for (const GameEvent& event : client.events)
    surplus[{event.event.kind, event.name()}] += event.cancelled ? -1 : 1;
  for (const auto& [event, count] : surplus) EXPECT_EQ(count, 0) << event.second;
}

class Predicting : public testing::TestWithParam<std::string_view> {
 protected:
  void SetUp() override {
    if (GetParam() == "Mixamo") SKIP_WITHOUT_CORPUS();
    room = GetParam() == "Mixamo" ? mixamo_room() : room_of("mannequin");
  }

  RoomSettings room;
};

/// How far ahead it is drawn in the first frame to have `input`, which comes after `idle_frames` more.
double first_frame_of(const Input& input, const RoomSettings& room, double frame_rate,
                      std::size_t idle_frames) {
  SimulatedRoom sim(room);
  SimulatedClient& client = join_predicting(sim, jittery_link(frame_rate));
  std::vector<double> drawn;
  client.before_frame = [&] { client.hold(drawn.size() < idle_frames ? Input{} : input); };
  client.on_frame = [&] { drawn.push_back(client.drawn(client.player()).posture.root.position.z); };
  sim.run(0.3);
  return drawn.at(idle_frames);
}

TEST_P(Predicting, ThePlayerMovesInTheFrameOfTheInput) {
  for (const double frame_rate : kFrameRates) {
    for (std::size_t idle_frames = 0; idle_frames < 5; ++idle_frames) {  // So, at any point in a tick.
      EXPECT_GT(first_frame_of({.move = {0.0f, 1.0f}}, room, frame_rate, idle_frames),
                first_frame_of({}, room, frame_rate, idle_frames) + 1e-4)
          << frame_rate << " frames a second, frame " << idle_frames;
    }
  }
}

TEST_P(Predicting, WithInputsOnTimeNothingIsCorrectedInTheOpenOrAlongWalls) {
  for (const bool walled : {false, true}) {
    if (walled) room.level = yard();
    for (const double frame_rate : kFrameRates) {
      SCOPED_TRACE(testing::Message() << frame_rate << " frames a second, walled " << walled);
      SimulatedRoom sim(room);
      SimulatedClient& client = join_predicting(sim, jittery_link(frame_rate));
      const RestlessPlayer player(client, 7);
      std::size_t frames_at_a_wall = 0;
      client.on_frame = [&] {
        const glm::dvec3 place = glm::abs(client.drawn(client.player()).posture.root.position);
        const double gap = 2.0 - std::max(place.x, place.z);
        frames_at_a_wall += gap > 0.0 && gap < 0.45 ? 1U : 0U;
      };
      sim.run(30.0);
      EXPECT_NEAR(static_cast<double>(client.corrections.size()), 900.0, 2.0);
      EXPECT_LT(worst_correction(client), 0.001);
      EXPECT_EQ(std::ranges::count(client.corrections, true, &Correction::replayed), 0);
      EXPECT_TRUE(!walled || static_cast<double>(frames_at_a_wall) > 10.0 * frame_rate) << frames_at_a_wall;
    }
  }
}

/// How far a frame's move is, in any direction, from what the root deltas at its two ends can account for.
double jump_between(const EntityView& last, const EntityView& view, double ticks) {
  const glm::dvec3 unexplained =
      view.posture.root.position - last.posture.root.position - last.displacement * ticks;
  const glm::dvec3 change = (view.displacement - last.displacement) * ticks;
  const double share = glm::dot(unexplained, change) / std::max(glm::dot(change, change), 1e-18);
  return glm::length(unexplained - change * std::clamp(share, 0.0, 1.0));
}

TEST_P(Predicting, WithStallsNoFrameJumpsFiveCentimetresBeyondItsOwnMotion) {
  for (const double frame_rate : kFrameRates) {
    double worst_jump = 0.0;
    double worst_unhidden = 0.0;  // What one frame's corrections come to.
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
      SCOPED_TRACE(testing::Message() << frame_rate << " frames a second, seed " << seed);
      SimulatedRoom sim(room);
      SimulatedClient& client = join_predicting(sim, stalling_link(frame_rate, seed));
      const RestlessPlayer player(client, seed);
      EntityView last = client.drawn(client.player());
      client.on_frame = [&] {
        const EntityView view = client.drawn(client.player());
        worst_jump = std::max(worst_jump, jump_between(last, view, room.tick_rate / frame_rate));
        last = view;
        double unhidden = 0.0;
        for (const Correction& correction : client.session->corrections()) unhidden += correction.metres;
        worst_unhidden = std::max(worst_unhidden, unhidden);
      };
      sim.run(45.0);

      client.before_frame = [&] { client.hold({}); };
      sim.run(5.0);
      const glm::dvec3 truth = sim.entity(client.player()).state().root().position;
      EXPECT_LT(glm::distance(last.posture.root.position, truth), 0.02);
      expect_the_servers_events(sim, client);
    }
    std::cout << frame_rate << " frames a second: worst correction " << worst_unhidden * 100.0
              << " cm, worst jump " << worst_jump * 100.0 << " cm\n";
    EXPECT_GT(worst_unhidden, 0.05);
    EXPECT_LT(worst_jump, 0.05);
  }
}

INSTANTIATE_TEST_SUITE_P(Scenario, Predicting, testing::Values("Mannequin", "Mixamo"),
                         [](const auto& test) { return std::string(test.param); });

TEST(Scenario, PredictionHoldsAtAnyTickRateAndForSeveralEntities) {
  RoomSettings room = room_of("mannequin");
  for (const int tick_rate : {kMinTickRate, 60, kMaxTickRate}) {
    SCOPED_TRACE(tick_rate);
    room.tick_rate = tick_rate;
    SimulatedRoom sim(room);
    SimulatedClient& client = sim.join({.characters = {"", ""}, .predict = true}, jittery_link());
    const RestlessPlayer player(client, 3);
    client.session->send_input(client.session->own_entities()[1], {.move = {1.0f, 0.0f}});
    sim.run(4.0);
    client.corrections.clear();
    sim.run(10.0);
    EXPECT_EQ(std::ranges::count(client.corrections, true, &Correction::replayed), 0);
    EXPECT_LT(worst_correction(client), 0.001);
  }
}

TEST(Scenario, TheMannequinsLungeIsNotCorrected) {
  SimulatedRoom sim(room_of("mannequin"));
  SimulatedClient& client = join_predicting(sim, jittery_link());
  const Schema& schema = *client.world().schema_of(client.player());
  for (int lunge = 0; lunge < 5; ++lunge) {
    client.hold({.move = {0.0f, 1.0f}, .buttons = schema.button("run")});
    sim.run(2.1);
    client.hold({.move = {0.0f, 1.0f}, .buttons = schema.button("run") | schema.button("attack")});
  }
  sim.run(2.0);
  EXPECT_EQ(client.count(client.player(), EventKind::kClip, "Hit"), 5U);
  EXPECT_LT(worst_correction(client), 0.001);
}

}  // namespace
}  // namespace footfall
