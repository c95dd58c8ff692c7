#include <limits>

#include "shared/math/elementary.h"
#include "tests/server/world/game.h"
#include "tests/support/error_text.h"
#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

glm::dvec3 joint_of(const Room& room, EntityId entity, std::string_view name,
                    std::optional<double> tick = {}) {
  const std::vector<WorldJoint> joints = room.joints(entity, tick);
  return joints.at(index_by_name(joints, name)).position;
}

TEST(Commands, ABatchAppliesInOrderAndNamesItsTickAndItsSpawns) {
  Game game;
  game.run(4);
  const Applied applied =
      game.must({command::Spawn{.character = "pawn", .place = Root{{1, 0, 2}}, .player = "Guard"},
                 command::SetParameter{.name = "Mood", .value = 0.5}, command::Spawn{},
                 command::SetParameter{.name = "Mood", .value = 2}, command::SetTarget{.target = 1}});
  EXPECT_EQ(applied.tick, 5U);
  EXPECT_THAT(applied.spawned, ElementsAre(1, 2));
  EXPECT_EQ(game.parameter(1, "Mood"), 0.5);
  EXPECT_EQ(game.parameter(2, "Mood"), 2.0);
  EXPECT_EQ(game.root_of(1).position, glm::dvec3(1, 0, 2));
  EXPECT_EQ(game.root_of(2).position, glm::dvec3(0)) << "a chosen place uses up no spawn point";
  EXPECT_EQ(game.read(1).player, "Guard");
}

TEST(Commands, OneBadCommandLeavesTheRoomAsItWas) {
  using enum StatusCode;
  Game game;
  game.spawn();
  const auto player = game.enter_as("ada");
  game.run(1);
  const glm::quat no_rotation(0, 0, 0, 0);
  const std::vector<std::tuple<Command, StatusCode, std::string>> cases = {
      {command::Spawn{"pwan"}, kNotFound, "spawn: unknown character 'pwan'; did you mean 'pawn'?"},
      {command::Spawn{.place = Root{{0, 2e6, 0}}}, kInvalidArgument, "the position is 2e+06"},
      {command::Spawn{.player = "\xff"}, kInvalidArgument, "not valid UTF-8"},
      {command::Remove{9}, kNotFound, "there is no entity 9"},
      {command::Remove{3}, kNotFound, "there is no entity 3"},
      {command::Kick{"bob"}, kNotFound, "there is no player 'bob'"},
      {command::Kick{}, kInvalidArgument, "either a player or an entity"},
      {command::Kick{.entity = 1}, kFailedPrecondition, "remove it instead"},
      {command::Teleport{1, {0, 0, 0}, kNan}, kInvalidArgument, "the yaw is not a finite number"},
      {command::SetInput{2}, kFailedPrecondition, "a player drives entity 2"},
      {command::SetInput{.entity = 1, .held = {"swign"}}, kInvalidArgument, "did you mean 'swing'?"},
      {command::SetInput{.entity = 1, .axes = {{"lean", NAN}}}, kInvalidArgument, "NaN"},
      {command::SetTarget{1, 1}, kInvalidArgument, "itself"},
      {command::SetTarget{1, 9}, kNotFound, "there is no entity 9"},
      {command::SetParameter{1, "mood"}, kInvalidArgument, "did you mean 'Mood'?"},
      {command::SetParameter{1, std::string(999, 'x')}, kInvalidArgument, "over 256 bytes"},
      {command::SetParameter{1, "Mood", 1e39}, kInvalidArgument, "the value is 1e+39"},
      {command::SetParameter{1, "Swings", 1.5}, kInvalidArgument, "whole number"},
      {command::SetParameter{1, "Brave", 2}, kInvalidArgument, "0 or 1"},
      {command::SetParameter{1, "Effort", 1}, kInvalidArgument, "the curve of that name drives it"},
      {command::SetVariable{1, "", 1.0}, kInvalidArgument, "unknown variable"},
      {command::SetVariable{1, "wind", 1.0}, kInvalidArgument, "takes a vector"},
      {command::SetVariable{1, "stamina", kNan}, kInvalidArgument, "not a finite number"},
      {command::SetLayerWeight{1, "Face", 1.5}, kInvalidArgument, "from 0 to 1"},
      {command::SetSpeed{1, -1}, kInvalidArgument, "the speed is -1"},
      {command::SetGoal{1, "Leg", {.rotation = no_rotation}}, kInvalidArgument, "not zero"},
      {command::SetGoal{1, "Leg", {}, "Hips"}, kInvalidArgument, "a joint's space"},
      {command::ClearGoal{1, "Lag"}, kInvalidArgument, "did you mean 'Leg'?"},
      {command::SetOverride{1, "Injurd"}, kInvalidArgument, "did you mean 'Injured'?"},
      {command::Play{1, "Marhc"}, kInvalidArgument, "did you mean 'March'?"},
      {command::Play{1, "March", "Face"}, kInvalidArgument, "layer 'Face' has no state 'March'"},
      {command::CrossFade{1, "March", "", {.duration = -1}}, kInvalidArgument, "the duration is -1"},
      {command::MatchTarget{1, {.start = 0.5, .end = 0.2}}, kInvalidArgument, "the end is 0.2"},
      {command::MatchTarget{1}, kFailedPrecondition, "another match is running"},
      {command::AddImpulse{1, {0, 0, 5000}}, kInvalidArgument, "the velocity is 5000"},
      {command::ReportHit{1, 2, "Bod"}, kInvalidArgument, "did you mean 'Body'?"},
      {command::ReportHit{1, 9, "Body"}, kNotFound, "there has been no entity 9"},
  };
  const std::uint64_t before = game.hash();
  for (const auto& [bad, code, message] : cases) {
    const Applied applied = game.apply({command::MatchTarget{1}, command::Spawn{}, command::Remove{}, bad});
    EXPECT_EQ(applied.status.code, code) << message;
    EXPECT_THAT(applied.status.message, testing::StartsWith("commands[3]: "));
    EXPECT_THAT(applied.status.message, HasSubstr(message));
    EXPECT_EQ(game.hash(), before) << message;
  }
  EXPECT_THAT(game.apply({command::Kick{"ada"}, command::Remove{2}}).status.message,
              HasSubstr("no entity 2"));
  EXPECT_THAT(game.apply({command::SetSpeed{}}).status.message, HasSubstr("no spawn comes before it"));
  EXPECT_FALSE(player->closed);
  EXPECT_EQ(game.spawn(), 3U);
}

TEST(Commands, ThoseForTheMissingCanBeSkipped) {
  Game game;
  game.spawn();
  const Applied applied =
      game.apply({command::SetSpeed{7}, command::SetSpeed{1, 2}, command::Kick{"bob"}}, OnMissing::kSkip);
  EXPECT_THAT(applied.skipped, ElementsAre(0, 2));
  EXPECT_EQ(game.read(1).speed, 2.0);
  EXPECT_FALSE(game.apply({command::Spawn{"nobody"}}, OnMissing::kSkip).status.ok());
}

TEST(Commands, CapacityCountsWhatTheBatchHasRemoved) {
  RoomSettings settings = pawn_room();
  settings.max_entities = 1;
  Game game(settings);
  game.spawn();
  EXPECT_EQ(game.apply({command::Spawn{}}).status.code, StatusCode::kResourceExhausted);
  game.must({command::Remove{1}, command::Spawn{}});
  EXPECT_THAT(game.entity_ids(), ElementsAre(2));
}

TEST(Commands, HeldInputSpeedAndOverridesSetThePace) {
  Game game;
  const EntityId pawn = game.spawn();
  const auto metres_in_a_second = [&](const Command& change) {
    game.must({change});
    const double start = game.root_of(pawn).position.z;
    game.run(30);
    return game.root_of(pawn).position.z - start;
  };
  game.run(1);
  EXPECT_NEAR(
      metres_in_a_second(command::SetInput{.entity = pawn, .move = {0, 9}, .axes = {{"lean", 0.25f}}}), 3,
      1e-3);
  EXPECT_EQ(game.parameter(pawn, "Lean"), 0.25);
  EXPECT_NEAR(metres_in_a_second(command::SetSpeed{pawn, 2}), 6, 1e-3);
  EXPECT_NEAR(metres_in_a_second(command::SetOverride{pawn, "Injured"}), 2, 1e-3);
  EXPECT_EQ(game.read(pawn).clip_override, "Injured");
  EXPECT_NEAR(metres_in_a_second(command::SetOverride{pawn}), 6, 1e-3);
  EXPECT_NEAR(metres_in_a_second(command::SetInput{pawn}), 0, 1e-3);
}

TEST(Commands, EachPressCountsOnceAndAVariableGatesIt) {
  Game game;
  const EntityId pawn = game.spawn();
  const command::SetInput press{.entity = pawn, .pressed = {"swing"}};
  game.must({press, press});
  game.run(10);
  EXPECT_EQ(game.parameter(pawn, "Swings"), 2);
  game.must({command::SetVariable{pawn, "stamina", 0.0}, press});
  game.run(10);
  EXPECT_EQ(game.parameter(pawn, "Swings"), 2);
  EXPECT_EQ(game.all<event::ButtonPressed>().size(), 3U);
}

TEST(Commands, VariablesAndLayersReadBackAsTheyWereSet) {
  Game game;
  const EntityId pawn = game.spawn();
  game.must({command::SetVariable{pawn, "alert", 1.0}, command::SetVariable{pawn, "wind", glm::dvec2(3, 4)},
             command::SetVariable{pawn, "home", Root{{1, 2, 3}, 0.5}},
             command::SetLayerWeight{pawn, "Face", 0.25},
             command::CrossFade{pawn, "March", "", {.duration = 1, .unit = TimeUnit::kSeconds}}});
  game.run(15);
  const EntityReport report = game.read(pawn);
  ASSERT_EQ(report.variables.size(), 4U);
  EXPECT_EQ(std::get<double>(report.variables[1].value), 1.0);
  EXPECT_EQ(std::get<glm::dvec2>(report.variables[2].value), glm::dvec2(3, 4));
  EXPECT_EQ(std::get<Root>(report.variables[3].value).position, glm::dvec3(1, 2, 3));
  EXPECT_NEAR(std::get<Root>(report.variables[3].value).yaw, 0.5, 1e-12);
  EXPECT_EQ(report.layers[1].weight, 0.25);
  EXPECT_EQ(report.layers[0].state, "Move");
  EXPECT_EQ(report.layers[0].next, "March");
  EXPECT_NEAR(report.layers[0].progress, 0.5, 0.04);
  EXPECT_THAT(error_text([&] { return game.read(9); }), HasSubstr("has no entity 9"));
  EXPECT_THAT(error_text([&] { return game.parameter(pawn, "Modo"); }), HasSubstr("did you mean 'Mood'?"));
}

TEST(Commands, JointsAreInTheWorldAndFollowGoalsAndTime) {
  Game game;
  const EntityId pawn = game.must({command::Spawn{.place = Root{{10, 0, 0}, kPi / 2}}}).spawned[0];
  EXPECT_LT(glm::distance(joint_of(game, pawn, "Shin"), {10.05, 0.5, 0}), 1e-3) << "before its first tick";
  game.must({command::SetGoal{pawn, "Leg", {.position = {10.3, 0.4, 0}}}});
  game.run(2);
  EXPECT_LT(glm::distance(joint_of(game, pawn, "Foot"), {10.3, 0.4, 0}), 5e-3);
  game.must({command::ClearGoal{pawn, "Leg"}, command::Play{pawn, "March"}});
  game.run(20);
  EXPECT_NEAR(joint_of(game, pawn, "Foot").y, 0, 1e-3);
  EXPECT_NEAR(joint_of(game, pawn, "Foot").x - joint_of(game, pawn, "Foot", 19.5).x, 0.25, 5e-3);
}

TEST(Commands, AMatchBringsTheRootToItsTarget) {
  Game game;
  const EntityId pawn = game.spawn();
  game.must({command::Play{pawn, "March"}});
  game.run(1);
  game.must({command::MatchTarget{pawn, {.position = {1, 0, 2}, .start = 0.1, .end = 0.5}}});
  game.run(15);
  EXPECT_LT(glm::distance(game.root_of(pawn).position, {1, 0, 2}), 1e-3);
}

TEST(Commands, ATargetHoldsUntilItIsGone) {
  Game game;
  const auto player = game.enter();
  const EntityId mark = game.spawn({5, 0, 0});
  const EntityId other = game.spawn({-5, 0, 0});
  game.run(2);
  player->hold({.target = other});
  game.must({command::SetTarget{player->entity(), mark}});
  game.run(2);
  EXPECT_NEAR(game.root_of(player->entity()).yaw, kPi / 2, 1e-3);
  EXPECT_EQ(game.read(player->entity()).target, mark);
  game.must({command::Remove{mark}});
  game.run(2);
  EXPECT_NEAR(game.root_of(player->entity()).yaw, -kPi / 2, 1e-3);
}

TEST(Commands, AnImpulseGoesAsFarAtEveryTickRate) {
  for (const int rate : {10, 30, 144}) {
    RoomSettings settings = pawn_room();
    settings.tick_rate = rate;
    Game game(settings);
    const EntityId pawn = game.spawn();
    game.must({command::AddImpulse{pawn, {3, 0, 4}}});
    game.run(rate);
    // 5 m/s, braked at 10 m/s², goes 1.25 m.
    EXPECT_LT(glm::distance(game.root_of(pawn).position, {0.75, 0, 1}), 1e-9) << rate;
  }
}

TEST(Commands, AnImpulseKeepsItsSpeedInTheAirAndStopsAtAWall) {
  RoomSettings settings = pawn_room();
  settings.level = Level({.boxes = {{{0, -0.5, 0}, {100, 1, 100}}, {{0, 5, 3.01}, {4, 10, 0.02}}}});
  Game game(settings);
  const EntityId flier = game.spawn({20, 0, 0});
  const EntityId walled = game.spawn();
  game.run(2);
  game.must({command::AddImpulse{flier, {0, 6, 4}}, command::AddImpulse{walled, {0, 0, 200}}});
  game.run(15);
  EXPECT_NEAR(game.root_of(flier).position.y, 6 * 0.5 - 0.5 * settings.level.gravity() * 0.25, 0.02);
  EXPECT_NEAR(game.root_of(flier).position.z, 2, 1e-3);
  EXPECT_NEAR(game.root_of(walled).position.z, 3 - 0.3, 0.03);
}

TEST(Commands, APredictingOwnerConvergesAfterEach) {
  SimulatedRoom sim(pawn_room());
  Room& room = sim.room();
  SimulatedClient& owner = sim.join({.predict = true}, {.round_trip = 0.1, .frame_rate = 60});
  const EntityId hero = owner.player();
  const EntityId mark = room.apply({command::Spawn{.place = Root{{8, 0, 8}}}}).spawned.at(0);
  owner.hold({});
  sim.run(2.0);
  for (const Command& change : std::vector<Command>{
           command::Teleport{hero, {3, 0, 3}, 1.0}, command::SetParameter{hero, "Mood", 3},
           command::SetVariable{hero, "stamina", 0.0}, command::SetLayerWeight{hero, "Face", 1},
           command::SetSpeed{hero, 1.5}, command::SetGoal{hero, "Leg", {.position = {3, 0.3, 3}}},
           command::SetOverride{hero, "Injured"}, command::AddImpulse{hero, {6, 3, 0}},
           command::MatchTarget{hero, {.position = {5, 0, 5}}}, command::Play{hero, "Swing"},
           command::SetTarget{hero, mark}, command::CrossFade{hero, "Swing", "", {.duration = 0.2}}}) {
    SCOPED_TRACE(change.index());
    owner.corrections.clear();
    ASSERT_TRUE(room.apply({change}).status.ok());
    sim.run(0.5);
    EXPECT_GE(std::ranges::count(owner.corrections, true, &Correction::replayed), 1);
    owner.corrections.clear();
    sim.run(2.0);
    EXPECT_GT(owner.corrections.size(), 50U);
    EXPECT_EQ(std::ranges::count(owner.corrections, true, &Correction::replayed), 0);
    EXPECT_LT(glm::distance(owner.drawn(hero).posture.root.position, room.root_of(hero).position), 2e-3);
  }
}

}  // namespace
}  // namespace footfall
