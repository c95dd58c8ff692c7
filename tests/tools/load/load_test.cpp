#include <numeric>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "shared/wire/describe.h"
#include "tests/support/error_text.h"
#include "tests/support/served.h"
#include "tools/load/plot.h"
#include "tools/load/report.h"

namespace footfall::load {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Character& mannequin() {
  static const RoomSettings room = room_of("mannequin");
  return room.characters[0]->archetype.character();
}

TEST(Threshold, EachRelationHoldsOnItsOwnSide) {
  const Summary summary{.attendance = {.stuck = 2}};
  const auto passes = [&](const char* text) { return judge(parse_threshold(text), summary).passed; };
  for (const char* text : {"stuck<3", " stuck <= 2 ", "stuck == 2", "stuck >= 2", "stuck > 1.5"})
    EXPECT_TRUE(passes(text)) << text;
  for (const char* text : {"stuck < 2", "stuck <= 1", "stuck == 3", "stuck >= 3", "stuck > 2"})
    EXPECT_FALSE(passes(text)) << text;
  EXPECT_FALSE(passes("server_tick_ms.p99 < 20"));  // Nothing was measured.
}

TEST(Threshold, MistakesAreNamed) {
  for (const auto& [text, message] : {std::pair("stuk < 1", "did you mean 'stuck'"),
                                      {"join_ms < 1", "join_ms.p99"},
                                      {"stuck = 1", "is no threshold"},
                                      {"stuck", "is no threshold"},
                                      {"join_ms.max < 20ms", "a plain number"},
                                      {"stuck < nan", "a plain number"}}) {
    EXPECT_THAT(error_text([&, given = text] { return parse_threshold(given); }), HasSubstr(message));
  }
}

TEST(Summary, RatesFollowFromTheCounts) {
  const Summary summary{{.connected = 4},
                        {.stream_seconds = 8.0,
                         .snapshots_received = 200,
                         .snapshot_bytes = 50000,
                         .entity_updates = 10000,
                         .distance_m = 10.0},
                        250};
  EXPECT_DOUBLE_EQ(summary.delivered_percent(), 80.0);
  EXPECT_DOUBLE_EQ(summary.bytes_per_entity_update(), 5.0);
  EXPECT_DOUBLE_EQ(summary.kbit_per_stream(), 50.0);
  EXPECT_DOUBLE_EQ(summary.distance_m(), 2.5);
}

TEST(Repertoire, IsLearntFromTheRules) {
  const CharacterCensus census(mannequin());
  EXPECT_THAT(census.button_names(census.repertoire.held), ElementsAre("run", "aim", "crouch", "shoot"));
  EXPECT_THAT(census.button_names(census.repertoire.tapped), ElementsAre("jump", "attack", "shoot"));
  EXPECT_TRUE(census.repertoire.moves && census.repertoire.locks_on);
}

TEST(BotMind, ExplorersReachEveryStateThatInputCanOnFlatGround) {
  const RoomSettings room = room_of("mannequin");
  const ServedCharacter& served = *room.characters[0];
  CharacterCensus census(mannequin());
  StepOutput output;
  EntityView view;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EntityState state(served.archetype, {});
    const auto mind =
        make_mind(BotBehaviour::kExplore, seed, served.schema, census.repertoire, glm::dvec3(0.0));
    StuckWatch watch(census, 5.0);
    for (int tick = 0; tick < 1800; ++tick) {
      const Input input = clamped(mind->think({state.root().position}, 1.0 / 30.0));
      step(served.archetype, state, input, {}, 1.0 / 30.0, output);
      describe(served.archetype, state, output, view);
      census.count(view.layers);
      ASSERT_FALSE(watch.observe(view, input, 1.0 / 30.0)) << "seed " << seed << ", tick " << tick;
    }
  }
  std::vector<std::string> missed;
  for (const auto& layer : census.layers) {
    for (const auto& state : layer.states) {
      if (state.sightings == 0) missed.push_back(state.path);
    }
  }
  EXPECT_THAT(missed, ElementsAre("Ground.Flinch", "Air.FreeFall"));  // It takes a blow, and a ledge.
}

TEST(StuckWatch, TellsAWallFromAFallOnceItsPatienceIsOver) {
  const CharacterCensus census(mannequin());
  const auto verdict = [&](const glm::dvec3& velocity, float stick) {
    StuckWatch watch(census, 2.0);
    EntityView view;
    for (int second = 1; second <= 5; ++second) {
      view.posture.root.position += velocity;
      if (const auto stuck = watch.observe(view, {.move = {0.0f, stick}}, 1.0))
        return fmt::format("{} at {} s", to_text(stuck->kind), second);
    }
    return std::string("fine");
  };
  EXPECT_EQ(verdict({0.0, 0.0, 0.0}, 1.0f), "blocked at 3 s");
  EXPECT_EQ(verdict({0.0, -20.0, 0.0}, 1.0f), "falling at 3 s");
  EXPECT_EQ(verdict({0.0, 0.0, 0.0}, 0.0f), "fine");
  EXPECT_EQ(verdict({0.0, -1.0, 1.0}, 1.0f), "fine");
}

TEST(Plot, ALongRunStaysSmallAndKeepsItsSpike) {
  std::vector<double> times(100000);
  std::iota(times.begin(), times.end(), 1.0);
  Series line{"", std::vector<std::optional<double>>(times.size(), 0.0)};
  line.values[54321] = 100.0;
  const std::string svg = plot(times, {&line, 1}, 0.0);
  EXPECT_LT(svg.size(), 20000U);
  EXPECT_THAT(svg, HasSubstr(" 26.0L"));  // The top of the frame.
}

}  // namespace
}  // namespace footfall::load
