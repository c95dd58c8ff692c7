#include <stdexcept>

#include "tests/server/world/game.h"
#include "tests/support/allocations.h"
#include "tests/support/error_text.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Entity 1 starts to swing at entity 2.
void start_duel(Game& game) {
  game.must({command::Spawn{.place = Root{}}, command::SetInput{.pressed = {"swing"}},
             command::Spawn{.place = Root{{0, 0, 1}}}});
}

TEST(Events, ComeInAFixedOrderWithTheirTick) {
  Game game;
  const EntityId first = game.spawn({9, 0, 0});
  game.run(2);
  const auto player = game.enter_as("ada");
  game.must({command::ReportHit{first, player->entity(), "Body", {9, 1, 0}, "Shot"},
             command::SetInput{.entity = first, .pressed = {"swing"}}});
  game.run(1);
  std::vector<std::string> summary = game.summary();
  std::erase(summary, "entered 2");
  EXPECT_THAT(summary, ElementsAre("spawned 2", "joined 2", "hit 1", "pressed 1", "exited 1", "entered 1"));
  for (const RoomEvent& each : game.events()) EXPECT_EQ(each.tick, 3U);

  const event::Hit hit = game.all<event::Hit>().at(0);
  EXPECT_EQ(LimbHit(hit), (LimbHit{3, first, 2, 0, {9, 1, 0}, "Shot"}));
  EXPECT_TRUE(hit.reported);
  const event::StateEntered entered = *game.events()[5].as<event::StateEntered>();
  EXPECT_EQ(entered.state, "Swing");
  EXPECT_EQ(entered.tag, "Busy");
  EXPECT_EQ(entered.path, std::string(entered.layer) + ".Swing");

  game.run(20);
  const event::Animation breath = game.all<event::Animation>().at(0);
  EXPECT_EQ(breath.clip, "Idle");
  EXPECT_EQ(breath.event->int_value, 7);
}

TEST(Events, APressHoldsAllThatALateShotNeeds) {
  Game game;
  const auto player = game.enter();
  const EntityId runner = game.spawn({5, 0, -2});
  game.must({command::SetInput{.entity = runner, .move = {0, 1}}});
  while (game.root_of(runner).position.z < -0.01) game.run(1);
  const auto abreast = static_cast<double>(game.now());
  game.run(5);
  player->hold({.look = 90, .buttons = kFire, .pitch = 10}, 0, abreast);
  game.run(10);

  ASSERT_EQ(game.all<event::ButtonPressed>().size(), 1U);
  const event::ButtonPressed press = game.all<event::ButtonPressed>()[0];
  EXPECT_EQ(press.button, "fire");
  EXPECT_EQ(press.view_tick, abreast);
  const Ray ray{press.root.position, aim_direction(press.look, press.pitch)};
  const std::optional<Contact> contact = game.cast_ray({press.view_tick, player->entity()}, ray);
  ASSERT_TRUE(contact);
  EXPECT_EQ(contact->entity, runner);
  EXPECT_NEAR(contact->point.y, 4.9 * 0.17633, 5e-3);  // The tangent of 10 degrees.
  EXPECT_FALSE(game.cast_ray({static_cast<double>(game.now()), player->entity()}, ray));
}

TEST(Events, AreNotKeptForNobody) {
  Room room(pawn_room());
  room.apply({command::Spawn{}});
  room.tick();
  EXPECT_THAT(room.events(), IsEmpty());
}

TEST(Hooks, ASteadyTickWithAllOfThemAllocatesNothing) {
  struct Blank final : Journal {
    void write(const Room& /*room*/, const TickLog& /*log*/) override {}
  };
  int heard = 0;
  RoomSettings settings = pawn_room();
  settings.journal = std::make_shared<Blank>();
  settings.hooks = {.before_tick = [](Room&) {},
                    .on_root_motion = [](const Room&, EntityId, RootDelta& delta) { delta.yaw += 0.01; },
                    .on_hit = [](const Room&, const event::Hit&) { return true; },
                    .on_event = [&](Room&, const RoomEvent&) { ++heard; },
                    .after_tick = [](Room&) {}};
  Room room(settings);
  room.apply({command::Spawn{}, command::Spawn{}});
  for (int i = 0; i < 100; ++i) room.tick();
  heard = 0;
  const std::size_t before = allocation_count();
  for (int i = 0; i < 60; ++i) room.tick();
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(heard, 4);
}

TEST(Hooks, JoinChoosesOrRefuses) {
  RoomSettings settings = pawn_room();
  settings.hooks.on_join = [](const Room&, Admission& admission) -> Status {
    if (admission.request.player == "eve") return {StatusCode::kPermissionDenied, "banned"};
    admission.spawns[0].character = admission.request.player == "ada" ? "pawn" : "rook";
    admission.spawns[0].place = Root{{4, 0, 2}};
    return {};
  };
  Game game(settings);
  EXPECT_EQ(game.enter_as("eve")->closed.value().message, "banned");
  EXPECT_THAT(game.enter_as("bob")->closed.value().message, HasSubstr("unknown character 'rook'"));
  EXPECT_THAT(game.entity_ids(), IsEmpty());
  const auto ada = game.enter({.characters = {"whatever is left"}, .player = "ada"});
  ASSERT_FALSE(ada->closed);
  EXPECT_EQ(game.root_of(ada->entity()).position, glm::dvec3(4, 0, 2));
}

TEST(Hooks, RootMotionIsWhatTheMotorTakes) {
  RoomSettings settings = pawn_room();
  settings.hooks.on_root_motion = [](const Room&, EntityId entity, RootDelta& delta) {
    if (entity == 1) delta.translation *= 0.5;
    if (entity == 3) delta = {glm::dvec3(NAN), NAN};
  };
  Game game(settings);
  for (int i = 0; i < 3; ++i) game.must({command::Spawn{.place = Root{}}, command::Play{.state = "March"}});
  game.run(30);
  EXPECT_NEAR(game.root_of(1).position.z, 1.5, 1e-3);
  EXPECT_NEAR(game.root_of(2).position.z, 3.0, 1e-3);
  EXPECT_EQ(game.root_of(3), Root{});
}

TEST(Hooks, ACancelledHitLeavesNoTrace) {
  for (const bool stands : {true, false}) {
    int asked = 0;
    RoomSettings settings = pawn_room();
    settings.hooks.on_hit = [&](const Room&, const event::Hit& hit) {
      EXPECT_EQ(std::tie(hit.attacker, hit.victim, hit.cause, hit.limb), std::tuple(1U, 2U, "Club", "Body"));
      ++asked;
      return stands;
    };
    Game game(settings);
    start_duel(game);
    game.run(30);
    EXPECT_EQ(asked, 1);
    EXPECT_EQ(game.parameter(2, "Hurt"), stands ? 1 : 0);
    EXPECT_EQ(game.all<event::Hit>().size(), stands ? 1U : 0U);
  }
}

TEST(Hooks, ThoseThatActMayRemoveAnyoneAndTheRestMayOnlyRead) {
  std::optional<Game> game;
  std::vector<StatusCode> refusals;
  const auto try_to_remove = [&] { refusals.push_back(game->apply({command::Remove{1}}).status.code); };
  RoomSettings settings = pawn_room();
  settings.hooks.on_hit = [&](const Room&, const event::Hit&) { return try_to_remove(), true; };
  settings.hooks.on_join = [&](const Room&, Admission&) { return try_to_remove(), Status{}; };
  settings.hooks.on_event = [](Room& room, const RoomEvent& news) {
    if (!news.as<event::Hit>()) return;
    EXPECT_THAT(error_text([&] { room.tick(); }), HasSubstr("a hook cannot call Room::tick"));
    EXPECT_TRUE(room.apply({command::Remove{1}, command::Remove{2}, command::Kick{"watcher"}}).status.ok());
  };
  game.emplace(settings);
  start_duel(*game);
  const auto watcher = game->enter({.player = "watcher"});
  game->run(30);
  EXPECT_THAT(refusals, ElementsAre(StatusCode::kFailedPrecondition, StatusCode::kFailedPrecondition));
  EXPECT_EQ(game->all<event::Removed>().size(), 2U);
  EXPECT_TRUE(watcher->closed);
}

TEST(Hooks, OneThatThrowsSpoilsNothing) {
  const auto fail = [](const auto&...) { throw std::runtime_error("a bug in the game"); };
  RoomSettings settings = pawn_room();
  settings.hooks = {.on_join = [&](const Room&, Admission&) { return fail(), Status{}; },
                    .before_tick = fail,
                    .on_root_motion = [&](const Room&, EntityId, RootDelta& delta) { delta.yaw = 1, fail(); },
                    .on_hit = [&](const Room&, const event::Hit&) { return fail(), false; },
                    .on_event = fail,
                    .after_tick = fail};
  Game buggy(settings);
  Game plain;
  const auto peer = std::make_shared<DirectPeer>();
  EXPECT_THROW(buggy.join({.characters = {""}}, peer), std::runtime_error);
  EXPECT_EQ(peer->closed.value().code, StatusCode::kInternal);

  start_duel(buggy);
  start_duel(plain);
  for (int i = 0; i < 30; ++i) {
    EXPECT_THROW(buggy.tick(), std::runtime_error);
    plain.tick();
    ASSERT_EQ(buggy.hash(), plain.hash());
  }
  EXPECT_EQ(buggy.parameter(2, "Hurt"), 1);
}

}  // namespace
}  // namespace footfall
