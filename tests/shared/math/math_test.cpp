#include <cmath>

#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "shared/math/random.h"
#include "shared/math/transform.h"

namespace footfall {
namespace {

TEST(Elementary, AgreesWithLibm) {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const double x = random.between(-20.0, 20.0);
    const double y = random.between(-20.0, 20.0);
    ASSERT_NEAR(sin_cos(x).sin, std::sin(x), 1e-14) << x;
    ASSERT_NEAR(sin_cos(x).cos, std::cos(x), 1e-14) << x;
    ASSERT_NEAR(arc_tangent(y, x), std::atan2(y, x), 1e-14) << y << ", " << x;
    ASSERT_NEAR(arc_cosine(x / 20.0), std::acos(x / 20.0), 1e-14) << x;
    ASSERT_NEAR(exponential(x) / std::exp(x), 1.0, 1e-14) << x;
  }
}

TEST(Elementary, StaysFiniteAtTheEdges) {
  EXPECT_EQ(arc_tangent(0.0, 0.0), 0.0);
  EXPECT_EQ(arc_tangent(0.0, -1.0), kPi);
  EXPECT_EQ(arc_cosine(1.5), 0.0);
  EXPECT_EQ(exponential(-1e300), 0.0);
  EXPECT_TRUE(std::isfinite(exponential(1e300)));
  EXPECT_LE(std::abs(sin_cos(1e300).sin), 1.0);
}

TEST(Elementary, AHalfTurnWrapsToPlusPi) {
  EXPECT_EQ(wrap_angle(-kPi), kPi);
  EXPECT_EQ(wrap_angle(kPi), kPi);
  EXPECT_NEAR(wrap_angle(to_radians(370.0)), to_radians(10.0), 1e-14);
}

TEST(Elementary, WrappingIsExact) {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const double x = random.between(-20.0, 20.0);
    ASSERT_EQ(wrap_angle(x), std::remainder(x, kTwoPi)) << x;
    ASSERT_EQ(wrap_degrees(50.0 * x), std::remainder(50.0 * x, 360.0)) << x;
  }
  for (const double half_turn : {-540.0, -180.0, 180.0, 540.0}) EXPECT_EQ(wrap_degrees(half_turn), 180.0);
}

TEST(Elementary, TheAxesAreExact) {
  EXPECT_EQ(sin_cos(0.0).sin, 0.0);
  EXPECT_EQ(sin_cos(0.0).cos, 1.0);
  EXPECT_EQ(sin_cos(-kPi / 2.0).sin, -1.0);
  EXPECT_EQ(sin_cos(kPi).cos, -1.0);
  EXPECT_EQ(arc_tangent(0.0, 2.0), 0.0);
  EXPECT_EQ(arc_tangent(-2.0, 0.0), -kPi / 2.0);
  EXPECT_EQ(arc_tangent(-0.0, -2.0), kPi);
  EXPECT_EQ(exponential(0.0), 1.0);
}

TEST(RootDelta, AQuarterTurnTakesForwardToPlusX) {
  const RootDelta path = compose({{0.0, 0.0, 1.0}, kPi / 2.0}, {{0.0, 0.0, 2.0}, 0.0});
  EXPECT_LT(glm::distance(path.translation, glm::dvec3(2.0, 0.0, 1.0)), 1e-14);
  EXPECT_LT(glm::distance(yaw_rotation(kPi / 2.0) * glm::vec3(0, 0, 1), glm::vec3(1, 0, 0)), 1e-6f);
}

TEST(RootDelta, ItsInverseUndoesIt) {
  const RootDelta delta{{1.0, 2.0, 3.0}, 0.7};
  const RootDelta round_trip = compose(delta, inverse(delta));
  EXPECT_LT(glm::length(round_trip.translation), 1e-14);
  EXPECT_EQ(round_trip.yaw, 0.0);
}

TEST(Nlerp, TakesTheShorterArc) {
  const glm::quat halfway = nlerp(yaw_rotation(0.0), -yaw_rotation(1.0), 0.5f);
  EXPECT_NEAR(glm::dot(halfway, yaw_rotation(0.5)), 1.0f, 1e-6f);
}

}  // namespace
}  // namespace footfall
