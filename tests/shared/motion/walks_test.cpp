// Properties of seeded walks. What counts as inside is worked out here from the plan, without `Geometry`.

#include <thread>

#include <gtest/gtest.h>

#include "shared/math/random.h"
#include "tests/shared/motion/yard.h"
#include "tests/support/allocations.h"
#include "tools/import/level/demo_level.h"

namespace footfall {
namespace {

/// How deep a ball is in the boxes and capsules.
double depth_in(const LevelPlan& plan, const glm::dvec3& centre, double radius) {
  double depth = 0.0;
  for (const LevelBox& box : plan.boxes) {
    if (glm::length(centre - box.centre) > radius + 0.5 * glm::length(box.size)) continue;
    const glm::dvec3 outside =
        glm::abs(glm::conjugate(box.rotation) * (centre - box.centre)) - 0.5 * box.size;
    depth = std::max(depth, radius - glm::length(glm::max(outside, 0.0)));
  }
  for (const auto& [from, to, thickness] : plan.capsules) {
    const double share =
        std::clamp(glm::dot(centre - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0);
    depth = std::max(depth, radius + thickness - glm::distance(centre, from + (to - from) * share));
  }
  return depth;
}

double depth_of(const Pawn& pawn) {
  const double radius = pawn.capsule.radius * pawn.scale;
  double depth = 0.0;
  for (const double share : {0.0, 0.5, 1.0}) {
    const double height = radius + share * (pawn.body.height * pawn.scale - 2.0 * radius);
    depth = std::max(depth, depth_in(pawn.level.plan(), pawn.feet() + glm::dvec3(0, height, 0), radius));
  }
  return depth;
}

glm::dvec3 random_point(Random& random, double half_width, double height) {
  return {random.between(-half_width, half_width), random.between(0.0, height),
          random.between(-half_width, half_width)};
}

/// A room 12 m wide and 5 m high, whose walls are 1 cm thick, strewn with tumbled boxes and logs.
Level scrapyard(Random& random) {
  Yard yard;
  for (const double at : {-6.01, 6.0}) yard.block(at, at + 0.01, 5).box({at, 0, -7}, {at + 0.01, 5, 7});
  yard.block(-7, 7, 5.01, 5);
  for (int i = 0; i < 14; ++i) {
    const glm::dquat tumble{random.between(0.1, 1), random_point(random, 1, 1)};
    yard.plan.boxes.push_back(
        {random_point(random, 5, 1), glm::abs(random_point(random, 3, 2)) + 0.01, glm::normalize(tumble)});
    if (i < 4) yard.plan.capsules.push_back({random_point(random, 5, 1), random_point(random, 5, 2), 0.2});
  }
  yard.plan.spawns = {Root{{0, 3.1, 0}}};
  return Level(yard.plan);
}

/// Walks, sprints, dashes, jumps, crouches and is shoved. `check` runs after each tick.
template <typename Check>
void wander(Pawn& pawn, Random& random, int ticks, Check check) {
  glm::dvec3 velocity{0.0};
  for (int tick = 0; tick < ticks && !testing::Test::HasFatalFailure(); ++tick) {
    if (random.chance(1.0 / pawn.rate) || tick == 0) {
      velocity = random_point(random, random.chance(0.1) ? 500.0 : 6.0, 0.0);
      pawn.body.wanted_height = random.chance(0.3) ? 1.1 : 1.8;
      pawn.drive.push =
          random.chance(0.2) ? glm::dvec2(velocity.z, 1.0) / (1.0 * pawn.rate) : glm::dvec2(0.0);
    }
    if (pawn.body.is_grounded() && random.chance(0.5 / pawn.rate)) pawn.body.vertical_velocity = 5.0;
    pawn.tick(velocity);
    check();
  }
}

constexpr int kRates[] = {5, 30, 60, 240};

TEST(Walks, NeverLeaveTheDemoLevelOrEndInsideAWall) {
  const Level level = demo_level();
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    Pawn pawn(level, kRates[seed % 4], random_point(random, 3, 0) * 6.0);  // Perhaps in a wall.
    wander(pawn, random, 500, [&] {
      const auto [x, y, z] = std::array{pawn.feet().x, pawn.feet().y, pawn.feet().z};
      ASSERT_LT(std::max(std::abs(x), std::abs(z)), 19.7 + 1e-4) << seed;
      ASSERT_LT(depth_of(pawn), 1e-4) << seed;
      const bool is_over_ramp = x > 2.5 && x < 6.0 && z > 5.0 && z < 11.0;
      ASSERT_GT(y, (is_over_ramp ? 1.7 * (z - 5.0) / 6.0 : 0.0) - 1e-4) << seed;
    });
  }
}

TEST(Walks, NeverLeaveAScrapyardOrEndInsideItsScrapAndAlwaysComeToRest) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Pawn pawn(scrapyard(random), kRates[seed % 4], {0, 3.1, 0});
    pawn.scale = random.between(0.5, 1.0);
    wander(pawn, random, 300, [&] {
      ASSERT_LT(std::max({std::abs(pawn.feet().x), std::abs(pawn.feet().z), pawn.feet().y}), 6.0) << seed;
      ASSERT_LT(depth_of(pawn), 1e-4) << seed;
    });
    pawn.drive.push = {};
    pawn.run(4);
    EXPECT_TRUE(pawn.body.is_grounded()) << seed;
    EXPECT_LT(glm::length(pawn.body.velocity), 1e-3) << seed;
  }
}

TEST(Walks, KeepToRollingGroundAtFullSpeed) {
  for (const double width : {6.0, 60.0}) {  // Triangles far smaller than the capsule, and larger.
    Yard yard;
    yard.sheet({-width / 2, 0, -width / 2}, {0, 0, width}, {width, 0, 0}, 60);
    const auto height = [](const glm::dvec3& at) { return 1.0 + 0.6 * std::sin(at.x) * std::cos(at.z); };
    for (glm::dvec3& vertex : yard.plan.vertices) vertex.y = height(vertex);
    yard.plan.spawns = {Root{{0, 1, 0}}};
    const Level level(yard.plan);
    for (const int rate : kRates) {
      Random random(1);
      Pawn pawn(level, rate, {0, 1, 0});
      for (int leg = 0; leg < 10; ++leg) {
        const glm::dvec3 goal = random_point(random, 0.4 * width, 0);
        ASSERT_TRUE(pawn.walk(2, (goal - pawn.feet()) * glm::dvec3(0.5, 0, 0.5))) << width << " at " << rate;
        ASSERT_NEAR(std::hypot(pawn.feet().x - goal.x, pawn.feet().z - goal.z), 0.0, 1e-6)
            << width << " at " << rate;
        ASSERT_NEAR(pawn.feet().y, height(goal), 0.2);
      }
    }
  }
}

TEST(Walks, AreTheSameOnManyThreadsAndAllocateNothing) {
  const Level level = demo_level();
  const auto walk = [&](Body& end) {
    Random random(7);
    Pawn pawn(level, 30);
    wander(pawn, random, 3000, [] {});
    end = pawn.body;
  };
  Body alone;
  const std::size_t before = allocation_count();
  walk(alone);
  EXPECT_EQ(allocation_count(), before);

  std::array<Body, 4> ends;
  {
    std::vector<std::jthread> threads;
    for (Body& end : ends) threads.emplace_back(walk, std::ref(end));
  }
  for (const Body& end : ends) EXPECT_EQ(end.root, alone.root);
}

}  // namespace
}  // namespace footfall
