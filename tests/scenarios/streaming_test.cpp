// Failures of streaming that are reported against other netcode, and the feet of a remote character.

#include <iostream>

#include <gmock/gmock.h>

#include "tests/support/corpus.h"
#include "tests/support/error_text.h"
#include "tests/support/foot_slide.h"

namespace footfall {
namespace {

using testing::ElementsAre;

class TenSnapshotsASecond : public testing::TestWithParam<Encoding> {
 protected:
  [[nodiscard]] static JoinOptions observing() {
    return {.characters = {}, .encoding = GetParam(), .snapshot_interval = 3};
  }
};

TEST_P(TenSnapshotsASecond, FastTogglesEndOnTheLastValue) {
  for (const bool burst : {false, true}) {
    SimulatedRoom sim(room_of_yaml(R"(
joints: { Hips: }
clips: { Idle: { length: 1, loop: true } }
parameters: { Blue: bool }
states:
  Red: { clip: Idle, transitions: [{ to: Blue, when: Blue }] }
  Blue: { clip: Idle, transitions: [{ to: Red, when: "!Blue" }] }
controls: [{ Blue: held(blue) }]
)"));
    const SimulatedClient& owner = sim.join({.encoding = GetParam(), .snapshot_interval = 3});
    const SimulatedClient& observer = sim.join(observing());
    if (burst) owner.link->stall(0.3);
    for (std::uint32_t flip = 1; flip <= 7; ++flip) {
      owner.hold({.buttons = flip % 2});
      sim.run_ticks(1);
    }
    sim.run(2.0);

    const EntityView server = sim.log().at(owner.player(), sim.room().now()).sent;
    EXPECT_EQ(server.layers[0].state, 1);
    for (const SimulatedClient* client : {&owner, &observer}) {
      EXPECT_THAT(client->drawn(owner.player()).parameters, ElementsAre(1.0));
      EXPECT_EQ(client->drawn(owner.player()).layers[0].state, 1);
      EXPECT_EQ(client->count(owner.player(), EventKind::kStateEnter, "Blue"), 4U) << burst;
      for (std::size_t i = 1; i < client->snapshots.size(); ++i) {
        ASSERT_EQ(client->snapshots[i].tick, client->snapshots[i - 1].tick + 3);
      }
    }
  }
}

TEST_P(TenSnapshotsASecond, ATeleportInATickThatIsNotSentSnaps) {
  RoomSettings room = room_of_yaml(R"(
joints: { Hips: }
clips: { Run: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [1, [0, 0, 4.5]]] } } } }
)");
  room.view_radius = 200.0;
  SimulatedRoom sim(room);
  const EntityId runner = sim.join().player();
  SimulatedClient& observer = sim.join(observing(), jittery_link(144.0));
  sim.run(1.0);

  glm::dvec3 last = observer.drawn(runner).posture.root.position;
  observer.on_frame = [&] {
    const EntityView view = observer.drawn(runner);
    const glm::dvec3 position = view.posture.root.position;
    ASSERT_TRUE(position.x == 0.0 || position.x == 90.0) << position.x;
    ASSERT_LT(glm::distance(view.displacement, {0.0, 0.0, 0.15}), 0.001);
    ASSERT_NEAR(position.z - std::exchange(last, position).z, 4.5 / 144.0, 0.004);  // It never pauses.
  };
  while (sim.room().now() % 3 != 0) sim.run_ticks(1);
  Root root = sim.entity(runner).state().root();
  root.position.x += 90.0;
  sim.entity(runner).state().teleport(root);
  sim.run(1.0);
  EXPECT_EQ(last.x, 90.0);
}

INSTANTIATE_TEST_SUITE_P(Scenario, TenSnapshotsASecond, testing::Values(Encoding::kPacked, Encoding::kPlain),
                         [](const auto& test) {
                           return test.param == Encoding::kPacked ? "Packed" : "Plain";
                         });

/// A client wired straight to a room, which keeps nothing, so that hours take seconds.
class Wire final : public Peer {
 public:
  Inbox receive(std::string& message) override {
    if (unacknowledged_ < 10 || !session.take_outgoing(message)) return Inbox::kEmpty;
    unacknowledged_ = 0;
    return Inbox::kMessage;
  }
  void send(std::string_view message) override {
    ++unacknowledged_;
    session.receive(message, 0.0);
  }
  [[nodiscard]] std::size_t unsent() const override { return 0; }
  void close(const Status& status) override { session.end(status); }

  explicit Wire(std::vector<std::string> characters)
      : session({.characters = std::move(characters), .history_seconds = 0.0}, 0.0) {
    std::string join;
    session.take_outgoing(join);
  }

  ClientSession session;

 private:
  int unacknowledged_ = 0;
};

TEST(Scenario, DeltasDoNotDriftInFourHoursFarFromTheOrigin) {
  constexpr Tick kTicks = Tick{4} * 3600 * 30;
  const glm::dvec3 far_away{3000.0, 0.0, -4000.0};
  Room room(room_of_yaml(R"(
joints: { Hips: }
clips:
  Circle:
    { length: 1.1, loop: true, root: Hips, bake: [],
      joints: { Hips: { position: [[0, [0, 0, 0]], [1.1, [0.3, 0, 1.6]]], rotation: [[0, [0, 0, 0]], [1.1, [0, 23, 0]]] } } }
)"));
  const auto early = std::make_shared<Wire>(std::vector<std::string>(1));
  const auto late = std::make_shared<Wire>(std::vector<std::string>());
  room.join({.characters = {""}, .encoding = Encoding::kPacked}, early);
  EntityState& walker = room.entities()[0].state();
  walker.teleport({far_away});

  EntityView seen;
  EntityView seen_late;
  glm::dvec3 summed = far_away;
  double worst = 0.0;
  bool agreed = true;
  for (Tick tick = 1; tick <= kTicks; ++tick) {
    if (tick == kTicks / 2) room.join({.encoding = Encoding::kPacked, .focus = far_away}, late);
    room.tick();
    early->session.world().newest(1, seen);
    summed += seen.displacement;
    const glm::dvec3& position = seen.posture.root.position;
    const glm::dvec3& exact = walker.root().position;
    worst = std::max({worst, std::abs(position.x - exact.x), std::abs(position.z - exact.z)});
    if (tick >= kTicks / 2) {
      agreed =
          agreed && late->session.world().newest(1, seen_late) && seen_late.posture.root.position == position;
    }
  }
  EXPECT_EQ(late->session.world().newest_tick(), kTicks);
  EXPECT_TRUE(agreed);
  EXPECT_LE(worst, 0.00025 + 1e-9);
  EXPECT_LT(glm::distance(summed, seen.posture.root.position), 1e-6);
  EXPECT_NEAR(glm::length(seen.displacement) * 30.0, 1.48, 0.03);
}

void expect_planted_feet(const RoomSettings& room) {
  const RemoteFilm film = film_remotely(room, {}, jittery_link(kFilmFrameRate), 300.0);
  const double local = foot_slide(film.local);
  const double remote = foot_slide(film.shown);
  std::cout << "foot slide " << local * 100.0 << " cm/s locally, " << remote * 100.0 << " remotely\n";
  EXPECT_NEAR(remote, local, 0.015);
  EXPECT_NEAR(still_foot_slide(film.shown, film.local), still_foot_slide(film.local, film.local), 0.015);
}

TEST(FootSlide, MeasuresOnlyAFootThatIsDown) {
  const glm::dvec3 rest{0.0, 0.02, 0.0};
  const Film film{{0.0, {}, {rest, rest}},
                  {0.5, {}, {rest + glm::dvec3(0.3, 0.005, 0.4), rest}},
                  {1.0, {}, {glm::dvec3(9.0), rest}}};
  EXPECT_DOUBLE_EQ(foot_slide(film), 0.5 / 1.5);

  Film dragged = film;
  for (Frame& frame : dragged) frame.balls[1].x += 0.1 * frame.seconds;
  EXPECT_DOUBLE_EQ(still_foot_slide(dragged, film), 0.1);
}

TEST(FootSlide, TheMannequinSlidesAsLittleRemotelyAsLocally) {
  expect_planted_feet(room_of("mannequin"));
}

TEST(FootSlide, SoDoesTheMixamoCharacter) {
  SKIP_WITHOUT_CORPUS();
  expect_planted_feet(mixamo_room());
}

TEST(Names, BehavioursAxesAndSocketsReachAClientInAnyMode) {
  Character character = room_of_yaml(R"(
joints: { Hips: , Back: { parent: Hips }, Hand: { parent: Hips } }
clips: { Idle: { length: 1, loop: true } }
parameters: { Holder: int }
states:
  Calm: { clip: Idle, transitions: [{ to: Armed, when: Holder == 1 }] }
  Armed: Idle
)")
                            .characters[0]
                            ->archetype.character();
  character.controller.layers[0].states[1].behaviours = {"PlaySound", "LockInput"};
  character.attachments = {{"Sword", 0, {1, 2}}};
  character.controls.axes = {"lean", "zoom"};

  for (const PoseMode pose : {PoseMode::kRecipe, PoseMode::kNoPose, PoseMode::kJoints}) {
    SimulatedRoom sim({.characters = {std::make_shared<ServedCharacter>(character)}});
    const SimulatedClient& client = sim.join({.pose = pose});
    const Schema& schema = *client.world().schema_of(client.player());
    const auto socket_at = [&](double holder) {
      sim.set_parameter(client.player(), "Holder", holder);
      sim.run(0.5);
      return schema.socket_of("Sword", client.drawn(client.player()).parameters);
    };
    EXPECT_EQ(socket_at(0.0)->name, "Back");
    EXPECT_EQ(socket_at(1.0)->joint, 2);
    EXPECT_EQ(socket_at(-1.0), nullptr);
    EXPECT_THAT(error_text([&] { return schema.socket_of("Swrod", {}); }), testing::HasSubstr("'Sword'"));
    EXPECT_EQ(schema.axis("zoom"), 1U);
    EXPECT_EQ(client.events.back().name(), "Armed");
    const std::span behaviours = client.events.back().behaviours();
    EXPECT_THAT(std::vector(behaviours.begin(), behaviours.end()), ElementsAre("PlaySound", "LockInput"));
  }
}

}  // namespace
}  // namespace footfall
