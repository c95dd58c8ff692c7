// Whether a recording holds all that a game does, and what a replay says when it does not.

#include <latch>
#include <set>

#include <gmock/gmock.h>

#include "server/ops/server.h"
#include "server/record/record_file.h"
#include "shared/math/random.h"
#include "tests/server/record/recorded.h"
#include "tests/support/allocations.h"
#include "tests/support/simulated_room.h"
#include "tools/import/level/load_level.h"

namespace footfall {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// The mannequin, with something for every command to act on.
RoomSettings puppet_room() {
  std::string text = contents_of(FOOTFALL_MANNEQUIN) + "overrides: {Tired: {Run: Walk}}\naxes: [lean]\n";
  const std::string variables = "\nvariables:\n";
  text.insert(text.find(variables) + variables.size(), "  home: place()\n  note: 0\n");
  RoomSettings settings = room_of_yaml(text + "\n");
  settings.level = load_level("demo");
  settings.push_apart = true;
  settings.tick_rate = 40;
  return settings;
}

/// An embedded game that uses every hook and every command, with no number that is round.
class Game {
 public:
  void install(Hooks& hooks) {
    hooks.before_tick = [this](Room& room) { act(room); };
    hooks.on_root_motion = [](const Room& room, EntityId entity, RootDelta& delta) {
      if ((room.now() + entity) % 7 == 0) delta = {delta.translation * 0.93, delta.yaw + 0.013};
    };
    hooks.on_hit = [this](const Room&, const event::Hit&) { return ++hits % 2 == 0; };
    hooks.after_tick = [this](Room& room) {
      hashes.push_back(room.hash());
      if (room.now() % 5 == 0) act(room);
    };
  }

  std::vector<std::uint64_t> hashes;
  std::set<std::size_t> kinds;  ///< Of the commands that were applied.
  std::size_t hits = 0;

 private:
  double number(double low = 0.0, double high = 1.0) { return random_.between(low, high); }
  float weight() { return static_cast<float>(number()); }
  glm::dvec3 point() { return glm::dvec3{number(-1, 1), number(), number(-1, 1)}; }
  glm::quat rotation() { return glm::normalize(glm::quat{weight(), weight(), weight(), weight()}); }

  void act(Room& room) {
    while (room.entity_ids().size() < 12) room.apply({command::Spawn{}});
    const std::vector<EntityId> ids = room.entity_ids();
    const auto anyone = [&] { return ids[random_.below(static_cast<std::uint32_t>(ids.size()))]; };
    const EntityId id = anyone();
    const TimeUnit unit = random_.chance(0.5) ? TimeUnit::kSeconds : TimeUnit::kNormalised;
    const std::vector<Command> choices{
        command::Spawn{.place = Root{point(), number()}},
        command::Remove{id},
        command::Teleport{id, point(), number()},
        command::Teleport{id, point()},
        command::SetInput{id, {weight(), weight()}, weight(), weight(), {"run"}, {}, {{"lean", weight()}}},
        command::SetInput{.entity = id, .pressed = {"attack"}},
        command::SetTarget{id, anyone()},
        command::SetParameter{id, "TurnAngle", number()},
        command::SetVariable{id, "note", number()},
        command::SetVariable{id, "pace", glm::dvec2{number(), number()}},
        command::SetVariable{id, "home", Root{point(), number()}},
        command::SetLayerWeight{id, "UpperBody", number()},
        command::SetSpeed{id, number(0.8, 1.2)},
        command::SetGoal{
            id,
            "ForeGrip",
            {GoalSpace::kJoint, kNone, point(), rotation(), point(), weight(), weight(), weight()},
            "Head"},
        command::ClearGoal{id, "ForeGrip"},
        command::SetOverride{id, "Tired"},
        command::Play{id, "Attack", "", number(0.0, 0.3), unit},
        command::CrossFade{id, "Draw", "UpperBody", {number(), number(), number(), unit}},
        command::MatchTarget{id,
                             {point(),
                              rotation(),
                              kNone,
                              {weight(), weight(), weight()},
                              weight(),
                              number(0.0, 0.4),
                              number(0.6, 1.0),
                              random_.chance(0.5)},
                             "LeftFoot"},
        command::AddImpulse{id, point()},
        command::ReportHit{id, anyone(), room.character_of(id).hitboxes[0].name, point(), "shot"},
    };
    const Command& chosen = choices[turn_++ % choices.size()];
    if (room.apply({chosen}).status.ok()) kinds.insert(chosen.index());
  }

  Random random_{1};
  std::size_t turn_ = 0;
};

TEST(Replay, RunsAnEmbeddedGameAgainWithNoneOfItsCode) {
  RoomSettings settings = puppet_room();
  Game game;
  game.install(settings.hooks);
  Recorded recorded(std::move(settings));
  const std::uint64_t assets =
      recorded.room->settings().characters[0]->bundle.hash ^ recorded.room->level_bundle()->hash;
  recorded.run(600);
  EXPECT_EQ(game.kinds.size(), std::variant_size_v<Command> - 1);  // Kick needs a stream.
  EXPECT_GE(game.hits, 2);

  std::vector<std::uint64_t> hashes;
  const ReplayReport report = replay_bytes(recorded.finish(), &hashes);
  EXPECT_EQ(hashes, game.hashes);
  EXPECT_EQ(report.ticks, 600);
  EXPECT_EQ(report.hash, game.hashes.back());
  EXPECT_FALSE(report.divergence);
  EXPECT_FALSE(report.cut_at);

  // Old recordings rely on the version to say when the simulation has changed.
  ASSERT_EQ(assets, 0x992316ed584a6111U)
      << "the character or the level has changed; pin " << std::hex << assets << " and " << report.hash;
  EXPECT_EQ(std::pair(kSimulationVersion, report.hash), std::pair(1U, std::uint64_t{0x753c3ac5592e3758U}))
      << "the simulation has changed; raise kSimulationVersion unless it has risen since the last release";
}

TEST(Replay, GivesTheSameHashesForAServerWithOneWorkerAndWithTwo) {
  constexpr Tick kTicks = 80;
  constexpr std::size_t kRooms = 3;
  std::vector<std::vector<std::uint64_t>> runs;
  const RoomSettings puppets = puppet_room();
  for (const int workers : {1, 2}) {
    const TempFolder folder;
    std::array<Game, kRooms> games;
    std::latch playing(kRooms);
    ServerSettings settings{.grpc = parse_address("127.0.0.1:0"),
                            .http = parse_address("127.0.0.1:0"),
                            .record_folder = folder.path(),
                            .worker_threads = workers};
    for (Game& game : games) {
      RoomSettings& room = settings.rooms.emplace_back(puppets);
      room.name = "room-" + std::to_string(settings.rooms.size());
      game.install(room.hooks);
      room.hooks.after_tick = [&playing, rules = room.hooks.after_tick](Room& ticked) {
        rules(ticked);
        if (ticked.now() == kTicks) playing.count_down();
      };
    }
    {
      const Server server(settings);
      playing.wait();
    }
    for (const std::filesystem::path& file : files_in(folder.path())) {
      const ReplayReport report = replay_bytes(contents_of(file), &runs.emplace_back());
      EXPECT_FALSE(report.divergence || report.cut_at);
      EXPECT_GE(report.ticks, kTicks);
      runs.back().resize(kTicks);
    }
  }
  ASSERT_EQ(runs.size(), 2 * kRooms);
  EXPECT_THAT(runs, ::testing::Each(runs.front()));
}

TEST(Replay, FollowsPlayersOnBadLinksAndKeepsNoNameOrToken) {
  const TempFolder folder;
  Tick ticks = 0;
  std::size_t hits = 0;
  {
    Recorder recorder(folder.path());
    RoomSettings settings = room_of("mannequin");
    settings.spawn_spacing = 0.8;
    settings.hooks.on_hit = [&](const Room&, const event::Hit&) { return ++hits > 0; };
    settings.journal = recorder.record(settings);
    SimulatedRoom game(std::move(settings));
    SimulatedClient& ann = game.join({.predict = true}, stalling_link(60.0, 1));
    SimulatedClient& bob = game.join({}, jittery_link(45.0, 2));
    game.room().join({.characters = {""}, .token = "secret-token", .player = "secret-name"}, game.connect());
    const std::uint32_t attack = game.room().settings().characters[0]->schema.button("attack");
    for (int round = 0; round < 20; ++round) {
      const std::uint32_t buttons = round % 2 == 0 ? attack : 0;
      ann.hold({.move = {0.0f, 0.3f}, .buttons = buttons, .target = bob.player()});
      bob.hold({.move = {0.2f, 0.1f}, .buttons = buttons, .target = ann.player()});
      game.run(0.4);
    }
    ASSERT_TRUE(game.room().apply({command::Kick{.entity = ann.player()}}).status.ok());
    game.run(0.5);
    ticks = game.room().now();
  }
  const std::string file = contents_of(files_in(folder.path()).at(0));
  EXPECT_EQ(replay_bytes(file).ticks, ticks);
  EXPECT_GT(hits, 0);

  std::istringstream stream(file);
  RecordReader reader(stream);
  for (std::string content; reader.next(content);) EXPECT_THAT(content, Not(HasSubstr("secret")));
}

/// Entities that are moved behind the journal's back, before tick 18 of 30.
Divergence divergence_after_moving(std::initializer_list<EntityId> moved) {
  Recorded recorded(small_room());
  recorded.room->apply(std::vector<Command>(300, command::Spawn{}));
  recorded.run(17);
  for (const EntityId id : moved) recorded.room->entities().find(id)->state().teleport({{0.0, 0.0, 1.0}});
  recorded.run(13);
  const ReplayReport report = replay_bytes(recorded.finish());
  EXPECT_EQ(report.ticks, 17);
  return report.divergence.value();
}

TEST(Replay, NamesTheFirstTickThatDiffersAndTheEntity) {
  for (const EntityId id : {1U, 128U, 300U}) {
    const Divergence found = divergence_after_moving({id});
    EXPECT_EQ(found.tick, 18);
    EXPECT_EQ(found.entity, id);
    EXPECT_FALSE(found.only_hits);
  }
}

TEST(Replay, BlamesNoOneEntityWhenSeveralDiffer) {
  const Divergence found = divergence_after_moving({4, 6});
  EXPECT_EQ(found.tick, 18);
  EXPECT_EQ(found.entity, 0);
  EXPECT_FALSE(found.only_hits);
}

TEST(Recorder, AllocatesNothingInASteadyTick) {
  Recorded recorded(small_room());
  recorded.room->apply(std::vector<Command>(20, command::Spawn{}));
  // The queue is two buffers that change places, so both must have held more than is counted.
  std::size_t allocations = 0;
  for (int round = 0; round < 40; ++round) {
    const std::size_t before = allocation_count();
    recorded.run(round < 39 ? 50 : 10);
    allocations = allocation_count() - before;
    recorded.recorder.flush();
  }
  EXPECT_EQ(allocations, 0);
}

}  // namespace
}  // namespace footfall
