#include "shared/wire/interpolate.h"

#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "shared/wire/timeline.h"

namespace footfall {
namespace {

constexpr Index kLoop = 0;
constexpr Index kOnce = 1;
const Schema kSchema{.parameters = {{"Speed", ParameterType::kFloat}, {"Weapon", ParameterType::kInt}},
                     .clips = {{"Loop", true}, {"Once", false}}};

Posture playing(std::vector<RecipeEntry> entries) {
  return {.recipe = {.layer_weights = {1.0f}, .entries = std::move(entries)}};
}

RecipeEntry entry(Index clip, float phase, float weight = 1.0f, EntryRole role = EntryRole::kSource) {
  return {.clip = clip, .role = role, .phase = phase, .weight = weight};
}

Posture between(const Posture& from, const Posture& to, double fraction) {
  Posture result;
  interpolate(kSchema, from, to, fraction, result);
  return result;
}

TEST(Interpolate, ALoopPlaysForwardAcrossItsSeam) {
  const Posture from = playing({entry(kLoop, 0.875f)});
  const Posture to = playing({entry(kLoop, 0.125f)});
  EXPECT_EQ(between(from, to, 0.25).recipe.entries, std::vector{entry(kLoop, 0.9375f)});
  EXPECT_EQ(between(from, to, 0.75).recipe.entries, std::vector{entry(kLoop, 0.0625f)});
}

TEST(Interpolate, ARestartedClipFadesAndDoesNotRewind) {
  const Posture halfway = between(playing({entry(kOnce, 1.0f)}), playing({entry(kOnce, 0.0f)}), 0.5);
  EXPECT_EQ(halfway.recipe.entries, (std::vector{entry(kOnce, 0.0f, 0.5f), entry(kOnce, 1.0f, 0.5f)}));
}

TEST(Interpolate, AClipThatJoinsOrLeavesABlendPlaysInStepWithIt) {
  const Posture alone = playing({entry(kLoop, 0.25f)});
  const Posture blended = playing({entry(kLoop, 0.5f, 0.5f), entry(kOnce, 0.5f, 0.5f)});
  const std::vector halfway{entry(kLoop, 0.375f, 0.75f), entry(kOnce, 0.375f, 0.25f)};
  EXPECT_EQ(between(alone, blended, 0.5).recipe.entries, halfway);
  EXPECT_EQ(between(blended, alone, 0.5).recipe.entries, halfway);
}

TEST(Interpolate, TheDestinationPlaysOnAsATransitionEnds) {
  // The same clip on both sides, as in a transition to self.
  const Posture from =
      playing({entry(kLoop, 0.5f, 0.25f), entry(kLoop, 0.125f, 0.75f, EntryRole::kDestination)});
  const Posture halfway = between(from, playing({entry(kLoop, 0.25f)}), 0.5);
  EXPECT_EQ(halfway.recipe.entries, (std::vector{entry(kLoop, 0.1875f, 0.875f), entry(kLoop, 0.5f, 0.125f)}));
}

TEST(Interpolate, HeldEntriesKeepTheirWholeWeight) {
  const RecipeEntry held = entry(kOnce, 1.0f, 1.0f, EntryRole::kHeld);
  const Posture with = playing({entry(kLoop, 0.0f), held});
  const Posture without = playing({entry(kLoop, 0.0f)});
  EXPECT_EQ(between(with, without, 0.5).recipe, with.recipe);
  EXPECT_EQ(between(without, with, 0.5).recipe, with.recipe);
  EXPECT_EQ(between(with, with, 0.5).recipe, with.recipe);
}

TEST(Interpolate, AGoalFadesInWhereItStands) {
  Posture to = playing({});
  to.recipe.goals = {{.chain = 1, .target = {.position = {1.0f, 2.0f, 3.0f}}, .position_weight = 1.0f}};
  Recipe expected = to.recipe;
  expected.goals[0].position_weight = 0.25f;
  EXPECT_EQ(between(playing({}), to, 0.25).recipe, expected);
}

TEST(Interpolate, TheRootTurnsTheShortWayAndNeverCrossesATeleport) {
  const Posture from{.root = {{0.0, 0.0, 0.0}, to_radians(170.0)}};
  Posture to{.root = {{4.0, 0.0, 0.0}, to_radians(-170.0)}};
  EXPECT_EQ(between(from, to, 0.25).root.position.x, 1.0);
  EXPECT_NEAR(to_degrees(between(from, to, 0.75).root.yaw), -175.0, 1e-9);
  to.teleports = 1;
  EXPECT_EQ(between(from, to, 0.99), from);
  EXPECT_EQ(between(from, to, 1.0), to);
}

TEST(Interpolate, FloatsBlendAndTheRestHold) {
  const EntityView from{.parameters = {1.0, 1.0}, .layers = {{0, 1, 2.0, 0.25, 0.5}}};
  const EntityView to{.parameters = {3.0, 3.0}, .layers = {{.state = 1, .time = 0.75}}};
  EntityView halfway;
  interpolate(kSchema, from, to, 0.5, halfway);
  EXPECT_EQ(halfway.parameters, (std::vector{2.0, 1.0}));
  EXPECT_EQ(halfway.layers[0], (LayerStatus{0, 1, 2.0, 0.5, 0.75}));
}

TEST(Timeline, BridgesGapsAndHoldsAtItsEnds) {
  Timeline<Posture> timeline(3);
  for (const Tick tick : {1U, 2U, 3U, 7U})
    timeline.append(tick).root.position.x = 10.0 * static_cast<double>(tick);
  const auto x_at = [&](double tick) {
    Posture posture;
    timeline.sample(kSchema, tick, posture);
    return posture.root.position.x;
  };
  EXPECT_EQ(x_at(1.0), 20.0);  // Tick 1 has been replaced.
  EXPECT_EQ(x_at(2.5), 25.0);
  EXPECT_EQ(x_at(6.0), 60.0);
  EXPECT_EQ(x_at(9.0), 70.0);
}

}  // namespace
}  // namespace footfall
