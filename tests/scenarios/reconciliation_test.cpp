// What a predicting client does when the server disagrees, and failures of that reported against other
// netcode.

#include <gmock/gmock.h>

#include "footfall/v1/play.pb.h"
#include "shared/math/elementary.h"
#include "shared/wire/bits.h"
#include "shared/wire/state_delta.h"
#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

/// Runs at 4 m/s. The attack lunges 2 m in 1 s, and the dash goes 4 m in 0.5 s.
constexpr std::string_view kFighter = R"(
joints: { Hips: }
clips:
  Idle: { length: 1, loop: true }
  Run: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [1, [0, 0, 4]]] } } }
  Dash: { length: 0.5, loop: false, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [0.5, [0, 0, 4]]] } } }
  Attack:
    length: 1
    loop: false
    root: Hips
    joints: { Hips: { position: [[0, [0, 0, 0]], [1, [0, 0, 2]]] } }
    events: [{ name: Hit, time: 0.2 }]
parameters: { Speed: float, Attack: trigger, Dash: trigger, Stunned: bool, Spun: bool }
states:
  Move:
    blend: Speed
    children: { Idle: 0, Run: 1 }
    transitions: [{ to: Attack, when: Attack, duration: 0.1 }, { to: Dash, when: Dash }]
  Attack: { clip: Attack, transitions: [{ to: Move, exit_time: 1 }] }
  Dash: { clip: Dash, transitions: [{ to: Move, exit_time: 1 }] }
controls:
  - Speed: length(move)
  - { when: pressed(attack) && !Stunned, Attack: true }
  - { when: pressed(dash), Dash: true }
  - { when: has_target, face: target }
  - { when: Spun, face: 90 }
)";

constexpr std::uint32_t kAttack = 1;
constexpr std::uint32_t kDash = 2;
constexpr glm::vec2 kForward{0.0f, 1.0f};

class Reconciliation : public testing::Test {
 protected:
  Reconciliation() {
    sim.run(1.0);
    owner.corrections.clear();
  }

  void tap(std::uint32_t button, const glm::vec2& move = {}) const {
    owner.hold({.move = move, .buttons = button});
    owner.hold({.move = move});
  }

  [[nodiscard]] std::ptrdiff_t replays() const {
    return std::ranges::count(owner.corrections, true, &Correction::replayed);
  }
  [[nodiscard]] std::ptrdiff_t cancellations() const {
    return std::ranges::count(owner.events, true, &GameEvent::cancelled);
  }
  [[nodiscard]] Root drawn() const { return owner.drawn(hero).posture.root; }
  [[nodiscard]] Root truth() { return sim.entity(hero).state().root(); }

  /// Of the exact states in what the owner has been sent since the last call.
  std::vector<std::size_t> state_sizes() {
    std::vector<std::size_t> sizes;
    v1::ServerMessage message;
    for (const std::string& bytes : std::exchange(owner.link->sent, {})) {
      message.ParseFromString(bytes);
      for (const v1::OwnState& own : message.snapshot().own_states()) {
        if (!own.correction().empty()) sizes.push_back(own.correction().size());
      }
    }
    return sizes;
  }

  void expect_one_attack() {
    const Schema& schema = *owner.world().schema_of(hero);
    const auto is_hit = [&](const EntityEvent& event) { return schema.name_of(event.event) == "Hit"; };
    EXPECT_EQ(std::ranges::count_if(sim.log().events_of(hero), is_hit), 1);
    for (const SimulatedClient* client : {&owner, &observer}) {
      EXPECT_EQ(client->count(hero, EventKind::kStateEnter, "Attack"), 1U);
      EXPECT_EQ(client->count(hero, EventKind::kClip, "Hit"), 1U);
      EXPECT_EQ(client->drawn(hero).parameters[1], 0.0);
    }
    EXPECT_EQ(cancellations(), 0);
  }

  SimulatedRoom sim{room_of_yaml(kFighter)};
  SimulatedClient& owner = sim.join({.predict = true}, jittery_link());
  SimulatedClient& observer = sim.join({.characters = {}}, jittery_link());
  EntityId hero = owner.player();
};

TEST_F(Reconciliation, OneTriggerIsOneAttackThroughACorrection) {
  tap(kAttack);
  sim.run(0.2);
  sim.set_parameter(hero, "Stunned", 1.0);  // The replay goes over the Hit again.
  sim.run(2.0);
  EXPECT_EQ(replays(), 1);
  expect_one_attack();
}

TEST_F(Reconciliation, OneTriggerIsOneAttackWhenAStallDelaysIt) {
  owner.link->stall(0.25);
  tap(kAttack);
  sim.run_ticks(3);
  owner.on_frame = [&] {
    const LayerStatus layer = owner.drawn(hero).layers[0];
    EXPECT_TRUE(layer.state == 1 || layer.next == 1);  // It does not flicker while the press is on its way.
  };
  sim.run(0.8);
  owner.on_frame = nullptr;
  sim.run(2.0);
  EXPECT_GT(replays(), 0);
  expect_one_attack();
}

TEST_F(Reconciliation, AnEventThatTheServerDidNotHaveIsCancelled) {
  owner.link->stall(0.25);
  sim.set_parameter(hero, "Stunned", 1.0);
  tap(kAttack);
  sim.run(2.0);
  std::vector<bool> hits;
  for (const GameEvent& event : owner.events) {
    if (event.name() == "Hit" && event.predicted) hits.push_back(event.cancelled);
  }
  EXPECT_EQ(hits, (std::vector{false, true}));
  EXPECT_EQ(observer.count(hero, EventKind::kClip, "Hit"), 0U);
  EXPECT_EQ(drawn(), truth());
}

TEST_F(Reconciliation, AnAttackThatTheGameStartsIsGivenOnce) {
  sim.set_parameter(hero, "Attack", 1.0);
  sim.run(2.0);
  expect_one_attack();
}

TEST_F(Reconciliation, ADashFromStandingEndsFourMetresAheadForEveryone) {
  tap(kDash);
  sim.run(1.5);
  EXPECT_NEAR(truth().position.z, 4.0, 1e-5);
  EXPECT_NEAR(drawn().position.z, 4.0, 1e-4);
  EXPECT_NEAR(observer.drawn(hero).posture.root.position.z, 4.0, 0.00026);
  EXPECT_EQ(replays(), 0);
}

TEST_F(Reconciliation, ALungeOnTheRunNeverPullsThePlayerBack) {
  owner.hold({.move = kForward});
  sim.run(1.0);
  double furthest = drawn().position.z;
  owner.on_frame = [&] { EXPECT_GT(drawn().position.z, std::exchange(furthest, drawn().position.z)); };
  tap(kAttack, kForward);
  sim.run(3.0);
  EXPECT_EQ(replays(), 0);
  expect_one_attack();
}

TEST_F(Reconciliation, OneSurpriseCostsOneSmallStateAndIsEasedInPose) {
  state_sizes();
  sim.run(1.0);
  EXPECT_TRUE(state_sizes().empty());

  const Animator& animator = sim.entity(hero).character().archetype.animator();
  animator.play(sim.entity(hero).state().animator(), animator.find_state("Attack"), 0.5);
  float attack_weight = 0.0f;
  owner.on_frame = [&] {
    float weight = 0.0f;
    for (const RecipeEntry& entry : owner.drawn(hero).posture.recipe.entries)
      weight += entry.clip == 3 ? entry.weight : 0.0f;
    EXPECT_LT(weight - attack_weight, 0.12f);  // A frame's share of 0.15 s.
    attack_weight = weight;
  };
  sim.run(0.3);
  EXPECT_FLOAT_EQ(attack_weight, 1.0f);
  const std::vector sizes = state_sizes();
  ASSERT_EQ(sizes.size(), 1U);
  EXPECT_LT(sizes[0], sim.entity(hero).state().bytes().size() / 4);
}

TEST_F(Reconciliation, ATurnThatTheServerMakesIsEasedInFacing) {
  sim.set_parameter(hero, "Spun", 1.0);
  double yaw = 0.0;
  owner.on_frame = [&] {
    EXPECT_LE(to_degrees(drawn().yaw - yaw), 6.001);  // A turn a second.
    yaw = drawn().yaw;
  };
  sim.run(2.0);
  EXPECT_NEAR(to_degrees(yaw), 90.0, 1e-6);
}

TEST_F(Reconciliation, LockingOnToARunnerIsPredictedToTheBit) {
  const SimulatedClient& runner = sim.join({}, jittery_link());
  sim.run(3.0);
  runner.hold({.move = kForward});
  owner.hold({.move = kForward, .target = runner.player()});
  sim.run(5.0);
  EXPECT_EQ(replays(), 0);
  EXPECT_LT(glm::distance(truth().position, sim.entity(runner.player()).state().root().position), 4.0);
}

TEST_F(Reconciliation, TheServerRefusesATargetThatIsOneselfUnknownOutOfViewOrGone) {
  const SimulatedClient& other = sim.join();
  const auto turns_to = [&](EntityId target, double metres) {
    owner.hold({});
    sim.entity(other.player()).state().teleport({{metres, 0.0, 0.0}});
    sim.run(0.5);
    sim.entity(hero).state().teleport({});
    owner.hold({.target = target});
    sim.run(0.5);
    return to_degrees(truth().yaw);
  };
  EXPECT_EQ(turns_to(hero, 5.0), 0.0);
  EXPECT_EQ(turns_to(99, 5.0), 0.0);
  EXPECT_EQ(turns_to(other.player(), 40.0), 0.0);
  EXPECT_NEAR(turns_to(other.player(), 5.0), 90.0, 1e-6);

  other.link->client_left = true;
  sim.run_ticks(1);
  sim.entity(hero).state().teleport({});
  sim.run(2.0);
  EXPECT_EQ(truth().yaw, 0.0);
  EXPECT_EQ(drawn().yaw, 0.0);
}

TEST_F(Reconciliation, ATeleportSnaps) {
  owner.hold({.move = kForward});
  sim.run(0.5);
  sim.entity(hero).state().teleport({{2.0, 0.0, 0.0}});
  owner.on_frame = [&] { EXPECT_TRUE(drawn().position.x == 0.0 || drawn().position.x == 2.0); };
  sim.run(0.2);
  EXPECT_EQ(drawn().position.x, 2.0);
}

TEST_F(Reconciliation, RecoversFromALongPauseOfTheGameAndALongOutage) {
  owner.hold({.move = kForward});
  for (const bool pause : {true, false}) {
    if (pause) owner.next_frame += 3.0;
    if (!pause) owner.link->stall(3.0);
    sim.run(6.0);
    owner.corrections.clear();
    sim.run(3.0);
    EXPECT_EQ(replays(), 0);
    EXPECT_NEAR(drawn().position.z - truth().position.z, 0.45, 0.25);  // About 0.11 s ahead.
  }
}

TEST_F(Reconciliation, AHitchOfTheGameMovesNobodyWhoHoldsTheirCourse) {
  owner.hold({.move = kForward});
  sim.run(1.0);
  for (const double hitch : {0.05, 0.1, 0.13, 0.16, 0.25}) {
    owner.next_frame += hitch;
    sim.run(8.0);
  }
  EXPECT_EQ(replays(), 0);
}

TEST_F(Reconciliation, ADamagedStateEndsTheSession) {
  v1::ServerMessage message;
  sim.set_parameter(hero, "Stunned", 1.0);
  owner.next_frame += 1.0;
  sim.run(0.3);
  for (std::string bytes; owner.link->client_receive(bytes);) {
    message.ParseFromString(bytes);
    std::string& state = *message.mutable_snapshot()->mutable_own_states(0)->mutable_correction();
    if (!state.empty()) state[state.size() / 2] ^= 4;
    owner.session->receive(message.SerializeAsString(), sim.now());
  }
  ASSERT_TRUE(owner.session->ended());
  EXPECT_EQ(owner.session->ended()->code, StatusCode::kInvalidArgument);
}

TEST_F(Reconciliation, AServerWithAnotherStepIsRefusedByItsVersion) {
  std::string state;
  BitWriter writer(state);
  writer.number(kStepVersion + 1);
  writer.finish();
  ClientSession session({.predict = true}, 0.0);
  v1::ServerMessage message;
  for (const std::string& bytes : std::span(owner.link->sent).first(2)) {
    message.ParseFromString(bytes);
    if (message.has_snapshot()) message.mutable_snapshot()->mutable_own_states(0)->set_correction(state);
    session.receive(message.SerializeAsString(), 0.0);
  }
  ASSERT_TRUE(session.ended());
  EXPECT_EQ(session.ended()->code, StatusCode::kFailedPrecondition);
  EXPECT_THAT(session.ended()->message,
              testing::HasSubstr("step version " + std::to_string(kStepVersion) +
                                 ", and this server runs version " + std::to_string(kStepVersion + 1)));
}

TEST_F(Reconciliation, RecoversFromAServerThatMiscountsItsInputs) {
  Random random(3);
  v1::ServerMessage message;
  owner.hold({.move = kForward});
  owner.next_frame += 15.0;  // The test runs its frames.
  for (int tick = 0; tick < 450; ++tick) {
    sim.set_parameter(hero, "Stunned", tick % 2);  // So that each snapshot has a state.
    sim.run_ticks(1);
    for (std::string bytes; owner.link->client_receive(bytes);) {
      message.ParseFromString(bytes);
      // For longer than steps are kept it has had none, and then it claims anything.
      message.mutable_snapshot()->set_applied_inputs(0, tick < 400 ? 0 : random.next());
      v1::OwnState& own = *message.mutable_snapshot()->mutable_own_states(0);
      own.set_ahead(tick < 400 ? tick : static_cast<std::int64_t>(random.next()));
      owner.session->receive(message.SerializeAsString(), sim.now());
    }
    owner.session->advance(sim.now());
    for (std::string bytes; owner.session->take_outgoing(bytes);) owner.link->client_send(bytes);
  }
  owner.hold({});
  sim.run(10.0);
  EXPECT_FALSE(owner.session->ended());
  EXPECT_EQ(drawn(), truth());
}

/// From now on it is predicted to the bit, and it comes to rest where the server has it.
void expect_in_step(SimulatedRoom& sim, SimulatedClient& client) {
  client.corrections.clear();
  sim.run(1.0);
  client.hold({});
  sim.run(3.0);
  ASSERT_FALSE(client.session->ended()) << client.session->ended()->message;
  EXPECT_NEAR(static_cast<double>(client.corrections.size()), 120.0, 2.0);
  EXPECT_EQ(std::ranges::count(client.corrections, true, &Correction::replayed), 0);
  EXPECT_LT(glm::distance(client.drawn(client.player()).posture.root.position,
                          sim.entity(client.player()).state().root().position),
            1e-4);
}

TEST(Convergence, APredictionIsExactAgainAfterEachCommand) {
  SimulatedRoom sim(room_of("mannequin"));
  SimulatedClient& client = sim.join({.predict = true}, jittery_link());
  const EntityId me = client.player();
  const EntityId other = sim.room().apply({command::Spawn{.place = Root{{8.0, 0.0, 8.0}}}}).spawned.at(0);
  const std::vector<Command> commands{command::Teleport{me, {1.0, 2.0, 1.0}, 2.0},
                                      command::SetTarget{me, other},
                                      command::SetTarget{me, 0},
                                      command::SetParameter{me, "Hurt"},
                                      command::SetVariable{me, "pace", glm::dvec2(3.0, 0.0)},
                                      command::SetLayerWeight{me, "UpperBody", 0.5},
                                      command::SetSpeed{me, 1.5},
                                      command::SetGoal{me, "ForeGrip", {.position = {0.0, 1.0, 0.0}}},
                                      command::ClearGoal{me, "ForeGrip"},
                                      command::Play{me, "Attack"},
                                      command::CrossFade{me, "Flinch", "", {.duration = 0.2}},
                                      command::MatchTarget{me, {.position = {2.0, 0.0, 2.0}, .end = 0.9}},
                                      command::AddImpulse{me, {4.0, 3.0, 0.0}}};
  for (std::size_t i = 0; i < commands.size(); ++i) {
    SCOPED_TRACE(testing::Message() << "command " << i);
    client.hold({.move = kForward, .look = 150.0f * static_cast<float>(i)});
    sim.run(1.0);
    client.corrections.clear();
    const Status status = sim.room().apply({commands[i]}).status;
    ASSERT_TRUE(status.ok()) << status.message;
    sim.run(0.5);
    EXPECT_GT(std::ranges::count(client.corrections, true, &Correction::replayed), 0);
    expect_in_step(sim, client);
  }
}

TEST(Convergence, APredictionIsExactAgainAfterAResumeInMidAir) {
  SimulatedRoom sim(room_of("mannequin"));
  const SimulatedClient& first = sim.join({.predict = true, .player = "ann"}, jittery_link());
  const Input leap{.move = kForward, .buttons = first.world().schema_of(first.player())->button("jump")};
  first.hold({.move = kForward});
  sim.run(1.0);
  first.hold(leap);
  sim.run(0.2);
  first.link->is_cut = true;

  SimulatedClient& second = sim.join({.predict = true, .player = "ann"}, jittery_link());
  ASSERT_TRUE(second.session->resumed());
  EXPECT_GT(second.drawn(second.player()).posture.root.position.y, 0.1);
  second.hold(leap);
  sim.run(1.0);
  expect_in_step(sim, second);
}

TEST(StateDelta, CarriesAnyChangeAndRefusesATruncatedOne) {
  Random random(5);
  std::vector<std::byte> state(400);
  std::vector<std::byte> sent;
  std::vector<std::byte> received;
  for (std::size_t changes = 0; changes < 300; ++changes) {
    for (std::size_t i = 0; i < changes; ++i)
      state[random.below(state.size())] = static_cast<std::byte>(random.next());
    std::string delta;
    write_state_delta(state, sent, delta);
    std::vector<std::byte> spoilt = received;
    EXPECT_FALSE(read_state_delta(std::string_view(delta).substr(0, delta.size() - 1), spoilt));
    ASSERT_TRUE(read_state_delta(delta, received));
    ASSERT_EQ(received, state);
  }
}

TEST(PushApart, SeparatesPlayersAndTheirPredictionsFollow) {
  for (const bool push_apart : {false, true}) {
    RoomSettings room = room_of_yaml(kFighter);
    room.push_apart = push_apart;
    room.spawn_spacing = 0.2;
    SimulatedRoom sim(room);
    const SimulatedClient& first = sim.join({.predict = true}, jittery_link());
    const EntityId second = sim.join().player();
    sim.run(3.0);
    const glm::dvec3 place = sim.entity(first.player()).state().root().position;
    const double gap = glm::distance(place, sim.entity(second).state().root().position);
    const double radius = room.characters[0]->archetype.character().capsule.radius;
    EXPECT_NEAR(gap, push_apart ? 2.0 * radius : 0.2 / std::sqrt(kPi), 0.01);
    EXPECT_LT(glm::distance(first.drawn(first.player()).posture.root.position, place), 0.001);
  }
}

}  // namespace
}  // namespace footfall
