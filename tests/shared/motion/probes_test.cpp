#include "shared/motion/probes.h"

#include <gtest/gtest.h>

#include "tests/shared/motion/yard.h"

namespace footfall {
namespace {

std::optional<Obstacle> look(const Yard& yard, double degrees = 0.0, double range = 3.0) {
  Pawn pawn(yard, 30);
  pawn.body.root.yaw = to_radians(degrees);
  return obstacle_ahead(pawn.body, pawn.capsule, pawn.level, range);
}

TEST(Probes, MeasureHeadroomAndTheGround) {
  Pawn pawn(Yard().block(-1, 1, 5, 4), 30, {0, 1.5, 0});
  settle_body(pawn.body, pawn.capsule, 1.0, pawn.level);
  EXPECT_NEAR(headroom(pawn.body, pawn.capsule, pawn.level), 2.5, 1e-9);
  EXPECT_EQ(headroom(pawn.body, pawn.capsule, Level()), kProbeRange);
  EXPECT_NEAR(ground_distance(pawn.body, pawn.capsule, pawn.level), 1.5, 1e-9);
  EXPECT_EQ(ground_distance(pawn.body, pawn.capsule, Level()), 1.5);
  pawn.run(1);
  EXPECT_EQ(ground_distance(pawn.body, pawn.capsule, pawn.level), 0.0);
}

TEST(Probes, MeasureABoxFromAnyAngle) {
  for (const double degrees : {0.0, 30.0, -50.0}) {
    for (const double height : {0.4, 0.9, 2.6}) {
      const double angle = to_radians(degrees);
      const Obstacle box = look(Yard().block(1.5, 2.2, height).block(-9, 9, 4, 3.2), degrees).value();
      EXPECT_NEAR(box.distance, 1.5 / std::cos(angle), 2e-3);
      EXPECT_NEAR(box.height, height, 1e-6);
      EXPECT_NEAR(box.depth, 0.7 / std::cos(angle), 2e-3);
      EXPECT_NEAR(glm::distance(box.edge, {1.5 * std::tan(angle), height, 1.5}), 0.0, 2e-3);
      EXPECT_NEAR(box.yaw, 0.0, 1e-9);
    }
  }
}

TEST(Probes, MeasureTheRoomAheadOfAPlace) {
  const Level level(Yard().block(3, 4, 2).plan);
  EXPECT_NEAR(room_ahead({{0, 1, 1}, to_radians(60)}, level), 4.0, 1e-9);
  EXPECT_EQ(room_ahead({{0, 2.5, 1}}, level), kProbeRange);
  EXPECT_EQ(room_ahead({{1e30, -1e30, 1e30}}, level), kProbeRange);
  EXPECT_EQ(room_ahead({}, Level()), kProbeRange);
}

TEST(Probes, FindAFenceARailAndAWindow) {
  const Obstacle fence = look(Yard().sheet({-5, 0, 1}, {0, 1.1, 0}, {10, 0, 0})).value();
  EXPECT_NEAR(fence.height, 1.1, 1e-6);
  EXPECT_EQ(fence.depth, 0.0);

  Yard railed;
  railed.plan.capsules.push_back({{-5, 1, 1}, {5, 1, 1}, 0.05});
  EXPECT_NEAR(look(railed).value().height, 1.05, 0.01);
  EXPECT_NEAR(look(Yard().block(1, 1.3, 0.8).block(1, 1.3, 3, 2)).value().height, 0.8, 1e-6);
  EXPECT_EQ(look(Yard().block(1, 2, 30)).value().height, kProbeRange);
}

TEST(Probes, IgnoreWhatCanBeWalkedOverOrUnderOrIsOutOfRange) {
  EXPECT_FALSE(look(Yard().block(1, 2, 0.35)));
  EXPECT_FALSE(look(Yard().stairs(10, 0.17, 0.3)));
  EXPECT_FALSE(look(Yard().slope(40)));
  EXPECT_FALSE(look(Yard().block(1, 2, 3, 1.9)));
  EXPECT_FALSE(look(Yard().block(1, 2, 1), 0.0, 0.9));
  EXPECT_FALSE(look(Yard().block(1, 2, 1), 180.0));
  EXPECT_NEAR(look(Yard().slope(60)).value().height, kProbeRange, 1e-9);
}

}  // namespace
}  // namespace footfall
