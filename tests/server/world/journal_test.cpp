#include "shared/math/random.h"
#include "tests/server/world/game.h"
#include "tests/support/error_text.h"
#include "tests/support/simulated_room.h"
#include "tools/import/level/load_level.h"

namespace footfall {
namespace {

using testing::HasSubstr;

struct Notebook final : Journal {
  void write(const Room& room, const TickLog& log) override {
    logs.push_back(log);
    hashes.push_back(room.hash());
  }

  std::vector<TickLog> logs;
  std::vector<std::uint64_t> hashes;
};

RoomSettings crowded_room() {
  RoomSettings settings = pawn_room();
  settings.spawn_spacing = 0.8;
  settings.push_apart = true;
  settings.grace_seconds = 0.5;
  return settings;
}

/// Ten seconds of lagging players who come, go and fight, under a game that uses every hook.
const Notebook& melee() {
  static const std::shared_ptr<Notebook> notebook = [] {
    Random random(3);
    RoomSettings settings = crowded_room();
    auto written = std::make_shared<Notebook>();
    settings.journal = written;
    settings.hooks.on_root_motion = [](const Room&, EntityId id, RootDelta& delta) {
      if (id % 2 == 0) delta.translation *= 0.25;
    };
    settings.hooks.on_hit = [](const Room&, const event::Hit& hit) { return hit.victim % 3 != 0; };
    settings.hooks.on_event = [](Room& room, const RoomEvent& news) {
      if (news.as<event::Hit>()) room.apply({command::AddImpulse{news.entity, {1, 1, 0}}});
    };
    settings.hooks.before_tick = [](Room& room) {
      if (room.now() % 50 != 20) return;
      room.apply({command::Spawn{}, command::SetInput{.move = {0, 0.2f}, .pressed = {"swing"}},
                  command::SetTarget{.target = room.entity_ids().front()}});
      room.apply({command::Kick{"p1"}});
    };
    Game game(settings);
    std::vector<std::shared_ptr<DirectPeer>> players(12);
    for (int tick = 0; tick < 300; ++tick) {
      for (std::size_t i = 0; i < players.size(); ++i) {
        std::shared_ptr<DirectPeer>& player = players[i];
        if (!player || (player->closed && random.chance(0.07)))
          player = game.enter_as("p" + std::to_string(i));
        if (random.chance(0.01)) player->when_empty = Peer::Inbox::kDropped;
        if (player->closed || !random.chance(0.2)) continue;
        const float pace = random.chance(0.3) ? 0.5f : 0.0f;
        const auto buttons = static_cast<std::uint32_t>(random.below(4));
        const auto target = static_cast<EntityId>(random.below(20));
        player->hold({.move = {0, pace}, .buttons = buttons, .target = target}, 0,
                     tick - random.between(0, 6));
      }
      game.run(1);
    }
    EXPECT_GT(game.all<event::Hit>().size(), 20U);
    EXPECT_GT(game.all<event::Returned>().size(), 3U);
    EXPECT_GT(game.all<event::Left>().size(), 3U);
    return written;
  }();
  return *notebook;
}

/// How many ticks have their hash, when `tamper` has been at each log.
template <typename Tamper>
std::size_t ticks_that_agree(Tamper tamper) {
  Room room(crowded_room());
  for (std::size_t i = 0; i < melee().logs.size(); ++i) {
    TickLog log = melee().logs[i];
    tamper(log);
    room.replay(log);
    if (room.hash() != melee().hashes[i]) return i;
  }
  return melee().logs.size();
}

TEST(Journal, RunsAgainWithNoStreamAndNoGame) {
  EXPECT_EQ(ticks_that_agree([](TickLog&) {}), 300U);
}

TEST(Journal, EveryPartOfALogMatters) {
  EXPECT_LT(ticks_that_agree([](TickLog& log) { log.root_motions.clear(); }), 300U);
  EXPECT_LT(ticks_that_agree([](TickLog& log) { log.cancelled_hits.clear(); }), 300U);
  EXPECT_LT(ticks_that_agree([](TickLog& log) {
              for (StepInput& each : log.inputs) each.view_lag = 0;
            }),
            300U);
  EXPECT_LT(ticks_that_agree([](TickLog& log) {
              for (StepInput& each : log.inputs) each.target.reset();
            }),
            300U);
  EXPECT_LT(ticks_that_agree([](TickLog& log) {
              std::erase_if(log.commands, [](const Command& any) {
                return std::holds_alternative<command::AddImpulse>(any);
              });
            }),
            300U);
}

TEST(Journal, ALogThatDoesNotFitIsAnError) {
  const auto fault = [](const TickLog& log) { return error_text([&] { Room(pawn_room()).replay(log); }); };
  EXPECT_THAT(fault({.tick = 2}), HasSubstr("tick 2 cannot follow tick 0"));
  EXPECT_THAT(fault({1, {command::Remove{4}}}), HasSubstr("there is no entity 4"));
  EXPECT_THAT(fault({1, {command::Spawn{}}}), HasSubstr("0 inputs for 1 entities"));
  for (const StepInput& bad : {StepInput{.input = {.look = NAN}}, StepInput{.input = {.move = {2, 0}}},
                               StepInput{.target = glm::dvec3(NAN)}, StepInput{.view_lag = -1}}) {
    EXPECT_THAT(fault({1, {command::Spawn{}}, {bad}}), HasSubstr("an input out of range"));
  }
}

/// A command for `id`, whose numbers are ordinary or as far out as is allowed.
Command extreme_command(EntityId id, Random& random) {
  const auto size = [&](double most) { return std::array{0.0, 1e-300, 0.5, most}[random.below(4)]; };
  const auto number = [&](double most) { return random.chance(0.5) ? size(most) : -size(most); };
  const auto point = [&](double most) { return glm::dvec3{number(most), number(most), number(most)}; };
  const TimeUnit unit = random.chance(0.5) ? TimeUnit::kSeconds : TimeUnit::kNormalised;
  const char* const state = std::array{"Move", "Swing", "March"}[random.below(3)];
  const glm::quat rotation(random.chance(0.5) ? 1e-40f : 3e38f, 0, 0, 0);
  const std::vector<Command> all = {
      command::Teleport{id, point(kWorldExtent), number(1e12)},
      command::SetParameter{id, "Mood", number(3.4e38)},
      command::SetParameter{id, "Swings", INT32_MIN},
      command::SetVariable{id, "stamina", number(kMaxRuleMagnitude)},
      command::SetVariable{id, "home", Root{point(kWorldExtent), number(1e12)}},
      command::SetLayerWeight{id, "Face", size(1)},
      command::SetSpeed{id, size(1e6)},
      command::SetGoal{
          id, "Leg", {.position = point(kWorldExtent), .rotation = rotation, .hint = point(1e6)}},
      command::Play{id, state, "", number(1e9), unit},
      command::CrossFade{id, state, "", {size(1e9), number(1e9), size(1), unit}},
      command::MatchTarget{id, {.position = point(kWorldExtent), .start = -size(1e9), .end = size(1e9)}},
      command::AddImpulse{id, point(kMaxSpeed)},
      command::ReportHit{id, id, "Body", point(2 * kWorldExtent)}};
  return all[random.below(all.size())];
}

TEST(Journal, NoExtremeOfACommandOrAHookSpoilsAStateAClientOrAReplay) {
  for (const char* level : {"flat", "demo"}) {
    Random random(5);
    RoomSettings plain = crowded_room();
    plain.level = load_level(level);
    RoomSettings settings = plain;
    const auto notebook = std::make_shared<Notebook>();
    settings.journal = notebook;
    settings.hooks.on_root_motion = [&](const Room&, EntityId, RootDelta& delta) {
      const auto any = [&] {
        return std::array<double, 5>{0, NAN, INFINITY, -1e308, 1e-300}[random.below(5)];
      };
      if (random.chance(0.05)) delta = {{any(), any(), any()}, any()};
    };
    SimulatedRoom sim(settings);
    Room& room = sim.room();
    const std::array clients{&sim.join({.predict = true}), &sim.join({.pose = PoseMode::kJoints})};
    for (int tick = 0; tick < 600; ++tick) {
      for (const SimulatedClient* client : clients) {
        client->hold({.move = {0, 1}, .target = clients[0]->player()});
        const Status status = room.apply({extreme_command(client->player(), random)}).status;
        ASSERT_TRUE(status.ok() || status.code == StatusCode::kFailedPrecondition) << status.message;
      }
      sim.run_ticks(1);
      for (const SimulatedClient* client : clients) {
        ASSERT_FALSE(client->link->closed) << level << ", tick " << tick;
        const Entity& entity = sim.entity(client->player());
        EntityState copy = entity.state();
        ASSERT_TRUE(copy.restore(entity.character().archetype, entity.state().bytes())) << level << tick;
      }
    }
    for (const SimulatedClient* client : clients) EXPECT_GT(client->snapshots.size(), 590U) << level;

    Room again(plain);
    for (const TickLog& log : notebook->logs) again.replay(log);
    EXPECT_EQ(again.hash(), room.hash()) << level;
  }
}

/// It covers every state, and the time and the point of every melee hit.
TEST(Determinism, AMeleeHasOneHashEverywhere) {
  std::uint64_t all = 0;
  for (const std::uint64_t hash : melee().hashes) all = all * 31 + hash;
  EXPECT_EQ(all, 0x903b79b7e8362ea6U) << std::hex << all;
}

}  // namespace
}  // namespace footfall
