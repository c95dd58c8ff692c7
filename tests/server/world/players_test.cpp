#include <fmt/core.h>

#include "tests/server/world/game.h"

namespace footfall {
namespace {

using event::Leaving;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

RoomSettings with_grace(double seconds) {
  RoomSettings settings = pawn_room();
  settings.grace_seconds = seconds;
  return settings;
}

TEST(Players, OneWhoDropsStandsStillAndComesBackToTheSameEntity) {
  Game game;
  const auto first = game.enter_as("ada");
  first->sequence = 500;
  first->hold({.move = {0, 1}, .buttons = kFire});
  game.run(10);
  const EntityId hero = first->entity();
  const Root left_at = game.root_of(hero);

  first->when_empty = Peer::Inbox::kDropped;
  game.run(1);
  EXPECT_THAT(game.summary(), ElementsAre("dropped 1"));
  game.run(60);
  EXPECT_EQ(game.root_of(hero), left_at);
  EXPECT_EQ(game.parameter(hero, "Releases"), 0) << "a drop is no release of a button";
  EXPECT_FALSE(game.read(hero).connected);
  EXPECT_EQ(game.stream_count(), 0U);

  const auto second = game.enter_as("ada");
  EXPECT_TRUE(second->welcome.resumed());
  EXPECT_THAT(second->welcome.entities(), ElementsAre(hero));
  second->hold({.move = {0, 1}});
  game.run(10);
  EXPECT_THAT(second->snapshot.applied_inputs(), ElementsAre(1));
  EXPECT_NEAR(game.root_of(hero).position.z, left_at.position.z + 1, 1e-3);
  EXPECT_EQ(game.all<event::Returned>().size(), 1U);
  EXPECT_THAT(game.all<event::Left>(), IsEmpty());
}

TEST(Players, TheGracePeriodRunsOut) {
  Game game(with_grace(2));
  game.enter_as("ada")->when_empty = Peer::Inbox::kDropped;
  game.run(60);
  EXPECT_TRUE(game.has(1));
  game.run(1);
  EXPECT_THAT(game.summary(), ElementsAre("left 1", "removed 1"));
  EXPECT_EQ(game.all<event::Left>().at(0).why, Leaving::kLost);
  const auto again = game.enter_as("ada");
  EXPECT_FALSE(again->welcome.resumed());
  EXPECT_EQ(again->entity(), 2U);
}

TEST(Players, OnlyANamedPlayerWhoseStreamFailsIsWaitedFor) {
  Game game;
  game.enter_as("quitter")->when_empty = Peer::Inbox::kEnded;
  game.enter_as("")->when_empty = Peer::Inbox::kDropped;
  game.enter_as("garbler")->inbox = {"\xff"};
  const auto silent = game.enter_as("silent");
  silent->acknowledges = false;
  game.run(320);
  EXPECT_EQ(silent->closed.value().code, StatusCode::kDeadlineExceeded);
  EXPECT_THAT(game.entity_ids(), ElementsAre(silent->entity()));
  std::vector<Leaving> reasons;
  for (const event::Left& left : game.all<event::Left>()) reasons.push_back(left.why);
  EXPECT_THAT(reasons, ElementsAre(Leaving::kQuit, Leaving::kLost, Leaving::kFault));

  Game strict(with_grace(0));
  strict.enter_as("ada")->when_empty = Peer::Inbox::kDropped;
  strict.run(1);
  EXPECT_FALSE(strict.has(1));
}

TEST(Players, JoiningAgainTakesOverEvenInAFullRoom) {
  RoomSettings settings = pawn_room();
  settings.max_entities = settings.max_streams = 1;
  Game game(settings);
  const auto first = game.enter_as("ada");
  game.run(1);
  const auto second = game.enter_as("ada");
  EXPECT_EQ(first->closed.value().code, StatusCode::kAborted);
  EXPECT_EQ(second->entity(), first->entity());
  EXPECT_EQ(game.enter_as("bob")->closed.value().code, StatusCode::kResourceExhausted);
  game.run(1);
  EXPECT_THAT(game.summary(), ElementsAre("dropped 1", "returned 1"));
}

TEST(Players, NeitherASpectatorNorALesserRoleTakesOver) {
  Game game;
  const auto driver = game.enter({.characters = {"", ""}, .player = "ada"});
  EXPECT_THAT(game.enter({.player = "ada", .role = JoinRole::kSpectator})->welcome.entities(), IsEmpty());
  const auto player = game.enter({.characters = {""}, .player = "ada", .role = JoinRole::kPlayer});
  EXPECT_EQ(player->closed.value().code, StatusCode::kAlreadyExists);
  EXPECT_FALSE(driver->closed);
}

TEST(Players, AKickEndsEveryStreamOfTheirsWithNoGrace) {
  Game game;
  const auto ada = game.enter_as("ada");
  const auto watching = game.enter({.player = "ada"});
  const auto nameless = game.enter();
  const auto bystander = game.enter();
  game.enter_as("away")->when_empty = Peer::Inbox::kDropped;
  game.run(1);
  game.must({command::Kick{.entity = ada->entity(), .reason = "rudeness"},
             command::Kick{.entity = nameless->entity()}, command::Kick{"away"}});
  EXPECT_EQ(ada->closed.value().code, StatusCode::kPermissionDenied);
  EXPECT_EQ(ada->closed.value().message, "kicked: rudeness");
  EXPECT_TRUE(watching->closed && nameless->closed);
  EXPECT_THAT(game.entity_ids(), ElementsAre(bystander->entity()));
  game.run(1);
  EXPECT_THAT(bystander->snapshot.vanished(), ElementsAre(1, 2, 4));
}

TEST(Players, AStreamOutlivesAllButItsLastEntity) {
  for (const View view : {View::kNearby, View::kOwn}) {
    Game game;
    const auto driver = game.enter({.characters = {"", "", ""}, .view = view, .predict = true});
    game.run(2);
    game.must({command::Remove{2}});
    for (const int place : {0, 1, 2}) driver->hold({.move = {0, 1}}, place);
    game.run(1);
    ASSERT_FALSE(driver->closed);
    EXPECT_THAT(driver->snapshot.vanished(), ElementsAre(2));
    EXPECT_THAT(driver->snapshot.applied_inputs(), ElementsAre(1, 0, 3));
    ASSERT_EQ(driver->snapshot.own_states_size(), 3);
    EXPECT_EQ(driver->snapshot.own_states(2).hash(),
              static_cast<std::uint32_t>(game.entities().find(3)->state().hash()));

    game.must({command::Remove{3}, command::Remove{1}});
    EXPECT_EQ(driver->closed.value().code, StatusCode::kNotFound);
    game.run(1);
    EXPECT_THAT(game.summary(), ElementsAre("left 1", "removed 1", "removed 3"));
  }
}

TEST(Players, AnotherBundleIsRefusedWithBothHashes) {
  Game game;
  const BundleHash hash = game.settings().characters[0]->bundle.hash;
  EXPECT_FALSE(game.enter({.bundles = {{"pawn", hash}, {"elsewhere", 1}}})->closed);
  const Status refusal = game.enter({.bundles = {{"pawn", 0xabc}}})->closed.value();
  EXPECT_EQ(refusal.code, StatusCode::kFailedPrecondition);
  EXPECT_THAT(refusal.message,
              HasSubstr(fmt::format("'pawn' is 0000000000000abc, and this room's is {:016x}", hash)));
}

TEST(Players, SetParametersOnlyWhereTheRoomAllowsAndOnlyTheirOwn) {
  const auto fate = [](bool allowed, EntityId entity, std::uint32_t parameter, double value) {
    RoomSettings settings = pawn_room();
    settings.clients_set_parameters = allowed;
    Game game(settings);
    const auto player = game.enter();
    game.spawn();
    EXPECT_EQ(player->welcome.may_set_parameters(), allowed);
    v1::ClientMessage message;
    v1::ParameterChange& change = *message.add_parameters();
    change.set_entity(entity);
    change.set_parameter(parameter);
    change.set_value(value);
    player->say(message);
    game.run(1);
    EXPECT_EQ(game.parameter(2, "Mood"), 0);
    return player->closed ? player->closed->message : fmt::format("Mood is {}", game.parameter(1, "Mood"));
  };
  EXPECT_EQ(fate(true, 1, 1, 0.5), "Mood is 0.5");
  EXPECT_THAT(fate(false, 1, 1, 0.5), HasSubstr("lets no client set parameters"));
  EXPECT_THAT(fate(true, 2, 1, 0.5), HasSubstr("does not drive entity 2"));
  EXPECT_THAT(fate(true, 1, 99, 0.5), HasSubstr("out of range"));
  EXPECT_THAT(fate(true, 1, 1, NAN), HasSubstr("not a finite number"));
}

}  // namespace
}  // namespace footfall
