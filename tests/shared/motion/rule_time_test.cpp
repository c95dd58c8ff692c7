// Whatever rules do over time, they do alike at every tick rate.

#include <gtest/gtest.h>

#include "tests/shared/motion/entity.h"
#include "tests/shared/motion/hero.h"

namespace footfall {
namespace {

constexpr int kRates[] = {5, 20, 30, 60, 240};

/// Expects `x`, which starts as `first` and is set to `expression` on every tick, to be `expected` after
/// `seconds`.
void expect_path(const std::string& first, const std::string& expression, double seconds,
                 RuleValue expected) {
  for (const int rate : kRates) {
    Entity entity(hero(), {{{"x", expression}}}, {{"x", first}});
    entity.rate = rate;
    entity.run(seconds);
    EXPECT_LT(glm::distance(entity.state.variables()[0], expected), 1e-9) << expression << " at " << rate;
  }
}

TEST(RuleTime, DampFollowsOneExponentialAtEveryRate) {
  for (const int rate : {5, 30, 240}) {
    Entity entity(hero(), {{{"x", "damp(x, 1, 0.2)"}, {"y", "move_towards(y, 9, 2)"}}},
                  {{"x", "0"}, {"y", "0"}});
    entity.rate = rate;
    entity.run(0.4);
    EXPECT_NEAR(entity.variable(0), 1.001 * (1.0 - std::exp(-2.0)), 1e-12) << rate;  // It aims 0.1% past.
    EXPECT_NEAR(entity.variable(1), 0.8, 1e-12) << rate;
  }
}

TEST(RuleTime, DampArrivesExactly) {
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

TEST(RuleTime, DecayHalves) {
  expect_path("8", "decay(x, 0.2)", 0.4, {8.001 / 4 - 0.001, 0});  // It aims 0.001 past.
  expect_path("vec(3, 4)", "decay(x, 0.2)", 3.0, {0, 0});
}

TEST(RuleTime, SmoothDampIsACriticallyDampedSpring) {
  // From rest, the gap is (1 + wt) exp(-wt), where w is 2 / 0.2.
  const double left = 5.0 * std::exp(-4.0);
  expect_path("0", "smooth_damp(x, 2, 0.2)", 0.4, {2 - 2 * left, 0});
  expect_path("vec(1, 0)", "smooth_damp(x, vec(0, 1), 0.2)", 0.4, {left, 1 - left});
  expect_path("170", "smooth_damp_angle(x, -150, 0.2)", 0.4, {-150 - 40 * left, 0});
}

TEST(RuleTime, SmoothDampComesToRest) {
  Entity entity(hero(), {{{"Speed", "smooth_damp(Speed, 4.2, 1)"}}});
  entity.rate = 240;
  entity.run(7.0);
  EXPECT_EQ(entity.parameter(kSpeed), 4.2f);
  EXPECT_EQ(entity.state.variables()[0], RuleValue(0.0));  // Its velocity.
}

TEST(RuleTime, AccelerateBrakesWhileTheValueShrinks) {
  expect_path("0", "accelerate(x, 9, 2, 10)", 0.4, {0.8, 0});
  expect_path("9", "accelerate(x, 1, 2, 10)", 0.4, {5, 0});
  expect_path("9", "accelerate(x, 1, 2, 10)", 1.0, {1, 0});
  expect_path("2.5", "accelerate(x, -9, 2, 10)", 0.4, {-0.3, 0});  // It stops after 0.25 s.
  expect_path("vec(2.5, 1)", "accelerate(x, vec(-9, 1), 2, 10)", 0.4, {-0.3, 1});
  expect_path("1", "accelerate(x, -9, 2, 0)", 0.4, {1, 0});
}

TEST(RuleTime, ATimerRunsWhetherOrNotItsRuleActs) {
  for (const int rate : kRates) {
    Entity entity(hero(), {{{"when", "held(read)"}, {"x", "timer(held(run))"}}}, {{"x", "0"}});
    entity.rate = rate;
    entity.run(0.6, {.buttons = 2});
    entity.tick({.buttons = 3});
    EXPECT_EQ(entity.variable(0), 0.6) << rate;
    entity.tick();
    entity.tick({.buttons = 3});
    EXPECT_EQ(entity.variable(0), 0.0) << rate;
  }
}

/// How often `rules` count, when a press comes `seconds` before they are ready for it.
double presses_counted(const std::vector<RuleText>& rules, int rate, double seconds) {
  Entity entity(hero(), rules, {{"acts", "false"}});
  entity.rate = rate;
  entity.run(seconds, {.buttons = 1});
  entity.run(1.0, {.buttons = 1, .pitch = 1});
  return entity.parameter(kCount);
}

TEST(RuleTime, ABufferedPressActsOnceOrIsForgotten) {
  const RuleText in_condition{{"when", "pitch > 0 && pressed(jump, 0.4)"}, {"Count", "Count + 1"}};
  const std::vector<RuleText> in_value{{{"acts", "pressed(jump, 0.4) && pitch > 0"}},
                                       {{"when", "acts"}, {"Count", "Count + 1"}}};
  for (const int rate : kRates) {
    for (const std::vector<RuleText>& rules : {{in_condition}, {in_condition, in_condition}, in_value}) {
      EXPECT_EQ(presses_counted(rules, rate, 0.0), 1) << rate;
      EXPECT_EQ(presses_counted(rules, rate, 0.4), 1) << rate;
      EXPECT_EQ(presses_counted(rules, rate, 0.4 + 1.0 / rate), 0) << rate;
    }
  }
}

TEST(RuleTime, ARuleThatActsForAnotherReasonLeavesAnOlderPress) {
  const std::vector<RuleText> rules{{{"when", "pitch > 0 && (pressed(jump, 0.1) || true)"}, {"Speed", "1"}},
                                    {{"when", "pitch > 0 && pressed(jump, 0.5)"}, {"Count", "Count + 1"}}};
  EXPECT_EQ(presses_counted(rules, 30, 0.3), 1);
}

}  // namespace
}  // namespace footfall
