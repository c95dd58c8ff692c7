// What the compiler refuses, and how it says so. tests/shared/motion runs what it accepts.

#include <gmock/gmock.h>

#include "shared/asset/op.h"
#include "shared/asset/validate.h"
#include "tests/shared/asset/full_character.h"
#include "tests/support/error_text.h"
#include "tests/support/rule_text.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CompileRules : public testing::Test {
 protected:
  std::string verdict(const std::vector<RuleText>& rules, const RuleText& variables = {}) {
    return error_text([&] {
      character.controls = compile_controls(controls_source(rules, variables), character);
      validate(character);
    });
  }

  std::string rule(const RuleText& text) { return verdict({text}); }
  std::string speed(const std::string& expression) { return rule({{"Speed", expression}}); }
  std::string left(const std::string& expression) { return rule({{"Left", expression}}); }
  std::string variable(const std::string& name, const std::string& value) {
    return verdict({}, {{name, value}});
  }

  Character character = full_character();
};

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

TEST_F(CompileRules, NumbersButtonsByFirstUse) {
  EXPECT_EQ(left("held(run) && pressed( left mouse ) || released(run) || held('a, b')"), "no error");
  EXPECT_THAT(character.controls.buttons, ElementsAre("run", "left mouse", "a, b"));
}

TEST_F(CompileRules, DeclaredButtonsAndAxesCatchASlip) {
  const auto declared = [&](const std::string& expression, const RuleText& buttons) {
    ControlsSource source = controls_source({{{"Left", expression}}});
    source.buttons = controls_source({}, buttons).variables;
    source.axes = {{.key = "lean"}};
    return error_text([&] { character.controls = compile_controls(source, character); });
  };
  const RuleText buttons{{"jump", ""}, {"run", ""}};
  EXPECT_EQ(declared("held(run)", buttons), "no error");
  EXPECT_THAT(character.controls.buttons, ElementsAre("jump", "run"));
  EXPECT_EQ(declared("held(jmup)", buttons), "hero.yaml:1:106: unknown button 'jmup'; did you mean 'jump'?");
  EXPECT_THAT(declared("axis(laen) > 0", buttons), HasSubstr("unknown axis 'laen'; did you mean 'lean'?"));
  EXPECT_THAT(declared("true", {{"run", ""}, {"run", ""}}), HasSubstr("'run' is given twice"));
}

TEST_F(CompileRules, CommandsCheckTheirOptions) {
  EXPECT_EQ(rule({{"cross_fade", "Fal"}}), "hero.yaml:1:101: unknown state 'Fal'; did you mean 'Fall'?");
  EXPECT_THAT(rule({{"cross_fade", "Fall"}, {"duraton", "1"}}), HasSubstr("did you mean 'duration'?"));
  EXPECT_THAT(rule({{"duration", "1"}}), HasSubstr("'duration' needs 'cross_fade'"));
  EXPECT_THAT(rule({{"match", "here"}}), HasSubstr("'match' needs 'during'"));
  EXPECT_THAT(rule({{"match", "move"}, {"during", "Fall"}}), HasSubstr("'match' takes a place"));
  EXPECT_THAT(rule({{"match", "here"}, {"during", "Fall"}, {"joint", "Paw"}}),
              HasSubstr("unknown joint 'Paw'"));
  EXPECT_THAT(rule({{"velocity", "move"}}), HasSubstr("'ground_velocity'?"));
}

TEST_F(CompileRules, WhatRunsOverTimeIsChecked) {
  EXPECT_THAT(left("pressed(jump, Speed)"), HasSubstr("1:115: a press is buffered for a plain number"));
  EXPECT_THAT(speed("pressed(jump, 1) ? 1 : 0"), HasSubstr("test it in the rule's 'when'"));
  EXPECT_THAT(speed("timer(Speed)"), HasSubstr("1:107: 'timer' takes a bool"));
  EXPECT_THAT(left("event(Nothing)"), HasSubstr("1:107: unknown event 'Nothing'"));
  EXPECT_THAT(speed(repeated("timer(true) + ", 4097) + "1"), HasSubstr("limit of 4096 variables"));
  EXPECT_THAT(rule({{"Speed", "timer(true)"}, {"", "1"}}), HasSubstr("unknown key"));
}

TEST_F(CompileRules, ValidationRefusesWhatWouldNotBeSafeToRun) {
  const auto refusal = [&](const Controls& controls) {
    character.controls = controls;
    return error_text([&] { validate(character); });
  };
  Rule match{std::vector<Instruction>(9)};
  match.code.push_back({Op::kMatch, 999});
  EXPECT_THAT(refusal({.rules = {match}}), HasSubstr("joint 999 is out of range"));
  EXPECT_THAT(refusal({.rules = {{{{Op::kAxis}, {Op::kRequire}}}}}), HasSubstr("axis 0 is out of range"));
  EXPECT_THAT(refusal({.rules = {{{{Op::kMove}, {Op::kRunTimer}}}}}),
              HasSubstr("variable 0 is out of range"));
  EXPECT_THAT(refusal({.state_sets = {{}}}), HasSubstr("a state set is empty"));
  EXPECT_THAT(refusal({.variables = {{"p", RuleType::kPlace}}}), HasSubstr("needs the variable after it"));
}

TEST_F(CompileRules, SyntaxErrorsHaveTheirColumn) {
  EXPECT_EQ(speed("1 + * 2"), "hero.yaml:1:105: expected a value, but found '*'");
  EXPECT_EQ(speed("1 2"), "hero.yaml:1:103: expected an operator or the end, but found '2'");
  EXPECT_EQ(speed("Left ? 1"), "hero.yaml:1:109: expected ':', but the expression ends");
  EXPECT_EQ(speed("move.z"), "hero.yaml:1:105: expected '.x' or '.y'");
  EXPECT_EQ(left("state('Move)"), "hero.yaml:1:107: this quote is never closed");
  EXPECT_EQ(left("held()"), "hero.yaml:1:106: expected a name, but found ')'");
  EXPECT_THAT(speed("1e31"), HasSubstr("1:101: this number is out of range"));
  EXPECT_THAT(speed("1e999"), HasSubstr("out of range"));
  EXPECT_THAT(speed(" "), HasSubstr("1:1: 'Speed' has no value"));
}

TEST_F(CompileRules, CommonSlipsGetTheirMend) {
  EXPECT_THAT(left("Speed = 1"), HasSubstr("did you mean '=='?"));
  EXPECT_THAT(left("Left and Jump"), HasSubstr("did you mean '&&'?"));
  EXPECT_THAT(left("Left | Jump"), HasSubstr("did you mean '||'?"));
  EXPECT_THAT(left("not Left"), HasSubstr("did you mean '!'?"));
  EXPECT_THAT(speed("damp(Speed"), HasSubstr("inside { }, put an expression with a comma in quotes"));
  EXPECT_THAT(left("state(Jump (long))"), HasSubstr("in quotes"));
  EXPECT_THAT(left("state == Fall"), HasSubstr("'state' is a function; write state(...)"));
  EXPECT_THAT(rule({{"if", "Left"}, {"Speed", "1"}}), HasSubstr("did you mean 'when'?"));
  EXPECT_THAT(rule({{"when", "Left"}, {"else", "1"}}), HasSubstr("write a second rule"));
}

TEST_F(CompileRules, UnknownNamesGetASuggestion) {
  EXPECT_EQ(speed("2 * Sped"), "hero.yaml:1:105: unknown name 'Sped'; did you mean 'Speed'?");
  EXPECT_EQ(speed("lenght(move)"), "hero.yaml:1:101: unknown function 'lenght'; did you mean 'length'?");
  EXPECT_EQ(left("tag(Fre)"), "hero.yaml:1:105: unknown tag 'Fre'; did you mean 'Free'?");
  EXPECT_THAT(left("state(Fal)"), HasSubstr("did you mean 'Fall'?"));
  EXPECT_THAT(left("state(Base.Air.Fal)"), HasSubstr("did you mean 'Base.Air.Fall'?"));
  EXPECT_THAT(speed("curve(smile)"), HasSubstr("did you mean 'Smile'?"));
  EXPECT_THAT(rule({{"wehn", "true"}}), HasSubstr("did you mean 'when'?"));
  EXPECT_THAT(rule({{"weight(Arms)", "1"}}), HasSubstr("1:8: unknown layer 'Arms'; did you mean 'Arm'?"));
}

TEST_F(CompileRules, TypeErrorsSayWhatIsTaken) {
  EXPECT_EQ(speed("1 + move"),
            "hero.yaml:1:103: '+' takes a number and a number, or a vector and a vector; "
            "it was given a number and a vector");
  EXPECT_EQ(speed("min(1)"), "hero.yaml:1:101: 'min' takes a number and a number; it was given a number");
  EXPECT_EQ(speed("held(run)"), "hero.yaml:1:101: 'Speed' takes a number, and this is a bool");
  for (const char* wrong : {"(move * move).x", "Speed.x", "-true", "!1", "1 ? 2 : 3", "true ? 1 : false",
                            "1 < 2 < 3", "dt(1)", "abs()"}) {
    EXPECT_THAT(speed(wrong), HasSubstr("it was given")) << wrong;
  }
  EXPECT_THAT(rule({{"when", "1"}, {"Speed", "1"}}), HasSubstr("'when' takes a bool"));
  EXPECT_THAT(rule({{"face", "true"}}), HasSubstr("'face' takes a vector or a yaw"));
  EXPECT_THAT(rule({{"face", "move"}, {"rate", "move"}}), HasSubstr("'rate' takes a number"));
}

TEST_F(CompileRules, RulesThatCouldDoNothingAreRefused) {
  EXPECT_THAT(rule({{"when", "true"}}), HasSubstr("does nothing"));
  EXPECT_THAT(rule({{"rate", "90"}}), HasSubstr("'rate' needs 'face'"));
  EXPECT_THAT(rule({{"Speed", "1"}, {"Speed", "2"}}), HasSubstr("'Speed' is given twice"));
  EXPECT_THAT(rule({{"Reach", "1"}}), HasSubstr("a clip curve drives 'Reach'"));
  EXPECT_THAT(rule({{"weight(Base)", "0"}}), HasSubstr("the first layer always weighs 1"));
  EXPECT_THAT(rule({{"gravity", "-9.81"}}), HasSubstr("a multiple of the level's gravity, and cannot be"));
  EXPECT_THAT(rule({{"capsule_height", "-1"}}), HasSubstr("cannot be negative"));
  EXPECT_THAT(rule({{"face", "move"}, {"rate", "-90"}}), HasSubstr("cannot be negative"));
  EXPECT_THAT(rule({{"cross_fade", "Fall"}, {"duration", "-1"}}), HasSubstr("cannot be negative"));
  EXPECT_THAT(rule({{"match", "here"}, {"during", "Fall"}, {"start", "12"}}), HasSubstr("ends before it"));
  EXPECT_EQ(rule({{"gravity", "-15 / -9.81"}}), "no error");
}

TEST_F(CompileRules, AwkwardParameterNamesCanBeWritten) {
  std::vector<Parameter>& parameters = character.controller.parameters;
  parameters.insert(parameters.end(),
                    {{"Move Speed"}, {"grounded", ParameterType::kBool}, {"rate"}, {"turn"}, {"Größe"}});
  EXPECT_EQ(rule({{"Move Speed", "parameter(Move Speed) + Größe"}, {"parameter(rate)", "rate + 1"}}),
            "no error");
  EXPECT_THAT(speed("Move Speed"), HasSubstr("did you mean parameter(Move Speed)?"));
  EXPECT_THAT(rule({{"grounded", "grounded"}}), HasSubstr("write parameter(grounded) or grounded()"));
  EXPECT_EQ(rule({{"grounded", "grounded()"}}), "no error");
  EXPECT_THAT(rule({{"turn", "1"}}), HasSubstr("write parameter(turn) or turn()"));
  EXPECT_EQ(rule({{"turn()", "turn"}, {"parameter(turn)", "1"}, {"rate", "2"}}), "no error");
}

TEST_F(CompileRules, AClockNeedsOneState) {
  character.controller.layers[0].states[1].name = "Move";
  EXPECT_EQ(left("state(Move)"), "no error");
  EXPECT_THAT(speed("time(Move)"), HasSubstr("such as 'Base.Move' or 'Base.Air.Move'"));
  EXPECT_EQ(speed("time(Air.Move) + time(Base.Move)"), "no error");
}

TEST_F(CompileRules, VariablesTakeTheirTypeFromALiteral) {
  EXPECT_EQ(verdict({{{"a", "a + c.x"}, {"b", "!b"}}}, {{"a", "-1.5"}, {"b", "true"}, {"c", "vec(1, -2)"}}),
            "no error");
  EXPECT_THAT(character.controls.variables,
              ElementsAre(Variable{"a", RuleType::kNumber, {-1.5, 0}}, Variable{"b", RuleType::kBool, {1, 0}},
                          Variable{"c", RuleType::kVector, {1, -2}}));
  EXPECT_THAT(variable("a", "Speed"), HasSubstr("100:101: expected a first value"));
  EXPECT_THAT(variable("a", "1 + 1"), HasSubstr("plain number"));
  EXPECT_THAT(variable("Speed", "0"), HasSubstr("a parameter has that name"));
  EXPECT_THAT(variable("look", "0"), HasSubstr("built in"));
  EXPECT_THAT(variable("air time", "0"), HasSubstr("use letters"));
}

TEST_F(CompileRules, LimitsAreErrorsAndNotCrashes) {
  EXPECT_EQ(speed(repeated("(", 40) + "1" + repeated(")", 40)), "no error");
  for (const char* opening : {"(", "-", "abs(", "true ? "}) {
    EXPECT_THAT(speed(repeated(opening, 100000)), HasSubstr("nested more than")) << opening;
  }
  EXPECT_THAT(speed(repeated("lerp(1, 2, ", 40)), HasSubstr("more than 64 values at once"));
  EXPECT_THAT(speed(repeated("1 + ", 20000) + "1"), HasSubstr("limit of 32768 instructions"));
  std::string buttons = "true";
  for (int i = 0; i <= 32; ++i) buttons += " && held(b" + std::to_string(i) + ")";
  EXPECT_THAT(left(buttons), HasSubstr("'b32' passes the limit of 32 button names"));
}

}  // namespace
}  // namespace footfall
