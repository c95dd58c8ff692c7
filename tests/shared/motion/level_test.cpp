#include "shared/motion/level.h"

#include <limits>

#include <gmock/gmock.h>
#include <xxhash.h>

#include "shared/math/random.h"
#include "tests/shared/motion/yard.h"
#include "tests/support/error_text.h"
#include "tools/import/level/demo_level.h"

namespace footfall {
namespace {

using testing::HasSubstr;

Level decode(const std::string& bytes) {
  return decode_level(bytes, XXH3_64bits(bytes.data(), bytes.size()));
}

template <typename Change>
std::string error_after(Change change) {
  LevelPlan plan = Yard().slope(20).plan;
  change(plan);
  return error_text([&] { return Level(plan); });
}

TEST(Level, SurvivesEncoding) {
  Yard yard;
  yard.plan.gravity = 3.7;
  yard.plan.boxes.push_back({{5, 1, 5}, {1, 2, 3}, glm::normalize(glm::dquat(1, 2, 3, 4))});
  yard.plan.spawns[0].yaw = 2.0;
  for (const Level& level : {Level(), demo_level(), Level(yard.plan)}) {
    const Bundle bundle = encode_level(level);
    EXPECT_TRUE(decode_level(bundle.bytes, bundle.hash).plan() == level.plan());
  }
}

TEST(Level, RefusesBytesThatAreNotTheOnesAskedFor) {
  Bundle bundle = encode_level(demo_level());
  EXPECT_THAT(error_text([&] { return decode_level(bundle.bytes, bundle.hash + 1); }), HasSubstr("hash"));
  EXPECT_THAT(error_text([&] { return decode("<html>"); }), HasSubstr("not a Footfall level"));
  bundle.bytes[1] = 2;
  EXPECT_THAT(error_text([&] { return decode(bundle.bytes); }), HasSubstr("format version 2"));
}

TEST(Level, DamagedBytesAreRefusedOrCanBeWalkedIn) {
  Yard yard;
  yard.slope(20).plan.capsules.push_back({{0, 0, 3}, {0, 2, 3}, 0.5});
  const std::string whole = encode_level(Level(yard.plan)).bytes;
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bytes = whole;
    for (int i = 0; i < 3; ++i) bytes[random.below(bytes.size())] = static_cast<char>(random.next());
    try {
      Pawn pawn(decode(bytes), 5);
      pawn.run(1, {0.1, 0, 4});
      ASSERT_TRUE(is_valid(pawn.body));
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(100), testing::Lt(1900)));
}

TEST(Level, SaysWhatIsOutOfRange) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THAT(error_after([](auto& plan) { plan.gravity = -1; }), HasSubstr("gravity is -1"));
  EXPECT_THAT(error_after([&](auto& plan) { plan.vertices[0].x = kNan; }), HasSubstr("a vertex at [nan"));
  EXPECT_THAT(error_after([](auto& plan) { plan.triangles[0][1] = 4; }), HasSubstr("vertex 4"));
  EXPECT_THAT(error_after([](auto& plan) { plan.boxes[0].size.y = 0; }), HasSubstr("side of 0 m"));
  EXPECT_THAT(error_after([](auto& plan) { plan.boxes[0].rotation.w = 2; }), HasSubstr("unit length"));
  EXPECT_THAT(error_after([](auto& plan) { plan.spawns[0].position.x = 200; }), HasSubstr("no floor under"));
  EXPECT_THAT(error_after([](auto& plan) { plan.spawns[0].position.y = -0.5; }), HasSubstr("inside a wall"));
}

TEST(Level, FindsASpawnPointOnTheGroundFloorAndInTheOpen) {
  Yard yard;
  yard.plan.spawns.clear();
  yard.block(-100, 100, 4, 3.5);
  EXPECT_NEAR(glm::length(Level(yard.plan).spawns()[0].position), 0.0, 1e-9);

  const glm::dvec3 beside = Level(yard.box({-2, 0, -2}, {2, 3, 2}).plan).spawns()[0].position;
  EXPECT_NEAR(beside.y, 0.0, 1e-9);
  EXPECT_GT(std::max(std::abs(beside.x), std::abs(beside.z)), 2.3);
}

TEST(Level, FindsNoSpawnPointThatAClientWouldRefuse) {
  // The centre is in range, and the top is at 90 + 40 / 2 km.
  const LevelPlan tower{.boxes = {{{0, 90000, 0}, {10, 40000, 10}}}};
  EXPECT_THAT(error_text([&] { return Level(tower); }), HasSubstr("its floor at [0, 110000, 0]"));
}

}  // namespace
}  // namespace footfall
