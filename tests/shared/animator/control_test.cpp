// What a game tells an animator: parameters, play, cross-fade, match target and IK goals.

#include <limits>

#include "shared/math/elementary.h"
#include "tests/shared/animator/stage.h"

namespace footfall {
namespace {

struct Control : StageTest {
  Index idle = clip_state("Idle", 2);
  Index walking = clip_state("Walking", 4);
  Index jump = clip_state("Jump", 1, 0, machine("Air"));
  Index speed = parameter("Speed");
  Index go = trigger("Go");
};

TEST_F(Control, NamesHashAsInUnity) {
  EXPECT_EQ(name_hash("Base Layer.Idle"), 1432961145);
  EXPECT_EQ(name_hash("Base Layer.Walking"), -2010423537);
  start();
  EXPECT_EQ(animator->find_state(-2010423537), (StateId{0, walking}));
  EXPECT_EQ(animator->find_parameter(name_hash("Go")), go);
  EXPECT_EQ(animator->find_parameter("Speed"), speed);
  EXPECT_EQ(animator->find_parameter("Sped"), kNone);
}

TEST_F(Control, StatesAreFoundByPathOrShortNameInTheFirstLayerThatHasThem) {
  const Index upper = layer("Upper");
  const Index wave = state("Wave", kNone, upper);
  const Index upper_idle = state("Idle", kNone, upper);
  start();
  EXPECT_EQ(animator->find_state("Base Layer.Air.Jump"), (StateId{0, jump}));
  EXPECT_EQ(animator->full_path({0, jump}), "Base Layer.Air.Jump");
  EXPECT_EQ(animator->find_state("Idle"), (StateId{0, idle}));
  EXPECT_EQ(animator->find_state("Idle", upper), (StateId{upper, upper_idle}));
  EXPECT_EQ(animator->find_state(name_hash("Wave")), (StateId{upper, wave}));
  EXPECT_FALSE(animator->find_state("Wave", 0));
}

TEST_F(Control, ATagIsPlayingFromTheStartOfTheFadeIntoIt) {
  state_at(jump).tag = "Busy";
  start();
  const NameHash busy = name_hash("Busy");
  EXPECT_TRUE(animator->has_tag({0, jump}, busy));
  EXPECT_FALSE(animator->is_playing_tag(block, busy));
  animator->cross_fade(block, {0, jump}, {.duration = 1});
  step();
  EXPECT_TRUE(animator->is_playing_tag(block, busy));
}

TEST_F(Control, ParametersAreRoundedToTheirType) {
  const Index count = parameter("Count", ParameterType::kInt);
  start();
  set(speed, 0.1);
  set(count, -2.6);
  set(go, 5);
  EXPECT_TRUE(near({value(speed), value(count), value(go)}, {0.1f, -3, 1}, 0));
  set(speed, 1e300);
  set(count, 1e300);
  set(go, 0);
  EXPECT_TRUE(
      near({value(speed), value(count), value(go)}, {std::numeric_limits<float>::max(), 2147483647, 0}, 0));
}

TEST_F(Control, ADampedSetClosesAShareOfTheGap) {
  start();
  animator->damp_parameter(block, speed, 8, 0.3, 0.1);
  EXPECT_EQ(value(speed), 2);
  animator->damp_parameter(block, speed, 8, 0, 0);
  EXPECT_EQ(value(speed), 8);
}

TEST_F(Control, BadIndicesAndNumbersChangeNothing) {
  animate_root(idle, {0, 0, 1});
  start();
  step();
  const std::vector<std::byte> before = block;
  for (const double bad :
       {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
    set(speed, bad);
    animator->damp_parameter(block, speed, bad, 1, 1);
    animator->damp_parameter(block, speed, 1, bad, 1);
    animator->set_speed(block, bad);
    animator->set_scale(block, bad);
    animator->play(block, {0, jump}, bad);
    animator->cross_fade(block, {0, jump}, {.duration = bad});
    EXPECT_FALSE(animator->match_target(block, {.position = {0, bad, 0}}));
    step(bad);
  }
  set(99, 1);
  animator->set_layer_weight(block, 99, 1);
  animator->set_clip_override(block, 0);
  animator->play(block, {});
  animator->play(block, {0, 99});
  animator->set_goal(block, 0, {});
  animator->clear_goal(block, 0);
  EXPECT_FALSE(animator->match_target(block, {.joint = 99}));
  step(-1);
  EXPECT_TRUE(block == before);
  EXPECT_EQ(status(99), LayerStatus{});
  EXPECT_EQ(animator->full_path({99, 0}), "");
}

TEST_F(Control, PlayActsInTheNextUpdateAndHoldsItsTimeThere) {
  start();
  animator->play(block, {0, jump});
  animator->play(block, {0, walking});
  EXPECT_EQ(status().state, idle);
  step();
  EXPECT_EQ(status(), (LayerStatus{.state = walking, .time = 0}));
  animator->play(block, {0, walking});
  step(1);
  EXPECT_EQ(status().time, 0.25) << "without a time, the current state plays on";
  animator->play(block, {0, walking}, 3, TimeUnit::kSeconds);
  step();
  EXPECT_EQ(status().time, 0.75);
}

TEST_F(Control, PlayCancelsATransition) {
  transition(idle, walking, when(go), 1);
  for (const Index target : {idle, jump}) {
    start();
    set(go);
    step(0.1, 3);
    animator->play(block, {0, target});
    step();
    EXPECT_EQ(status().next, kNone);
    EXPECT_EQ(weight_of(target), 1);
  }
}

TEST_F(Control, ACrossFadeAdvancesWhileItsDestinationHoldsItsTime) {
  start();
  animator->cross_fade(block, {0, walking}, {.duration = 0.5, .offset = 0.25, .progress = 0.5});
  step(0.25);
  EXPECT_EQ(status(), (LayerStatus{idle, walking, 0.125, 0.25, 0.75}));
  start();
  animator->cross_fade(block, {0, walking}, {.duration = 0.5, .offset = 2, .unit = TimeUnit::kSeconds});
  step(0.25);
  EXPECT_EQ(status(), (LayerStatus{idle, walking, 0.125, 0.5, 0.5}));
}

TEST_F(Control, OnlyAnyStateInterruptsACrossFade) {
  transition(idle, jump, when(go), 1);
  transition(walking, jump, when(go), 1);
  transition(kNone, jump, {{speed, Comparison::kGreater, 0}}, 1);
  start();
  set(go);
  animator->cross_fade(block, {0, walking}, {.duration = 1});
  step();
  EXPECT_EQ(status().next, walking);
  set(speed);
  step();
  EXPECT_EQ(status().next, jump);
}

// Recorded from Unity 6000.0: github.com/ShayperCool/unbound, tests/projects/animpartial, `play.on`.
TEST_F(Control, NoOtherTransitionStartsInTheUpdateOfAPlay) {
  transition(jump, idle, {{speed, Comparison::kLess, 1}}, 0.25);
  start();
  animator->play(block, {0, jump}, 0.0);
  step(0.125);
  EXPECT_EQ(status(), (LayerStatus{.state = jump}));
  for (const double expected : {1.0, 0.5, 0.0}) {
    step(0.125);
    EXPECT_EQ(weight_of(jump), expected);
  }
}

TEST_F(Control, GroundSpeedIsThatOfAWholeCycleAtThePresentParameters) {
  animate_root(idle, {0, 5, 2});      // 1 m/s over the ground.
  animate_root(walking, {0, 0, 16});  // 4 m/s.
  const Index both = state("Both", tree(MotionKind::kLinear,
                                        {{.motion = state_at(idle).motion},
                                         {.motion = state_at(walking).motion, .position = {1, 0}}},
                                        speed));
  state_at(both).speed = 2;
  start();
  animator->set_speed(block, 0.5);
  animator->set_scale(block, 3);
  EXPECT_EQ(animator->ground_speed(block, output), 1);
  animator->cross_fade(block, {0, walking}, {.duration = 1, .unit = TimeUnit::kSeconds});
  step(1);
  EXPECT_EQ(animator->ground_speed(block, output), 2.5);
  animator->play(block, {0, both});
  step();
  set(speed, 0.5);
  EXPECT_NEAR(animator->ground_speed(block, output), 2 * 9.0 / 3, kFloatError);
}

TEST_F(Control, TheCurrentRecipeNeedsNoUpdate) {
  start();
  animator->current_recipe(block, root, output);
  EXPECT_EQ(output.recipe, (Recipe{{1}, {{.clip = idle, .weight = 1}}, {}}));
}

/// A 1 s vault that travels 2 m, while a hand reaches out 1 m at a height of 1 m.
struct Matching : StageTest {
  Matching() {
    animate_root(vault, {0, 0, 2});
    animate_joint(vault, hand, {0, 0, 0}, {0, 0, 1});
    character.skeleton[0].rest.translation = {0, 1, 0};
  }

  Index hand = joint("Hand", 0);
  Index vault = clip_state("Vault");
  Index land = clip_state("Land");
};

TEST_F(Matching, TheRootArrivesOnTimeAtAnyTickRate) {
  for (const int rate : {5, 30, 240}) {
    start();
    ASSERT_TRUE(animator->match_target(block, {.position = {1, 2, 3},
                                               .rotation = yaw_rotation(1),
                                               .rotation_weight = 1,
                                               .start = 0.2,
                                               .end = 0.8}));
    step(1.0 / rate, rate / 5);
    EXPECT_TRUE(near(root.position, {0, 0, 0.4}));
    step(1.0 / rate, 3 * rate / 5);
    EXPECT_TRUE(near(root.position, {1, 2, 3})) << rate;
    EXPECT_NEAR(root.yaw, 1, kFloatError);
    EXPECT_FALSE(animator->is_matching(block));
  }
}

TEST_F(Matching, TheErrorIsSpreadEvenlyOverTheWeightedAxes) {
  start();
  animator->match_target(block, {.position = {4, 4, 2}, .position_weight = {1, 0, 1}});
  EXPECT_FALSE(animator->match_target(block, {})) << "one at a time";
  step(0.25);
  EXPECT_TRUE(near(root.position, {1, 0, 0.5}));
  step(0.25);
  EXPECT_TRUE(near(root.position, {2, 0, 1}));
}

TEST_F(Matching, AJointOfAScaledAndTurnedEntityArrives) {
  start();
  root.yaw = kPi / 2;
  animator->set_scale(block, 2);
  animator->match_target(block, {.position = {5, 3, 1}, .joint = hand, .end = 0.5});
  step(0.1, 5);
  EXPECT_TRUE(near(to_world(root, 2.0 * glm::dvec3(0, 1, 0.5)), {5, 3, 1}));
}

TEST_F(Matching, AStartThatHasPassedMovesToTheNextLoop) {
  start();
  step(0.3);
  animator->match_target(block, {.position = {1, 0, 3}, .start = 0.2, .end = 0.5});
  step(0.1, 9);
  EXPECT_EQ(root.position.x, 0);
  step(0.1, 3);
  EXPECT_TRUE(near(root.position, {1, 0, 3}));
}

TEST_F(Matching, ATransitionCancelsItOrCompletesIt) {
  transition(vault, land, {}, 1).exit_time = 0.5;
  for (const bool complete : {false, true}) {
    start();
    animator->match_target(block, {.position = {4, 0, 2}, .complete_if_interrupted = complete});
    step(0.25, 3);
    EXPECT_NEAR(root.position.x, complete ? 4 : 1, 1e-9);
    EXPECT_FALSE(animator->is_matching(block));
    EXPECT_FALSE(animator->match_target(block, {})) << "not during a transition";
  }
}

TEST_F(Matching, NeedsRootMotion) {
  start();
  animator->set_root_motion(block, RootMotionMode::kOff);
  EXPECT_FALSE(animator->match_target(block, {}));
}

struct Goals : StageTest {
  Goals() {
    animate_curve(aim, grip, 0, 1);
    animate_root(aim, {0, 0, 1});
    const Index shoulder = joint("Shoulder", 0);
    const Index elbow = joint("Elbow", shoulder);
    character.ik_chains = {{.name = "Arm",
                            .upper = shoulder,
                            .middle = elbow,
                            .tip = joint("Hand", elbow),
                            .target = {.space = rifle, .position = {0, 0, 0.25f}},
                            .position_weight = {.constant = 2, .parameter = reach, .curve = grip},
                            .rotation_weight = {.constant = 0}}};
    start();
  }

  Index rifle = joint("Rifle", 0);
  Index reach = parameter("Reach");
  Index grip = curve("Grip");
  Index aim = clip_state("Aim");
  const std::vector<IkGoal>& goals = output.recipe.goals;
};

TEST_F(Goals, AChainsOwnGoalIsWeightedByItsParameterAndCurve) {
  step(0.25);
  EXPECT_TRUE(goals.empty());
  set(reach, 0.5);
  step(0.25);
  EXPECT_EQ(goals, (std::vector{IkGoal{0, character.ik_chains[0].target, 0.5f}}));
  set(reach, 5);
  step(0.25);
  EXPECT_EQ(goals.at(0).position_weight, 1);
}

TEST_F(Goals, AWorldGoalStaysPutWhileTheEntityMoves) {
  root = {{10000, 0, 0}, kPi / 2};
  animator->set_scale(block, 2);
  animator->set_goal(block, 0,
                     {.position = {10003, 2, 0}, .rotation = yaw_rotation(2), .hint = {10001, 0, 1}});
  step(0.5);
  EXPECT_EQ(goals.at(0).target.space, kNone);
  EXPECT_TRUE(near(goals[0].target.position, {0, 1, 1}));
  EXPECT_TRUE(near(goals[0].target.hint, {-0.5, 0, 0}));
  EXPECT_NEAR(goals[0].target.rotation.y, yaw_rotation(2 - kPi / 2).y, kFloatError);
  animator->place_goals(block, {{10003, 0, 0}, 0}, output.recipe);
  EXPECT_TRUE(near(goals.at(0).target.position, {0, 1, 0}));
}

TEST_F(Goals, AGoalOnAJointLastsUntilItIsCleared) {
  animator->set_goal(block, 0,
                     {.space = GoalSpace::kJoint, .joint = rifle, .position = {1, 2, 3}, .hint_weight = 9});
  step(0.1, 2);
  EXPECT_EQ(goals, (std::vector{IkGoal{0, {.space = rifle, .position = {1, 2, 3}}, 1, 0, 1}}));
  animator->clear_goal(block, 0);
  step();
  EXPECT_TRUE(goals.empty());
}

}  // namespace
}  // namespace footfall
