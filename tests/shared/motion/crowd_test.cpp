#include "shared/motion/crowd.h"

#include <gtest/gtest.h>

#include "shared/math/random.h"
#include "tests/shared/motion/yard.h"
#include "tests/support/allocations.h"

namespace footfall {
namespace {

constexpr double kLongEnough = 10.0;  // Seconds that close any overlap.

void gather(const std::vector<Body>& bodies, Crowd& crowd) {
  crowd.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) crowd.place(i, bodies[i], Capsule{});
  crowd.sort();
}

void jostle(std::vector<Pawn>& pawns, double seconds, const glm::dvec3& first_velocity = {}) {
  Crowd crowd;
  const int rate = pawns[0].rate;
  for (long ticks = std::lround(seconds * rate); ticks > 0; --ticks) {
    crowd.resize(pawns.size());
    for (std::size_t i = 0; i < pawns.size(); ++i) crowd.place(i, pawns[i].body, pawns[i].capsule);
    crowd.sort();
    for (std::size_t i = 0; i < pawns.size(); ++i) {
      pawns[i].drive.push = crowd.push_of(i, 1.0 / rate);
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

TEST(Crowd, ALargePileSpreadsEvenlyAndComesApart) {
  std::vector<Pawn> pawns(400, Pawn(Level(), 30));
  jostle(pawns, 30);
  glm::dvec3 sum(0.0);
  for (std::size_t i = 0; i < pawns.size(); ++i) {
    sum += pawns[i].feet();
    for (std::size_t j = 0; j < i; ++j) ASSERT_GT(glm::distance(pawns[i].feet(), pawns[j].feet()), 0.59);
  }
  EXPECT_LT(glm::length(sum / 400.0), 0.3);
}

TEST(Crowd, OneInAPileIsPushedBySixteen) {
  for (const std::size_t count : {10U, 16U, 17U, 1000U}) {
    std::vector bodies(count, body_at({}, Capsule{}));
    bodies.push_back(body_at({{0.5, 0, 0}}, Capsule{}));
    Crowd crowd;
    gather(bodies, crowd);
    const double pushers = std::min(static_cast<double>(count), 16.0);
    EXPECT_NEAR(crowd.push_of(count, kLongEnough).x, pushers * 0.5 * (0.6 - 0.5), 1e-9) << count;
  }
}

TEST(Crowd, AGiantAndTheEndsOfTheWorldHideNoOverlap) {
  std::vector<Body> bodies;
  for (int pair = 0; pair < 100; ++pair) {
    for (const double z : {0.0, 0.4}) bodies.push_back(body_at({{1.0 * pair, 0, z}}, Capsule{}));
  }
  for (const double end : {-kWorldExtent, kWorldExtent})
    bodies.push_back(body_at({{end, 0, end}}, Capsule{}));
  for (const double scale : {1.0, 100.0}) {
    bodies.back().scale = scale;
    Crowd crowd;
    gather(bodies, crowd);
    for (std::size_t i = 0; i < 200; ++i) {
      ASSERT_LT(glm::distance(crowd.push_of(i, kLongEnough), {0.0, i % 2 == 0 ? -0.1 : 0.1}), 1e-9) << i;
    }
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
  std::vector<glm::dvec2> pushes(bodies.size());
  std::size_t allocations = 0;
  for (int round = 0; round < 2; ++round) {
    allocations = allocation_count();
    gather(bodies, crowd);
    for (std::size_t i = 0; i < bodies.size(); ++i) pushes[i] = crowd.push_of(i, kLongEnough);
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
