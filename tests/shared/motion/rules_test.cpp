#include <gtest/gtest.h>

#include "shared/asset/op.h"
#include "shared/math/random.h"
#include "tests/shared/motion/entity.h"
#include "tests/support/character_builder.h"

namespace footfall {
namespace {

constexpr Index kSpeed = 0;
constexpr Index kJump = 1;
constexpr Index kCount = 2;

/// Move loops for 2 s. Jump fades for 0.5 s into Lunge, which lasts 1 s and is tagged Rooted.
Character hero() {
  CharacterBuilder build;
  build.parameter("Speed");
  build.trigger("Jump");
  build.parameter("Count", ParameterType::kInt);
  const Index move = build.clip_state("Move", 2.0);
  build.animate_curve(0, build.curve("Reach"), 0.0f, 8.0f);
  const Index lunge = build.state("Lunge", build.motion(build.clip("Lunge", 1.0, false)));
  build.state_at(lunge).tag = "Rooted";
  build.transition(move, lunge, when(kJump), 0.5);
  const Index arms = build.layer("Upper Body", 0.0f);
  const Index aim = build.clip_state("Aim", 1.0, arms);
  build.state_at(aim, arms).tag = "Armed";
  return build.character;
}

double evaluate(const std::string& expression, const Input& input = {}) {
  Entity entity(hero(), {{{"x", expression}}}, {{"x", "0"}});
  entity.tick(input);
  return entity.variable(0);
}

bool holds(const std::string& condition, const Input& input = {}) {
  return evaluate("(" + condition + ") ? 1 : 0", input) == 1.0;
}

TEST(Rules, Arithmetic) {
  const std::pair<const char*, double> cases[] = {{"1 + 2 * 3", 7},
                                                  {"(1 + 2) * 3", 9},
                                                  {"10 - 3 - 2", 5},
                                                  {"24 / 4 / 2", 3},
                                                  {"2 - -3", 5},
                                                  {"-(1 + 1) * .5", -1},
                                                  {"-1 % 4", 3},
                                                  {"7.5 % -2", -0.5},
                                                  {"2.5e2", 250},
                                                  {"abs(-2)", 2},
                                                  {"sign(-7) + 10 * sign(0) + 100 * sign(3)", 99},
                                                  {"floor(-1.5)", -2},
                                                  {"sqrt(6.25)", 2.5},
                                                  {"min(2, 3) + 10 * max(2, 3)", 32},
                                                  {"clamp(5, 0, 2) + clamp(-5, 1, 2)", 3},
                                                  {"lerp(2, 4, 1.5)", 5},
                                                  {"sin(30) + cos(420)", 1},
                                                  {"wrap_angle(-180) + wrap_angle(270)", 90},
                                                  {"dt", 1.0 / 30},
                                                  {"false ? 1 : true ? 2 : 3", 2},
                                                  {"length(vec(3, 4))", 5},
                                                  {"(2 * vec(1, 2) * 3 / 4).y", 3},
                                                  {"(vec(1, 2) - -vec(3, 4)).y", 6},
                                                  {"normalise(vec(3, 4)).x", 0.6},
                                                  {"dot(vec(1, 2), vec(3, 4))", 11},
                                                  {"angle(vec(1, 0)) + angle(vec(-1, 1))", 45},
                                                  {"lerp(vec(0, 2), vec(0, 4), 0.25).y", 2.5},
                                                  {"move_towards(vec(0, 0), vec(3, 4), 30).y", 0.8},
                                                  {"move_towards(1, 2, 1000)", 2},
                                                  {"damp(1, 5, 0)", 5}};
  for (const auto& [expression, value] : cases) EXPECT_NEAR(evaluate(expression), value, 1e-12) << expression;
}

TEST(Rules, Logic) {
  for (const char* truth : {"1 < 2", "2 <= 2", "3 > 2", "2 >= 2", "1 + 1 == 2", "1 != 2", "!false",
                            "true || true && false", "1 < 2 == true", "vec(1, 2) != vec(1, 3)", "grounded"}) {
    EXPECT_TRUE(holds(truth)) << truth;
  }
  for (const char* lie :
       {"2 < 2", "3 <= 2", "2 > 2", "1 >= 2", "1 == 2", "1 != 1", "!true && false", "Jump"}) {
    EXPECT_FALSE(holds(lie)) << lie;
  }
}

TEST(Rules, UndefinedResultsAreZeroAndHugeOnesStop) {
  for (const char* zero : {"1 / 0", "0 / 0", "1 % 0", "sqrt(-1)", "normalise(move).x", "angle(move)"}) {
    EXPECT_EQ(evaluate(zero), 0.0) << zero;
  }
  EXPECT_EQ(evaluate("1e30 * 1e30"), 1e30);
  EXPECT_EQ(evaluate("-1e30 / 1e-300"), -1e30);
}

TEST(Rules, NoInstructionMakesANanOrAnInfinity) {
  const double extremes[] = {0, 1, -1, 1e30, -1e30, 5e-324, -1e-200, 1e-160, 0.1};
  Random random(7);
  for (int op = static_cast<int>(Op::kX); op < static_cast<int>(Op::kRequire); ++op) {
    Character character = hero();
    for (Index slot = 0; slot < 200; ++slot) {
      std::vector<Instruction>& code = character.controls.rules.emplace_back().code;
      for (int argument = 0; argument < shape_of(static_cast<Op>(op)).pops; ++argument) {
        for (int axis = 0; axis < 2; ++axis) code.push_back({Op::kConstant, 0, extremes[random.below(9)]});
        code.push_back({Op::kVector});
      }
      code.insert(code.end(), {{static_cast<Op>(op)}, {Op::kSetVariable, slot}});
      character.controls.variables.emplace_back();
    }
    validate(character);
    const Archetype archetype(std::make_shared<const Character>(character));
    EntityState state(archetype, {});
    StepOutput output;
    step(archetype, state, {}, {}, 1.0 / 30, output);
    for (const RuleValue& value : state.variables()) {
      ASSERT_TRUE(std::abs(value.x) <= 1e30 && std::abs(value.y) <= 1e30) << "instruction " << op;
    }
  }
}

TEST(Rules, AFloatParameterEqualsTheNumberItWasSetTo) {
  Entity entity(hero(), {{{"Speed", "4.2"}, {"same", "Speed == 4.2 && 4.2 <= Speed"}}}, {{"same", "false"}});
  entity.tick();
  EXPECT_EQ(entity.variable(0), 1.0);
}

TEST(Rules, RunInOrderWithTheConditionFirst) {
  Entity entity(hero(), {{{"Count", "Count + 1"}, {"Speed", "Count * 10"}, {"when", "Count < 2"}},
                         {{"weight(Upper Body)", "weight(Upper Body) + Speed / 80"}}});
  for (int i = 0; i < 3; ++i) entity.tick();
  EXPECT_EQ(entity.parameter(kCount), 2.0);
  EXPECT_EQ(entity.parameter(kSpeed), 20.0);
  EXPECT_EQ(entity.output.animator.recipe.layer_weights[1], (10 + 20 + 20) / 80.0f);
}

TEST(Rules, ButtonsHaveEdges) {
  Entity entity(
      hero(),
      {{{"x", "(held(a) ? 8 : 0) + (pressed(b) ? 1 : 0) + (held(b) ? 2 : 0) + (released(b) ? 4 : 0)"}}},
      {{"x", "0"}});
  for (const auto& [buttons, expected] : {std::pair(2u, 3), {2u, 2}, {1u, 12}, {0u, 0}}) {
    entity.tick({.buttons = buttons});
    EXPECT_EQ(entity.variable(0), expected);
  }
}

TEST(Rules, TheLocalStickIsRelativeToFacing) {
  // The character faces +Z, and the camera looks along +X, which is to the character's left.
  EXPECT_EQ(evaluate("local_move.x", {.move = {0, 1}, .look = 90}), -1.0);
  EXPECT_EQ(evaluate("local_move.y", {.move = {0, 1}, .look = 90}), 0.0);
  EXPECT_EQ(evaluate("local_move.y", {.move = {1, 0}, .look = 90}), 1.0);
  EXPECT_EQ(evaluate("look + move.x", {.move = {0.5f, 0}, .look = 90}), 90.5);
}

TEST(Rules, ReadTheAnimatorAsTheLastTickLeftIt) {
  const std::string flags =
      "(state(Move) ? 1 : 0) + (state(Lunge) ? 2 : 0) + (entering(Lunge) ? 4 : 0) + (tag(Rooted) ? 8 : 0)"
      "+ (in_transition() ? 16 : 0) + (in_transition(Upper Body) || tag(Armed, Upper Body) == false ? 32 : "
      "0)";
  Entity entity(hero(),
                {{{"flags", flags}, {"t", "time(Move)"}, {"p", "phase(Move)"}, {"q", "phase(Lunge)"}},
                 {{"c", "curve(Reach)"}, {"Jump", "pressed(jump)"}}},
                {{"flags", "0"}, {"t", "0"}, {"p", "0"}, {"q", "0"}, {"c", "0"}});
  entity.run(2.5);
  entity.tick({.buttons = 1});
  EXPECT_EQ(entity.variable(0), 1);
  EXPECT_NEAR(entity.variable(1), 1.25, 1e-9);
  EXPECT_NEAR(entity.variable(2), 0.25, 1e-9);
  EXPECT_EQ(entity.variable(3), 0.0);
  EXPECT_NEAR(entity.variable(4), 2.0, 1e-5);
  entity.tick();
  EXPECT_EQ(entity.variable(0), 1 + 2 + 4 + 8 + 16);
  entity.run(1.5);
  EXPECT_EQ(entity.variable(0), 2 + 8);
  EXPECT_EQ(entity.variable(3), 1.0);  // Lunge does not loop.
}

TEST(Rules, DampFollowsOneExponentialAtEveryRate) {
  for (const int rate : {5, 30, 240}) {
    Entity entity(hero(), {{{"x", "damp(x, 1, 0.2)"}, {"y", "move_towards(y, 9, 2)"}}},
                  {{"x", "0"}, {"y", "0"}});
    entity.rate = rate;
    entity.run(0.4);
    EXPECT_NEAR(entity.variable(0), 1.001 * (1.0 - std::exp(-2.0)), 1e-12) << rate;  // It aims 0.1% past.
    EXPECT_NEAR(entity.variable(1), 0.8, 1e-12) << rate;
  }
}

TEST(Rules, DampArrivesExactly) {
  Entity entity(hero(), {{{"Speed", "damp(Speed, length(move) * 4.2, 0.15)"}}});
  entity.rate = 240;
  entity.run(1.1, {.move = {0, 1}});
  EXPECT_EQ(entity.parameter(kSpeed), 4.2f);
  entity.run(1.3);
  EXPECT_EQ(entity.parameter(kSpeed), 0.0);

  // A step of this is far less than a float can hold.
  Entity slow(hero(), {{{"Speed", "Speed == 0 ? 1000.01 : damp(Speed, 1000, 1e6)"}}});
  slow.run(5.0);
  EXPECT_EQ(slow.parameter(kSpeed), 1000.0);
}

TEST(Rules, TheManualsExamplePlays) {
  Entity entity(hero(), {{{"Speed", "damp(Speed, length(move) * (held(run) ? 4.2 : 1.6), 0.15)"}},
                         {{"when", "length(move) > 0.1 && !tag(Rooted)"}, {"face", "move"}, {"rate", "720"}},
                         {{"when", "pressed(jump) && grounded"}, {"Jump", "true"}, {"velocity.y", "5"}}});
  entity.tick({.move = {1, 0}});
  EXPECT_NEAR(entity.yaw(), -24.0, 1e-9);
  entity.run(2.0, {.move = {1, 0}, .buttons = 1});
  EXPECT_NEAR(entity.yaw(), -90.0, 1e-9);
  EXPECT_EQ(entity.parameter(kSpeed), 4.2f);

  entity.tick({.move = {1, 0}, .buttons = 2});
  entity.run(0.2, {.move = {-1, 0}, .buttons = 2});
  EXPECT_NEAR(entity.yaw(), -90.0, 1e-9);  // Rooted.
  EXPECT_GT(entity.position().y, 0.8);
}

}  // namespace
}  // namespace footfall
