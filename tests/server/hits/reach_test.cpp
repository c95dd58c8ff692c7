#include <gtest/gtest.h>

#include "server/hits/hit_rig.h"
#include "tests/shared/pose/random_character.h"

namespace footfall {
namespace {

/// Each layer gets a state that can play every clip, at any weight.
Character playing_everything(Character character) {
  Controller& controller = character.controller;
  Motion tree{.kind = MotionKind::kDirect};
  for (Index clip = 0; clip < static_cast<Index>(character.clips.size()); ++clip) {
    controller.motions.push_back({.clip = clip});
    tree.children.push_back({clip});
  }
  controller.motions.push_back(tree);
  for (Layer& layer : controller.layers)
    layer.states = {{.motion = static_cast<Index>(character.clips.size())}};
  return character;
}

TEST(Reach, HoldsEveryPoseOfRandomCharacters) {
  Random random(1);
  HitRigScratch scratch;
  std::vector<WorldCapsule> capsules;
  int bounded = 0;
  for (std::size_t round = 0; round < 300; ++round) {
    const Character character =
        playing_everything(random_character(random, 1 + round % 8, static_cast<Scaling>(round % 3)));
    const Hitbox hitbox{
        "", static_cast<Index>(character.skeleton.size() - 1), {0, 0, 0}, {0.1f, 0, 0}, 0.01f};
    const HitRig rig(character, {&hitbox, 1});
    for (int pose = 0; pose < 100; ++pose) {
      Posture posture{.recipe = random_recipe(random, character)};
      posture.recipe.goals = random_goals(random, character);
      const Reach reach = rig.reach(posture.recipe);
      bounded += reach.radius < 100.0 ? 1 : 0;
      rig.place(posture, Level::flat(), scratch, capsules);
      for (const glm::dvec3& end : {capsules[0].axis.from, capsules[0].axis.to}) {
        ASSERT_LE(glm::length(glm::dvec2(end.x, end.z)) + hitbox.radius, reach.radius) << round;
        ASSERT_GE(end.y - hitbox.radius, reach.low) << round;
        ASSERT_LE(end.y + hitbox.radius, reach.high) << round;
      }
    }
  }
  EXPECT_GT(bounded, 3000);
}

TEST(Reach, IsNoLargerThanTheBonesNeed) {
  Character character = playing_everything(
      {.skeleton = {{"Post", kNone, {{0, 2, 0}}}, {"Arm", 0, {{0, 1, 0}}}, {"Tip", 1, {{0.5f, 0, 0}}}},
       .clips = {{.tracks = {{1, {}, {glm::quat(0, 0, 1, 0)}}}}},
       .controller = {.layers = {{}}}});
  const Hitbox ball{"", 2, {}, {}, 0.1f};
  const Reach reach = reach_of(character, {&ball, 1});
  EXPECT_NEAR(reach.radius, 0.6, 0.03);
  EXPECT_NEAR(reach.high, 3.6, 0.15);
}

TEST(HitRig, FollowsAJointThatIsMirroredAndStretched) {
  const Character character{.skeleton = {{"Post", kNone, {.scale = {-2, 1, 3}}}},
                            .controller = {.layers = {{}}}};
  const Hitbox ball{"", 0, {1, 1, 1}, {}, 0.1f};
  HitRigScratch scratch;
  std::vector<WorldCapsule> capsules;
  HitRig(character, {&ball, 1}).place({.recipe = {{1.0f}}}, Level::flat(), scratch, capsules);
  EXPECT_LT(glm::distance(capsules[0].axis.from, {-2, 1, 3}), 1e-5);
}

}  // namespace
}  // namespace footfall
