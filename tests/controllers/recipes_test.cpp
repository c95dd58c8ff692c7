// Plays the recipes of docs/controls.md, as they stand there.

#include <gtest/gtest.h>

#include "tests/controllers/player.h"
#include "tests/controllers/predicted_vault.h"
#include "tests/controllers/recipe.h"

namespace footfall {
namespace {

TEST(Recipes, WalkingAndRunningBrakeFasterThanTheyStart) {
  Player player(recipe_character("Walking and running"));
  player.input.move = {0.15f, 0};
  player.run(1.0);
  EXPECT_EQ(player.body().root, Root{});  // A resting stick drifts this far.

  player.input.move = {1, 0};
  player.run(0.2);
  EXPECT_NEAR(player.parameter("Speed"), 1.0, 1e-5);
  player.run(0.2);
  EXPECT_NEAR(player.body().velocity.x, -1.5, 1e-4);
  player.hold({"run"});
  EXPECT_NEAR(player.run_until([&] { return player.speed() > 3.999; }), 2.5 / 5, 1e-9);
  player.input.move = {};
  EXPECT_NEAR(player.run_until([&] { return player.speed() < 0.001; }), 4.0 / 10, 1e-9);
}

TEST(Recipes, LockedOnItCirclesTheTargetAndBacksAwaySlowly) {
  Player player(recipe_character("Lock-on strafing", true));
  player.target = {10, 0, 0};
  player.input = {.move = {0, -1}, .look = 90};
  player.run(1.0);
  EXPECT_NEAR(player.yaw(), 90, 1.0);
  EXPECT_NEAR(player.body().velocity.x, -1.5, 0.03);
  player.input.move = {0, 1};
  player.run(1.0);
  EXPECT_NEAR(player.body().velocity.x, 3.0, 0.03);

  // The camera follows the target, as it does in a lock-on.
  player.input.move = {1, 0};
  for (int tick = 0; tick < 60; ++tick) {
    player.input.look = static_cast<float>(player.yaw());
    player.tick();
  }
  const glm::dvec3 to_target = *player.target - player.position();
  EXPECT_GT(player.position().z, 4.0);
  EXPECT_NEAR(player.yaw(), glm::degrees(std::atan2(to_target.x, to_target.z)), 1.0);
  EXPECT_NEAR(player.parameter("MoveX"), 3.0, 0.05);

  player.target.reset();
  player.input.look = 0;
  player.run(1.0);
  EXPECT_NEAR(player.yaw(), -90, 1e-6);
}

TEST(Recipes, ItTurnsInPlaceOnlyPastTheAngle) {
  Player player(recipe_character("Turning in place"));
  player.input.look = -55;
  player.run(1.0);
  EXPECT_EQ(player.yaw(), 0);
  player.input.look = -90;
  player.run(0.3);
  EXPECT_NEAR(player.yaw(), -54, 1e-6);
  EXPECT_EQ(player.parameter("Turn"), 1);
  player.run(0.3);
  EXPECT_NEAR(player.yaw(), -90, 1e-6);
  EXPECT_EQ(player.parameter("Turn"), 0);
  EXPECT_EQ(player.position(), glm::dvec3(0.0));
}

TEST(Recipes, ItStaysCrouchedUnderALowRoof) {
  // The roof is 1.3 m up, from z = 1 to 4, and the tree walks on its own.
  Character character = *recipe_character("Crouching");
  character.controller.parameters[0].initial = 1.5;
  Player player(std::make_shared<const Character>(character), level_with({{0, 1.8, 2.5}, {4, 1, 3}}));
  player.run(1.0);
  EXPECT_LT(player.position().z, 1.0);
  player.hold({"crouch"});
  player.run_until([&] { return player.position().z > 2.0; });
  player.hold({});
  player.run(0.5);
  EXPECT_EQ(player.parameter("Crouch"), 1);
  EXPECT_EQ(player.body().height, 1.1);
  player.run_until([&] { return player.parameter("Crouch") == 0; });
  EXPECT_NEAR(player.position().z, 4.3, 0.1);
  EXPECT_EQ(player.body().height, 1.8);
}

TEST(Recipes, ATagBlocksTheStickAndKeepsALatePress) {
  for (const auto& [second_press, swings_again] : {std::pair(0.5, false), {0.8, true}}) {
    Player player(recipe_character("A tag that blocks input"));
    player.hold({"attack"});
    player.tick();
    player.input = {.move = {1, 0}};
    player.run(second_press);
    EXPECT_EQ(player.state(), "Swing");
    EXPECT_EQ(player.body().root, Root{});
    player.hold({"attack"});
    player.run(1.0);
    EXPECT_EQ(player.state(), swings_again ? "Swing" : "Move");
    player.run(1.0);
    EXPECT_NEAR(player.body().velocity.x, -4.0, 1e-4);
  }
}

TEST(Recipes, SmallAndLargeCharactersCoverTheSameGround) {
  for (const int rate : {30, 240}) {
    for (const double scale : {0.8, 1.2}) {
      Player player(recipe_character("Meeting a ground speed"));
      player.rate = rate;
      player.set_scale(scale);
      player.input.move = {0, 1};
      player.run(5.0);
      player.input.move = {};
      player.run(1.0);
      // What it loses in starting, it gains in stopping.
      EXPECT_NEAR(player.position().z, 15.0, 0.001) << "scale " << scale << " at " << rate;
    }
  }
}

TEST(Recipes, AVaultFitsTheBox) {
  for (const auto& [height, depth] : {std::pair(0.7, 0.4), {1.2, 1.0}}) {
    Player player(recipe_character("Vaulting"),
                  level_with({{0, height / 2, 5 + depth / 2}, {4, height, depth}}));
    player.input.move = {0, 1};
    player.run_until([&] { return player.position().z > 2.6; });
    player.hold({"jump"});  // The box is not yet in reach.
    player.run_until([&] { return player.state() == "Vault" && player.base().next == kNone; });
    player.run_until([&] { return player.base().time > 0.399; });
    EXPECT_LT(glm::distance(player.joint("LeftHand"), {0, height, 5}), 0.02);
    player.run(0.4);
    EXPECT_LT(glm::distance(player.position(), {0, 0, 6 + depth}), 0.03);
    player.run(0.5);
    EXPECT_EQ(player.state(), "Move");
    EXPECT_TRUE(player.body().is_grounded());
    EXPECT_NEAR(player.speed(), 4.0, 1e-4);
  }
}

TEST(Recipes, AVaultNeverLeadsThroughAWall) {
  for (double wall = 5.6; wall < 9.0; wall += 0.25) {
    Player player(recipe_character("Vaulting"), Level({.boxes = {{{0, -0.5, 0}, {40, 1, 40}},
                                                                 {{0, 0.5, 5.25}, {4, 1, 0.5}},
                                                                 {{0, 2, wall}, {40, 4, 0.1}}},
                                                       .spawns = {Root{}}}));
    player.input.move = {0, 1};
    player.run_until([&] { return player.position().z > 3.6; });
    player.hold({"jump"});
    player.run(3.0);
    EXPECT_NEAR(player.position().z, wall > 8.0 ? wall - 0.35 : 4.7, 1e-3) << wall;
  }
}

TEST(Recipes, TheVaultIsPredicted) {
  expect_predicted_vault(*recipe_character("Vaulting"), "Vault");
}

}  // namespace
}  // namespace footfall
