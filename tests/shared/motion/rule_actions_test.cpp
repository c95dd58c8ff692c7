// What rules ask of the animator and the motor.

#include <gtest/gtest.h>

#include "tests/shared/motion/entity.h"
#include "tests/shared/motion/hero.h"

namespace footfall {
namespace {

/// Move goes forward at 1 m/s, and turns left by `degrees` a second.
Character walker(double degrees = 0.0) {
  CharacterBuilder build;
  build.character = hero();
  build.animate_root(0, {0, 0, 2}, to_radians(2 * degrees));
  return build.character;
}

TEST(RuleActions, FacingAddsToRootRotationOrReplacesIt) {
  const auto yaw_after = [](const RuleText& rule) {
    Entity entity(walker(10), {rule});
    entity.run(1.0, {.look = 170});
    return entity.yaw();
  };
  EXPECT_NEAR(yaw_after({{"face", "look"}, {"rate", "50"}}), 60, 1e-4);
  EXPECT_NEAR(yaw_after({{"face", "look"}, {"rate", "50"}, {"root_rotation", "false"}}), 50, 1e-4);
  EXPECT_NEAR(yaw_after({{"turn", "50"}}), -40, 1e-4);
  EXPECT_NEAR(yaw_after({{"face", "target"}, {"root_rotation", "false"}}), 10, 1e-4);  // There is none.
}

TEST(RuleActions, AGroundVelocityMovesClipsThatPlayInPlace) {
  Entity entity(walker(),
                {{{"root_motion", "false"}, {"ground_velocity", "move * 4"}},
                 {{"seen", "ground_velocity"}, {"own", "local_velocity"}}},
                {{"seen", "vec(0, 0)"}, {"own", "vec(0, 0)"}});
  entity.run(1.0, {.move = {0, 0.5f}, .look = 90});
  EXPECT_LT(glm::distance(entity.position(), {2, 0, 0}), 1e-9);
  EXPECT_LT(glm::distance(entity.state.variables()[0], {0, 2}), 1e-9);
  EXPECT_LT(glm::distance(entity.state.variables()[1], {-2, 0}), 1e-9);
}

TEST(RuleActions, AnimatorSpeedScalesRootMotionButNotTheBlendsSpeed) {
  Entity entity(walker(), {{{"animator_speed", "3"}, {"x", "vec(blend_speed, scale * animator_speed)"}}},
                {{"x", "vec(0, 0)"}});
  entity.animator().set_scale(entity.state.animator(), 0.5);
  entity.run(1.0);
  EXPECT_NEAR(entity.position().z, 1.5, 1e-6);
  EXPECT_LT(glm::distance(entity.state.variables()[0], {0.5, 1.5}), 1e-6);
}

TEST(RuleActions, GravityCanBeScaledOrTurnedOff) {
  for (const auto& [gravity, share] : {std::pair("true", 1.0), {"false", 0.0}, {"2", 2.0}}) {
    Entity entity(hero(),
                  {{{"gravity", gravity}, {"x", "vec(air_time, ground_distance)"}},
                   {{"when", "grounded"}, {"velocity.y", "8"}}},
                  {{"x", "vec(0, 0)"}});
    entity.run(0.5);
    const double height = 4 - share * kEarthGravity / 8;
    EXPECT_NEAR(entity.position().y, height, 1e-9) << gravity;
    entity.tick();
    EXPECT_LT(glm::distance(entity.state.variables()[0], {0.5, height}), 1e-9) << gravity;
  }
}

TEST(RuleActions, ACrossFadeStartsOnceUnlessItRestarts) {
  Entity entity(hero(),
                {{{"cross_fade", "Lunge"}, {"duration", "0.4"}, {"offset", "0.1"}, {"restart", "held(a)"}}});
  const auto base = [&] { return entity.animator().layer(entity.state.animator(), 0); };
  entity.run(0.2);
  EXPECT_NEAR(base().progress, 0.5, 1e-6);
  EXPECT_NEAR(base().next_time, 0.3 - 1.0 / 30, 1e-6);  // Its first tick shows the offset itself.
  entity.run(0.4);
  EXPECT_EQ(base().next, kNone);
  entity.tick({.buttons = 1});
  EXPECT_EQ(base().next, base().state);

  Entity normalised(hero(), {{{"cross_fade", "Lunge"}, {"duration", "0.4"}, {"normalised", "true"}}});
  normalised.run(0.2);
  EXPECT_NEAR(normalised.animator().layer(normalised.state.animator(), 0).progress, 0.25, 1e-6);
}

TEST(RuleActions, MatchesWaitForTheFadeAndForEachOther) {
  for (const int rate : {5, 30, 240}) {
    Entity entity(hero(),
                  {{{"when", "pressed(go)"},
                    {"cross_fade", "Lunge"},
                    {"duration", "0.2"},
                    {"p", "place(vec(-2, 0), 0)"}},
                   {{"match", "p"}, {"during", "Lunge"}, {"end", "0.4"}, {"weight.yaw", "1"}},
                   {{"match", "offset(p, 0, 5, 3)"}, {"during", "Lunge"}, {"end", "0.8"}, {"weight.y", "0"}}},
                  {{"p", "place()"}});
    entity.rate = rate;
    entity.tick({.buttons = 1});
    entity.run(0.4);
    EXPECT_LT(glm::distance(entity.position(), {2, 0, 0}), 1e-5) << rate;
    EXPECT_NEAR(entity.yaw(), 90, 1e-4) << rate;
    entity.run(0.4);
    EXPECT_LT(glm::distance(entity.position(), {5, 0, 0}), 1e-5) << rate;
    entity.state.teleport({});
    entity.run(2.0);  // The state stays at its end, and matches no more.
    EXPECT_EQ(entity.position(), glm::dvec3(0.0)) << rate;
  }
}

/// A floor, and a box 1 m high from z = 2 to 2.5.
Level yard() {
  return Level({.boxes = {{{0, -0.5, 0}, {40, 1, 40}}, {{0, 0.5, 2.25}, {4, 1, 0.5}}}, .spawns = {{}}});
}

TEST(RuleActions, ProbesMeasureAnObstacleWithinReach) {
  Entity entity(hero(),
                {{{"near", "vec(obstacle_distance(1), obstacle_height(1))"},
                  {"far", "vec(obstacle_distance(3), obstacle_height(3))"},
                  {"depth", "obstacle_depth(3)"},
                  {"edge", "obstacle(3)"}}},
                {{"near", "vec(0, 0)"}, {"far", "vec(0, 0)"}, {"depth", "0"}, {"edge", "place()"}});
  entity.level = yard();
  entity.tick();
  const RuleValue expected[] = {{1, 0}, {2, 1}, {0.5, 0}, {0, 2}, {1, 0}};
  for (std::size_t i = 0; i < 5; ++i)
    EXPECT_LT(glm::distance(entity.state.variables()[i], expected[i]), 0.02) << i;
}

TEST(RuleActions, WithoutCollisionItPassesThrough) {
  Entity entity(walker(), {{{"collision", "!held(ghost)"}, {"gravity", "!held(ghost)"}}});
  entity.level = yard();
  entity.run(3.0);
  EXPECT_LT(entity.position().z, 2.0);
  entity.run(2.0, {.buttons = 1});
  EXPECT_GT(entity.position().z, 3.5);
}

}  // namespace
}  // namespace footfall
