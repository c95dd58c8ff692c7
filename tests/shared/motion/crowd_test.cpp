#include "shared/motion/crowd.h"

#include <gtest/gtest.h>

#include "shared/math/random.h"
#include "tests/shared/motion/yard.h"
#include "tests/support/allocations.h"

namespace footfall {
namespace {

void jostle(std::vector<Pawn>& pawns, double seconds, const glm::dvec3& first_velocity = {}) {
  Crowd crowd;
  const int rate = pawns[0].rate;
  for (long ticks = std::lround(seconds * rate); ticks > 0; --ticks) {
    crowd.clear();
    for (const Pawn& pawn : pawns) crowd.add(pawn.body, pawn.capsule);
    const std::span<const glm::dvec2> pushes = crowd.pushes(1.0 / rate);
    for (std::size_t i = 0; i < pawns.size(); ++i) {
      pawns[i].drive.push = pushes[i];
      pawns[i].tick(i == 0 ? first_velocity : glm::dvec3(0.0));
    }
  }
}

TEST(Crowd, TwoPartEquallyAtTheSamePaceAtEveryRate) {
  for (const int rate : {5, 30, 240}) {
    std::vector pawns{Pawn(Level(), rate, {-0.1, 0, 0}), Pawn(Level(), rate, {0.1, 0, 0})};
    jostle(pawns, 0.2);
    const double x = 0.3 - 0.2 * std::exp(-0.2 / 0.04);
    EXPECT_TRUE(pawns[0].is_at({-x, 0, 0}, 1e-9));
    EXPECT_TRUE(pawns[1].is_at({x, 0, 0}, 1e-9));
  }
}

TEST(Crowd, NobodyIsPushedThroughAWall) {
  const Level level(Yard().sheet({-5, 0, 2}, {0, 3, 0}, {10, 0, 0}).plan);
  std::vector pawns{Pawn(level, 30), Pawn(level, 30, {0, 0, 1})};
  jostle(pawns, 3, {0, 0, 2});
  EXPECT_TRUE(pawns[1].is_at({0, 0, 1.7}));
  EXPECT_LT(pawns[0].feet().z, 1.4);
}

TEST(Crowd, APileOnOneSpotSpreadsOut) {
  std::vector<Pawn> pawns(30, Pawn(Level(), 30));
  jostle(pawns, 5);
  for (std::size_t i = 0; i < pawns.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) ASSERT_GT(glm::distance(pawns[i].feet(), pawns[j].feet()), 0.59);
  }
}

TEST(Crowd, TheGridFindsWhatEveryPairWouldAndAllocatesNothing) {
  Random random(1);
  const Capsule capsule;
  std::vector<Body> bodies;
  for (int i = 0; i < 300; ++i) {
    bodies.push_back(
        body_at({{random.between(-6, 6), random.between(0, 3), random.between(-6, 6)}}, capsule));
    bodies.back().scale = random.between(0.5, 1.5);
    bodies.back().collides = random.chance(0.9);
  }
  Crowd crowd;
  std::span<const glm::dvec2> pushes;
  std::size_t allocations = 0;
  for (int round = 0; round < 2; ++round) {
    allocations = allocation_count();
    crowd.clear();
    for (const Body& body : bodies) crowd.add(body, capsule);
    pushes = crowd.pushes(10.0);  // Long enough to close any overlap.
  }
  EXPECT_EQ(allocation_count(), allocations);

  for (std::size_t i = 0; i < bodies.size(); ++i) {
    glm::dvec2 expected{0.0};
    for (const Body& other : bodies) {
      const Body& body = bodies[i];
      const glm::dvec3 apart = body.root.position - other.root.position;
      if (&other == &body || !body.collides || !other.collides) continue;
      if (apart.y >= capsule.height * other.scale || -apart.y >= capsule.height * body.scale) continue;
      const double overlap = capsule.radius * (body.scale + other.scale) - std::hypot(apart.x, apart.z);
      expected += glm::normalize(glm::dvec2(apart.x, apart.z)) * (0.5 * std::max(0.0, overlap));
    }
    ASSERT_NEAR(glm::distance(pushes[i], expected), 0.0, 1e-9) << i;
  }
}

}  // namespace
}  // namespace footfall
