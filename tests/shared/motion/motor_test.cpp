#include <gtest/gtest.h>

#include "tests/shared/motion/yard.h"

namespace footfall {
namespace {

class Motor : public testing::TestWithParam<int> {
 protected:
  const int rate = GetParam();
};
INSTANTIATE_TEST_SUITE_P(Hz, Motor, testing::Values(5, 30, 60, 240), testing::PrintToStringParamName());

/// The height of the feet of a capsule whose axis is at `z` on `Yard::slope`.
double height_on_slope(double degrees, double z) {
  return (z - 1.0) * std::tan(to_radians(degrees)) + 0.3 * (1.0 / std::cos(to_radians(degrees)) - 1.0);
}

TEST_P(Motor, SlidesAlongAWall) {
  Pawn pawn(Yard().block(1, 2, 3), rate);
  EXPECT_TRUE(pawn.walk(2, {1, 0, 2}));
  EXPECT_TRUE(pawn.is_at({2, 0, 0.7}));
  EXPECT_NEAR(glm::distance(pawn.body.velocity, {1, 0, 0}), 0.0, 1e-9);
}

TEST_P(Motor, RestsInACornerOfAnyAngle) {
  for (const double degrees : {20.0, 45.0, 70.0, 85.0}) {  // Between each wall and the Z axis.
    const double angle = to_radians(degrees);
    Yard yard;
    for (const double side : {-1.0, 1.0}) {
      yard.sheet({0, 0, 2}, glm::dvec3(side * std::sin(angle), 0, -std::cos(angle)) * 5.0, {0, 3, 0});
    }
    Pawn pawn(yard, rate, {0.01, 0, 0});
    pawn.run(2, {0.05, 0, 3});
    EXPECT_TRUE(pawn.is_at({0, 0, 2.0 - 0.3 / std::sin(angle)}, 1e-3)) << degrees;
    const glm::dvec3 rest = pawn.feet();
    for (int tick = 0; tick < 10; ++tick) {
      pawn.tick({0.05, 0, 3});
      ASSERT_TRUE(pawn.is_at(rest, 1e-7)) << degrees;
    }
  }
}

TEST_P(Motor, DoesNotCatchOnInnerEdges) {
  Yard yard;
  const glm::dvec3 along = rotate_by_yaw({1, 0, 0}, 0.3);
  const glm::dvec3 toward = rotate_by_yaw({0, 0, 1}, 0.3);
  yard.sheet(glm::dvec3(0, 1, 0) - along + toward * 0.3, {0, 3, 0}, along * 12.0, 40);
  yard.sheet({-2, 1, -6}, {0, 0, 12}, {14, 0, 0}, 40);
  Pawn pawn(yard, rate, {0, 1, 0});
  EXPECT_TRUE(pawn.walk(5, along * 2.0 + toward));
  EXPECT_TRUE(pawn.is_at(glm::dvec3(0, 1, 0) + along * 10.0));
}

TEST_P(Motor, GoesRoundAPillar) {
  Yard yard;
  yard.plan.capsules.push_back({{0.1, 0, 2}, {0.1, 3, 2}, 0.5});
  Pawn pawn(yard, rate);
  for (int tick = 0; tick < 4 * rate; ++tick) {
    pawn.tick({0, 0, 2});
    ASSERT_GT(std::hypot(pawn.feet().x - 0.1, pawn.feet().z - 2.0), 0.8 - 1e-4);
  }
  EXPECT_GT(pawn.feet().z, 5.0);
  EXPECT_EQ(pawn.feet().y, 0.0);
}

TEST_P(Motor, ClimbsAStepUpToItsStepHeight) {
  for (const double speed : {0.5, 2.0, 8.0}) {
    for (const double height : {0.02, 0.15, 0.3, 0.35}) {
      Pawn pawn(Yard().block(1, 50, height), rate);
      EXPECT_TRUE(pawn.walk(4, {0, 0, speed})) << height << " at " << speed;
      EXPECT_TRUE(pawn.is_at({0, height, 4 * speed})) << height << " at " << speed;
    }
    Pawn pawn(Yard().block(1, 50, 0.36), rate);
    pawn.run(4, {0, 0, speed});
    EXPECT_TRUE(pawn.is_at({0, 0, 0.7})) << speed;
  }
}

TEST_P(Motor, ALowStepHeightStopsItAtAnEdgeUnderItsCurve) {
  Pawn pawn(Yard().block(1, 50, 0.2), rate);
  pawn.capsule.step_height = 0.1;
  pawn.run(2, {0, 0, 2});
  EXPECT_TRUE(pawn.is_at({0, 0, 1.0 - std::sqrt(0.3 * 0.3 - 0.1 * 0.1)}));
}

TEST_P(Motor, TheCapsuleScalesWithTheEntity) {
  Pawn pawn(Yard().block(1, 50, 0.6).block(4, 5, 5), rate);
  pawn.scale = 2.0;
  pawn.run(3, {0, 0, 2});
  EXPECT_TRUE(pawn.is_at({0, 0.6, 3.4}));
  pawn.scale = 3.0;
  pawn.tick();
  EXPECT_TRUE(pawn.is_at({0, 0.6, 3.1}));
}

TEST_P(Motor, StepsOverALogAFenceASlotAndADoorSill) {
  Yard yard;
  yard.plan.capsules.push_back({{-5, 0.12, 1}, {5, 0.12, 1}, 0.12});
  yard.sheet({-5, 0, 2.5}, {0, 0.25, 0}, {10, 0, 0});
  yard.block(4, 4.2, 0.15).block(4, 4.2, 3, 1.96);
  for (const double speed : {1.0, 4.0}) {
    Pawn pawn(yard, rate);
    pawn.run(8 / speed, {0, 0, speed});
    EXPECT_TRUE(pawn.is_at({0, 0, 8})) << speed;
    Pawn over_slot(Yard().block(-1, 1, 3).block(1.5, 9, 3), rate, {0, 3, 0});
    EXPECT_TRUE(over_slot.walk(4 / speed, {0, 0, speed})) << speed;
    EXPECT_TRUE(over_slot.is_at({0, 3, 4})) << speed;
  }
}

TEST_P(Motor, KeepsToStairsUpAndDown) {
  for (const auto& [rise, tread] : {std::pair(0.17, 0.3), {0.2, 0.22}, {0.25, 0.2}, {0.33, 0.4}}) {
    for (const double speed : {1.5, 6.0}) {
      Pawn pawn(Yard().stairs(10, rise, tread), rate);
      EXPECT_TRUE(pawn.walk(6 / speed, {1, 0, speed})) << rise << " at " << speed;
      EXPECT_TRUE(pawn.is_at({6 / speed, 10 * rise, 6})) << rise << " at " << speed;
      EXPECT_TRUE(pawn.walk(6 / speed, {-1, 0, -speed})) << rise << " at " << speed;
      EXPECT_TRUE(pawn.is_at({0, 0, 0})) << rise << " at " << speed;
    }
  }
}

TEST_P(Motor, ClimbsStairsWhilePressedAgainstAWallOrABank) {
  for (const double lean : {0.0, 1.0}) {
    Pawn pawn(Yard().stairs(5, 0.17, 0.3).sheet({0.5, 0, -2}, {0, 0, 20}, {lean, 4, 0}), rate);
    pawn.run(4, {1, 0, 2});
    EXPECT_NEAR(pawn.feet().y, 0.85, 1e-4) << lean;
    EXPECT_GT(pawn.feet().z, 7.0) << lean;
  }
}

TEST_P(Motor, KeepsToASlopeWithinItsLimit) {
  for (const double degrees : {10.0, 30.0, 45.0}) {
    for (const std::uint32_t cuts : {1u, 50u}) {
      Pawn pawn(Yard().slope(degrees, cuts), rate);
      EXPECT_TRUE(pawn.walk(1, {1, 0, 6})) << degrees;
      EXPECT_TRUE(pawn.is_at({1, height_on_slope(degrees, 6), 6})) << degrees;
      const glm::dvec3 rest = pawn.feet();
      pawn.run(1);
      EXPECT_TRUE(pawn.is_at(rest, 1e-7)) << degrees;
      EXPECT_TRUE(pawn.walk(1, {-1, 0, -6})) << degrees;
      EXPECT_TRUE(pawn.is_at({0, 0, 0})) << degrees;
    }
  }
}

TEST_P(Motor, TreatsASteeperSlopeAsAWallAndSlidesDownIt) {
  for (const double degrees : {47.0, 60.0, 80.0}) {
    for (const std::uint32_t cuts : {1u, 100u}) {
      const double foot = 1.0 - 0.3 * std::tan(to_radians(degrees / 2));
      Pawn pawn(Yard().slope(degrees, cuts), rate);
      EXPECT_TRUE(pawn.walk(2, {1, 0, 3})) << degrees;
      EXPECT_TRUE(pawn.is_at({2, 0, foot})) << degrees;

      teleport_body(pawn.body, {{0, height_on_slope(degrees, 2) + 0.1, 2}});
      pawn.run(3, {0, 0, 1});
      EXPECT_TRUE(pawn.is_at({0, 0, foot})) << degrees;
      EXPECT_TRUE(pawn.body.is_grounded());
    }
  }
}

TEST_P(Motor, StandsInTheCreaseOfTwoSteepSlopes) {
  Yard yard;
  yard.sheet({-5, 1, 0}, {0, 4, 2}, {10, 0, 0}).sheet({-5, 1, 0}, {10, 0, 0}, {0, 4, -2});
  Pawn pawn(yard, rate, {0, 4, 0.5});
  pawn.run(2);
  EXPECT_TRUE(pawn.is_at({0, 1.0 + 0.3 * std::sqrt(5.0) - 0.3, 0}));
  EXPECT_TRUE(pawn.walk(1, {2, 0, 0}));
  EXPECT_EQ(pawn.body.vertical_velocity, 0.0);
}

TEST_P(Motor, FallsOffALedgeWithItsMomentum) {
  Pawn pawn(Yard().block(-1, 1, 20), rate, {0, 20, 0});
  while (pawn.body.is_grounded()) pawn.tick({0, 0, 4});
  EXPECT_NEAR(pawn.feet().z, 1.2, 0.1 + 4.0 / rate);
  pawn.run(0.2);
  const Body before = pawn.body;
  pawn.run(1);  // The clip is now in place.
  const double drop = 0.5 * kEarthGravity - before.vertical_velocity;
  EXPECT_TRUE(pawn.is_at(before.root.position + glm::dvec3(0, -drop, 4)));
  EXPECT_NEAR(pawn.body.air_time, 1.2 + 1.0 / rate, 1e-9);
  pawn.run(2);
  EXPECT_NEAR(pawn.feet().y, 0.0, 1e-9);
  EXPECT_EQ(pawn.body.velocity, glm::dvec3(0.0));
  EXPECT_EQ(pawn.body.air_time, 0.0);
}

TEST_P(Motor, MomentumOnlyMakesUpWhatRootMotionLacks) {
  for (const Level& level : {Level(), Level(Yard().plan)}) {
    for (const auto& [in_air, speed] : {std::pair(0.0, 3.0), {1.0, 3.0}, {3.0, 3.0}, {5.0, 5.0}}) {
      Pawn pawn(level, rate);
      pawn.run(1, {0, 0, 3});
      pawn.body.vertical_velocity = 5.0;
      pawn.run(0.8, {0, 0, in_air});
      EXPECT_TRUE(pawn.is_at({0, 5 * 0.8 - 0.5 * kEarthGravity * 0.64, 3 + 0.8 * speed}, 1e-9)) << in_air;
    }
  }
}

TEST_P(Motor, AVelocityFromARuleReplacesMomentumAndAWallTakesItAway) {
  Pawn pawn(Yard().block(1, 2, 8), rate, {0, 6, 0});
  pawn.drive.velocity = {1, 5};
  pawn.run(0.2);
  pawn.drive.velocity.reset();
  pawn.run(0.6);
  EXPECT_TRUE(pawn.is_at({0.8, 6 - 0.5 * kEarthGravity * 0.64, 0.7}));
  EXPECT_NEAR(glm::distance(pawn.body.momentum, {1, 0}), 0.0, 1e-3);
}

TEST_P(Motor, BumpsItsHeadAndFalls) {
  Pawn pawn(Yard().block(-2, 2, 3, 2.3), rate);
  pawn.body.vertical_velocity = 8.0;
  while (pawn.body.vertical_velocity > 0.0) pawn.tick();
  EXPECT_TRUE(pawn.is_at({0, 0.5, 0}));
  pawn.run(0.2);
  EXPECT_TRUE(pawn.is_at({0, 0.5 - 0.5 * kEarthGravity * 0.04, 0}));
}

TEST_P(Motor, JumpsOntoALedge) {
  Pawn pawn(Yard().block(1, 50, 1), rate);
  pawn.run(1, {0, 0, 2});
  pawn.body.vertical_velocity = 5.0;
  pawn.run(2, {0, 0, 2});
  EXPECT_NEAR(pawn.feet().y, 1.0, 1e-9);
}

TEST_P(Motor, CrouchesUnderABeamAndStandsOnceThereIsRoom) {
  Pawn pawn(Yard().block(1, 3, 2, 1.3), rate);
  pawn.run(1, {0, 0, 2});
  EXPECT_TRUE(pawn.is_at({0, 0, 0.7}));
  pawn.body.wanted_height = 1.2;
  pawn.run(1, {0, 0, 1});
  pawn.body.wanted_height = 1.8;
  pawn.run(1);
  EXPECT_NEAR(pawn.body.height, 1.3, 1e-6);
  pawn.run(1, {0, 0, 3});
  EXPECT_TRUE(pawn.is_at({0, 0, 4.7}));
  EXPECT_EQ(pawn.body.height, 1.8);
}

TEST_P(Motor, NeverTunnels) {
  Yard yard;
  yard.sheet({-50, 0, 5}, {0, 50, 0}, {100, 0, 0}).sheet({-50, 10, -50}, {100, 0, 0}, {0, 0, 100});
  for (const double speed : {30.0, 1e3, 1e6, 1e300}) {
    Pawn pawn(yard, rate);
    pawn.run(0.2, {0, 0, speed});
    EXPECT_TRUE(pawn.is_at({0, 0, 4.7})) << speed;
    pawn.drive.gravity_weight = 0.0;
    pawn.run(1, {0, speed, speed});
    EXPECT_TRUE(pawn.is_at({0, 8.2, 4.7})) << speed;
    pawn.run(1, {0, -speed, 0});
    EXPECT_TRUE(pawn.is_at({0, 0, 4.7})) << speed;
  }
}

TEST_P(Motor, RootMotionThatDipsAndLeapsComesBackToThePlatform) {
  Pawn pawn(Yard().block(-1, 1, 2), rate, {0, 2, 0});
  pawn.drive.gravity_weight = 0.0;
  for (int loop = 0; loop < 20; ++loop) {
    for (const auto& [speed, height] : {std::pair(-1.5, 2.0), {4.0, 2.5}, {-2.5, 2.0}}) {
      pawn.run(0.2, {0, speed, 0});
      ASSERT_TRUE(pawn.is_at({0, height, 0}, 1e-7));
    }
    ASSERT_TRUE(pawn.body.is_grounded());
  }
}

TEST_P(Motor, AClipWithNoHeightOfItsOwnKeepsToStairsAndFalls) {
  Pawn pawn(Yard().stairs(5, 0.2, 0.3), rate, {0, 1, 3});
  pawn.drive.gravity_weight = 0.0;
  EXPECT_TRUE(pawn.walk(2, {0, 0, -2}));
  pawn.tick();
  EXPECT_TRUE(pawn.is_at({0, 0, -1}));

  pawn.body.vertical_velocity = kEarthGravity;
  pawn.run(1);
  EXPECT_TRUE(pawn.is_at({0, 0.5 * kEarthGravity, -1}));
  pawn.run(1.2);
  EXPECT_TRUE(pawn.is_at({0, 0, -1}));

  teleport_body(pawn.body, {{-99, 1, 10}});
  pawn.run(2, {-1, 0, 0});
  EXPECT_LT(pawn.feet().y, 0.0);
}

TEST_P(Motor, HangsWhereRootMotionLeftItUnlessThatIsNearTheGroundOrLevelWithItsStart) {
  Pawn pawn(Yard().block(-1, 1, 2), rate, {0, 2, 0});
  pawn.drive.gravity_weight = 0.0;
  const auto move_and_rest = [&](std::initializer_list<glm::dvec3> moves) {
    for (const glm::dvec3& move : moves) pawn.run(1, move);
    pawn.run(1);
  };
  move_and_rest({{0, 1, 0}});
  EXPECT_TRUE(pawn.is_at({0, 3, 0}));
  move_and_rest({{0, 0, 3}, {0, -2, 0}});
  EXPECT_TRUE(pawn.is_at({0, 1, 3}));
  move_and_rest({{0, 1.5, 0}, {0, 0, -3}, {0, -0.45, 0}});
  EXPECT_TRUE(pawn.is_at({0, 2, 0}));

  pawn.run(1, {0, 1, 2});
  pawn.run(1, {0, -1, 2});
  pawn.run(1);
  EXPECT_EQ(pawn.body.air_time, 0.0);
  EXPECT_NEAR(pawn.feet().y, 0.0, 1e-4);
}

TEST_P(Motor, PassesThroughWallsWithoutCollisionAndIsThenFreed) {
  Pawn pawn(Yard().block(1, 3, 5), rate);
  pawn.body.collides = false;
  EXPECT_TRUE(pawn.walk(1, {0, 0, 2.8}));
  EXPECT_TRUE(pawn.is_at({0, 0, 2.8}));
  pawn.body.collides = true;
  pawn.tick();
  EXPECT_TRUE(pawn.is_at({0, 0, 3.3}));
  EXPECT_TRUE(pawn.body.is_grounded());
}

TEST(MotorTeleport, FreesItByTheNearestSide) {
  Yard yard;
  yard.box({-5, 0, 1}, {5, 9, 5}).slope(0.0);
  // A closed mesh: x from 20 to 24, z from -9 to 9.
  yard.sheet({20, 0, -9}, {0, 0, 18}, {0, 9, 0}).sheet({24, 0, -9}, {0, 9, 0}, {0, 0, 18});
  yard.sheet({20, 0, -9}, {0, 9, 0}, {4, 0, 0}).sheet({20, 0, 9}, {4, 0, 0}, {0, 9, 0});
  const std::pair<glm::dvec3, glm::dvec3> cases[] = {{{0, 0, 0.9}, {0, 0, 0.7}},
                                                     {{0, 0, 2}, {0, 0, 0.7}},
                                                     {{0, -0.2, -3}, {0, 0, -3}},
                                                     {{0, -0.7, -3}, {0, 0, -3}},
                                                     {{23, 0, 0}, {24.3, 0, 0}}};
  for (const auto& [into, out] : cases) {
    Pawn pawn(yard, 30, into);
    pawn.tick();
    EXPECT_TRUE(pawn.is_at(out, 0.1)) << into.x << ", " << into.y << ", " << into.z;
  }
}

TEST(MotorTeleport, OneWhoFallsOutOfTheLevelStartsAgainAtTheNearestSpawn) {
  Yard yard;
  yard.plan.spawns.push_back({{90, 0, 0}, 1.0});
  Pawn pawn(yard, 30, {101, 0, 0});
  pawn.run(2.4);  // 28.3 m; the floor's underside is at -1.
  EXPECT_FALSE(rescue(pawn.body, pawn.level));
  pawn.run(0.2);
  EXPECT_EQ(rescue(pawn.body, pawn.level), yard.plan.spawns[1]);
}

}  // namespace
}  // namespace footfall
