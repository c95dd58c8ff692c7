#include "tools/bench/character_cost.h"

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/support/served.h"
#include "tools/bench/bot_room.h"
#include "tools/bench/gauges.h"

namespace footfall {
namespace {

constexpr const char* kStatue = R"(
joints: { Hips: }
clips: { Idle: { length: 1, loop: true } }
)";

/// It goes at 1.5 m/s, whatever its input.
constexpr const char* kWalker = R"(
joints: { Hips: }
clips:
  Walk: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [1, [0, 0, 1.5]]] } } }
)";

TEST(Gauges, TheMedianIsTheMiddleValueOrTheMeanOfTwo) {
  EXPECT_EQ(median({7.0}), 7.0);
  EXPECT_EQ(median({9.0, 1.0, 2.0}), 2.0);
  EXPECT_EQ(median({100.0, 2.0, 1.0, 4.0}), 3.0);
}

TEST(Gauges, TheHeapGrowsByWhatIsAllocatedInSmallBlocksOrLarge) {
  constexpr std::size_t kTotal = std::size_t{1} << 24U;
  for (const std::size_t block : {std::size_t{4096}, kTotal}) {
    const std::optional<std::size_t> before = heap_bytes();
    if (!before) GTEST_SKIP() << "this allocator does not say what it holds";
    const std::vector<std::string> blocks(kTotal / block, std::string(block, 'x'));
    const std::size_t grown = heap_bytes().value_or(0) - *before;
    EXPECT_GE(grown, kTotal);
    EXPECT_LE(grown, kTotal + kTotal / 50);
  }
}

TEST(BotRoom, CountsThoseThatMove) {
  for (const auto& [character, share] : {std::pair(kStatue, 0.0), std::pair(kWalker, 1.0)}) {
    BotRoom bots(room_of_yaml(character), 10, BotRoom::Play::kDefault);
    bots.warm_up();
    for (int tick = 0; tick < 30; ++tick) bots.tick();
    EXPECT_EQ(bots.share_moving(), share);
  }
}

TEST(CharacterCost, CountsTheClipsThatPlay) {
  const CharacterCost cost = measure_cost(room_of_yaml(kWalker), 10, 3);
  EXPECT_EQ(cost.clips_playing, 1.0);
  EXPECT_EQ(cost.share_moving, 1.0);
}

TEST(CharacterCost, TheMannequinsRecipeTakesSixBytesAtMostAndMoreOfThePoseTakesMore) {
  const CharacterCost cost = measure_cost(room_of("mannequin"), 10, 3);
  EXPECT_LE(cost.recipe.per_update, 6.0);
  EXPECT_GT(cost.no_pose.per_entity_tick, 0.0);
  EXPECT_GT(cost.recipe.per_entity_tick, cost.no_pose.per_entity_tick);
  EXPECT_GT(cost.joints.per_entity_tick, cost.recipe.per_entity_tick);
}

}  // namespace
}  // namespace footfall
