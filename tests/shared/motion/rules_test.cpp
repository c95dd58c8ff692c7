#include <gtest/gtest.h>

#include "shared/asset/op.h"
#include "shared/math/random.h"
#include "tests/shared/motion/entity.h"
#include "tests/shared/motion/hero.h"
#include "tests/support/allocations.h"

namespace footfall {
namespace {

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
                                                  {"damp(1, 5, 0)", 5},
                                                  {"smooth_damp(1, 5, 0)", 5},
                                                  {"radians(90)", kPi / 2},
                                                  {"dead_zone(0.15, 0.2)", 0},
                                                  {"dead_zone(-0.6, 0.2)", -0.5},
                                                  {"dead_zone(vec(0.6, 0.8), 0.2).x", 0.6}};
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

TEST(Rules, BoolsAreSpelledAsInYaml) {
  EXPECT_TRUE(holds("TRUE && on && !False && !off"));
  Entity entity(hero(), {{{"x", "On"}}}, {{"x", "True"}, {"On", "off"}});
  EXPECT_EQ(entity.variable(0), 1);
  entity.tick();
  EXPECT_EQ(entity.variable(0), 0);
}

TEST(Rules, UndefinedResultsAreZeroAndHugeOnesStop) {
  for (const char* zero : {"1 / 0", "0 / 0", "1 % 0", "sqrt(-1)", "normalise(move).x", "angle(move)",
                           "dead_zone(1, 1)", "target.x", "1 / blend_speed"}) {
    EXPECT_EQ(evaluate(zero), 0.0) << zero;
  }
  EXPECT_EQ(evaluate("1e30 * 1e30"), 1e30);
  EXPECT_EQ(evaluate("-1e30 / 1e-300"), -1e30);
}

/// A rule that gives `op` extreme arguments, and keeps its results in variables of their own.
void add_extreme_rule(Op op, Random& random, Controls& controls) {
  const double extremes[] = {0, 1, -1, 1e30, -1e30, 5e-324, -1e-200, 1e-160, 0.1};
  const auto extreme = [&] { return extremes[random.below(9)]; };
  std::vector<Instruction>& code = controls.rules.emplace_back().code;
  for (int argument = 0; argument < shape_of(op).pops; ++argument) {
    code.insert(code.end(), {{Op::kConstant, 0, extreme()}, {Op::kConstant, 0, extreme()}, {Op::kVector}});
  }
  code.push_back({op, 0, extreme()});
  for (int result = 0; result < shape_of(op).pushes; ++result) {
    code.push_back({Op::kSetVariable, static_cast<Index>(controls.variables.size())});
    controls.variables.emplace_back();
  }
}

TEST(Rules, NoInstructionMakesANanOrAnInfinity) {
  Random random(7);
  for (int op = 0; op <= static_cast<int>(kLastOp); ++op) {
    for (int trial = 0; trial < 20; ++trial) {
      Character character = hero();
      character.controls = {.buttons = {"a"}, .variables = {{}}, .state_sets = {{0, {1}}}, .axes = {"b"}};
      for (int i = 0; i < 20; ++i) add_extreme_rule(static_cast<Op>(op), random, character.controls);
      validate(character);
      const Archetype archetype(std::make_shared<const Character>(character));
      EntityState state(archetype, {.yaw = 1.0});
      StepOutput output;
      for (int tick = 0; tick < 3; ++tick) step(archetype, state, {.look = 10}, {}, 1.0 / 30, output);
      ASSERT_TRUE(is_valid(state.body())) << "instruction " << op;
      for (const RuleValue& value : state.variables()) {
        ASSERT_TRUE(std::abs(value.x) <= 1e30 && std::abs(value.y) <= 1e30) << "instruction " << op;
      }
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

TEST(Rules, AChangeThatTheLinkCausedIsNoEdge) {
  Entity entity(hero(), {{{"when", "pressed(a) || released(a) || pressed(a, 1)"}, {"Count", "Count + 1"}}});
  entity.tick({.buttons = 1, .silent = 1});
  entity.tick({.silent = 1});
  EXPECT_EQ(entity.parameter(kCount), 0);
}

TEST(Rules, EverySideOfAConditionCounts) {
  Entity entity(hero(),
                {{{"x", "0"}},
                 {{"when", "held(a) && (held(b) || min(1, 2) > 1) && (held(c) && true)"}, {"x", "1"}},
                 {{"when", "held(a) && held(b) || held(c)"}, {"x", "x + 2"}}},
                {{"x", "0"}});
  const int expected[] = {0, 0, 0, 2, 2, 2, 2, 3};
  for (std::uint32_t buttons = 0; buttons < 8; ++buttons) {
    entity.tick({.buttons = buttons});
    EXPECT_EQ(entity.variable(0), expected[buttons]) << buttons;
  }
}

TEST(Rules, ReadPitchAndAxes) {
  EXPECT_EQ(evaluate("pitch + axis(lean) + 10 * axis(zoom)", {.pitch = -30, .axes = {0.25f, 1}}), -19.75);
}

TEST(Rules, VectorsAreSeenAlongTheLook) {
  const Input looking_left{.move = {1, 0}, .look = 90};
  EXPECT_NEAR(evaluate("heading(move)", looking_left), 0, 1e-9);
  EXPECT_NEAR(evaluate("heading(vec(-1, 1))", looking_left), 135, 1e-9);
  EXPECT_NEAR(evaluate("heading(vec(0, 0))", looking_left), 0, 1e-9);
  EXPECT_NEAR(evaluate("angle(direction(120))", looking_left), -30, 1e-9);
  EXPECT_EQ(evaluate("forward.x", looking_left), 1);
  EXPECT_EQ(evaluate("local(forward).y", looking_left), 1);
}

TEST(Rules, ReadTheTarget) {
  Entity entity(
      hero(),
      {{{"has", "has_target"}, {"seen", "target"}, {"own", "local(target)"}, {"up", "target_height"}}},
      {{"has", "false"}, {"seen", "vec(0, 0)"}, {"own", "vec(0, 0)"}, {"up", "0"}});
  entity.tick();
  EXPECT_EQ(entity.variable(0), 0);
  entity.state.teleport({{1, 0, 1}});
  entity.target = {4, 2, 5};
  entity.tick({.look = 90});
  EXPECT_EQ(entity.variable(0), 1);
  EXPECT_LT(glm::distance(entity.state.variables()[1], {4, 3}), 1e-9);
  EXPECT_LT(glm::distance(entity.state.variables()[2], {-3, 4}), 1e-9);
  EXPECT_EQ(entity.variable(3), 2);
}

TEST(Rules, APlaceStaysInTheWorld) {
  Entity entity(
      hero(),
      {{{"when", "pressed(mark)"}, {"p", "offset(place(vec(0, 2), 1), 0.5, 0.25, 3)"}, {"q", "here"}}},
      {{"p", "place()"}, {"q", "place()"}});
  entity.state.teleport({{10, 0, 20}, to_radians(45)});
  entity.tick({.look = 90, .buttons = 1});
  entity.state.teleport({});
  entity.tick();
  // Along +X, the right is +Z.
  const RuleValue expected[] = {{15, 20.5}, {1.25, 90}, {10, 20}, {0, 45}};
  for (std::size_t i = 0; i < 4; ++i)
    EXPECT_LT(glm::distance(entity.state.variables()[i], expected[i]), 1e-9) << i;
}

TEST(Rules, AnEventShowsForOneTick) {
  Entity entity(hero(),
                {{{"when", "event(Step)"},
                  {"Count", "Count + 1"},
                  {"t", "layer_time()"},
                  {"p", "layer_phase(Upper Body)"}}},
                {{"t", "0"}, {"p", "0"}});
  entity.rate = 5;
  entity.run(4.0);
  EXPECT_EQ(entity.parameter(kCount), 2);
  EXPECT_NEAR(entity.variable(0), 2.6 / 2, 1e-9);
  EXPECT_NEAR(entity.variable(1), 0.6, 1e-9);
}

TEST(Rules, AllocateNothing) {
  Entity entity(hero(),
                {{{"Speed", "smooth_damp(Speed, blend_speed + headroom + obstacle_height(1), 0.1)"}},
                 {{"when", "timer(!event(Step)) > 0.2"}, {"cross_fade", "Lunge"}, {"restart", "true"}},
                 {{"match", "here"}, {"during", "Lunge"}}});
  entity.run(2.0);
  const auto before = allocation_count();
  entity.run(2.0);
  EXPECT_EQ(allocation_count(), before);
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

TEST(Rules, TheManualsExamplePlays) {
  Entity entity(hero(),
                {{{"Speed", "damp(Speed, length(move) * (held(run) ? 4.2 : 1.6), 0.15)"}},
                 {{"when", "length(move) > 0.1 && !tag(Rooted)"}, {"face", "move"}, {"rate", "720"}},
                 {{"when", "pressed(jump, 0.15) && grounded"}, {"Jump", "true"}, {"velocity.y", "5"}}});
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
