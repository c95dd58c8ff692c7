#include "tools/simulate/simulate.h"

#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "shared/asset/op.h"
#include "shared/asset/validate.h"
#include "tests/support/character_builder.h"
#include "tests/support/error_text.h"

namespace footfall {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

/// Move blends Walk (1 m/s, at Speed 0) with Run (3 m/s, at Speed 1). Jump fades for 0.4 s into Air.Leap.
/// Every clip lasts 1 s. The character faces the look.
Character hero() {
  CharacterBuilder build;
  const Index speed = build.parameter("Speed");
  const Index jump = build.trigger("Jump");
  const Index ammo = build.parameter("Ammo", ParameterType::kInt);
  const Index shoulder = build.joint("Shoulder", 0, {0, 1, 0});
  const Index elbow = build.joint("Elbow", shoulder, {0, -0.3f, 0.4f});
  build.character.ik_chains = {
      {.name = "Arm", .upper = shoulder, .middle = elbow, .position_weight = {0}, .rotation_weight = {0}}};
  build.character.ik_chains[0].tip = build.joint("Hand", elbow, {0, 0.3f, 0.4f});

  const Index walk = build.clip("Walk");
  const Index run = build.clip("Run");
  build.animate_root(walk, {0, 0, 1});
  build.animate_root(run, {0, 0, 3});
  build.animate_curve(walk, build.curve("Smile"), 0, 1);
  build.character.clips[walk].events = {{"Footstep", 0.15, 0.7f, 3, "left", "Dust"}};
  build.state("Move", build.tree(MotionKind::kLinear,
                                 {{build.motion(walk), {0, 0}}, {build.motion(run), {1, 0}}}, speed));
  const Index leap = build.clip_state("Leap", 1.0, 0, build.machine("Air"));
  build.state_at(leap).tag = "Busy";
  build.state_at(leap).behaviours = {"PlaySound"};
  build.transition(0, leap, when(jump), 0.4);
  build.clip_state("Wave", 1.0, build.layer("Arms", 0.0f));
  build.layer("Empty");
  build.character.controller.overrides = {{"Hurry", {run, run, 2, 3}}};

  build.character.controls = {
      .buttons = {"run"},
      .variables = {{"running", RuleType::kBool},
                    {"extra", RuleType::kVector},
                    {"aim", RuleType::kPlace},
                    {}},
      .rules = {{{{Op::kLook}, {Op::kConstant, 0, 1e9}, {Op::kConstant, 0, 1}, {Op::kFaceYaw}}},
                {{{Op::kHeld}, {Op::kSetVariable}}},
                {{{Op::kPitch}, {Op::kAxis}, {Op::kVector}, {Op::kSetVariable, 1}}},
                {{{Op::kTarget},
                  {Op::kTargetHeight},
                  {Op::kPlace},
                  {Op::kSetVariable, 3},
                  {Op::kSetVariable, 2}}}},
      .axes = {"lean"}};
  build.character.attachments = {{.name = "Sword", .parameter = ammo, .sockets = {shoulder, elbow}}};
  validate(build.character);
  return build.character;
}

class Simulate : public testing::Test {
 protected:
  /// At 10 Hz.
  std::string text(std::int64_t ticks, const std::string& script) {
    std::ostringstream out;
    simulate(
        std::make_shared<const Character>(hero()),
        {ticks, 10.0, script, "s.jsonl", true, [&](std::string_view line) { warnings.emplace_back(line); }},
        out);
    return out.str();
  }

  /// The line of the last tick.
  json after(std::int64_t ticks, const std::string& script = "") {
    std::istringstream lines(text(ticks, script));
    json last;
    for (std::string line; std::getline(lines, line);) last = json::parse(line);
    EXPECT_EQ(last["tick"], ticks);
    return last;
  }

  std::string error(const std::string& script) {
    return error_text([&] { return text(1, script); });
  }

  std::vector<std::string> warnings;
};

MATCHER_P(IsAbout, expected, "") {
  return std::abs(arg.template get<double>() - expected) < 1e-5;
}

MATCHER_P3(IsAt, x, y, z, "") {
  return glm::distance(glm::dvec3(double{arg[0]}, double{arg[1]}, double{arg[2]}), glm::dvec3(x, y, z)) <
         1e-3;
}

TEST_F(Simulate, ALineAppliesBeforeItsStepAndIsKept) {
  json line = after(2, R"({"tick": 1, "set": {"Speed": 0.2, "Ammo": 7}})");
  EXPECT_THAT(line["position"], IsAt(0, 0, 0.28));
  EXPECT_EQ(line["parameters"].dump(), R"({"Ammo":7,"Jump":false,"Speed":0.2})");
  json& base = line["layers"][0];
  EXPECT_EQ(base["state"], "Move");
  EXPECT_EQ(base["next"], nullptr);
  EXPECT_THAT(base["time"], IsAbout(0.2));
  EXPECT_THAT(base["clips"]["Walk"], IsAbout(0.8));
  EXPECT_THAT(base["clips"]["Run"], IsAbout(0.2));
  EXPECT_THAT(line["curves"]["Smile"], IsAbout(0.16));
  EXPECT_EQ(line["events"], json::parse(R"([{"name": "Footstep", "layer": 0, "clip": "Walk", "weight": 0.8,
      "float": 0.7, "int": 3, "string": "left", "object": "Dust"}])"));
  EXPECT_EQ(line["layers"][1]["clips"], json({{"Wave", 1.0}}));  // It plays, though it has no weight.
  EXPECT_EQ(line["layers"][2]["state"], nullptr);
}

TEST(Trace, AMirroredTwinGoesByItsAuthoredName) {
  CharacterBuilder build;
  const Index walk = build.clip("Walk");
  const Index twin = build.clip("Walk (mirrored)");
  build.character.clips[walk].mirrored = twin;
  build.character.clips[twin].mirrored = walk;
  build.state_at(build.state("Move", build.motion(walk))).mirror = true;
  std::ostringstream out;
  simulate(std::make_shared<const Character>(build.character), {1, 10.0}, out);
  EXPECT_EQ(json::parse(out.str())["layers"][0]["clips"], json({{"Walk", 1.0}}));
}

TEST_F(Simulate, InputIsHeldUntilTheNextOne) {
  const std::string script = R"({"tick": 1, "input": {"look": 450, "buttons": ["run"]}}
                                {"tick": 4, "input": {"look": -180}})";
  json line = after(3, script);
  EXPECT_THAT(line["yaw"], IsAbout(90));
  EXPECT_THAT(line["joints"]["Hand"], IsAt(0.3 + 0.8, 1, 0));
  EXPECT_EQ(line["variables"]["running"], true);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("s.jsonl: the run ended before tick 4")));
  line = after(4, script);
  EXPECT_EQ(line["yaw"], 180.0);
  EXPECT_EQ(line["variables"]["running"], false);
}

TEST_F(Simulate, ShowsTransitionsAndTheirNotifications) {
  const std::string script = R"({"tick": 3, "set": {"Jump": true}})";
  json line = after(3, script);
  EXPECT_EQ(line["notifications"],
            json::parse(R"([{"kind": "enter", "layer": 0, "state": "Leap", "behaviours": ["PlaySound"]}])"));
  EXPECT_EQ(line["events"], json::array());
  json base = after(4, script)["layers"][0];
  EXPECT_EQ(base["next"], "Leap");
  EXPECT_EQ(base["next_tag"], "Busy");
  EXPECT_THAT(base["progress"], IsAbout(0.25));
  EXPECT_THAT(base["clips"]["Leap"], IsAbout(0.25));
  EXPECT_EQ(after(8, script)["layers"][0]["path"], "Base Layer.Air.Leap");
}

TEST_F(Simulate, PlaysAndCrossFades) {
  EXPECT_EQ(after(1, R"({"tick": 1, "play": "Air.Leap"})")["layers"][0]["state"], "Leap");
  EXPECT_THAT(after(1, R"({"tick": 1, "play": {"state": "Wave", "time": 0.5}})")["layers"][1]["time"],
              IsAbout(0.5));
  json base = after(
      1, R"({"tick": 1, "cross_fade": {"state": "Leap", "duration": 0.5, "offset": 0.3, "unit": "seconds"}})")
      ["layers"][0];
  EXPECT_THAT(base["progress"], IsAbout(0.2));
  EXPECT_THAT(base["next_time"], IsAbout(0.3));
}

TEST_F(Simulate, DampsUntilTheNextSet) {
  const std::string script = R"({"tick": 1, "damp": {"Speed": {"target": 1, "seconds": 0.1}}}
                                {"tick": 3, "set": {"Speed": 0.5}})";
  EXPECT_THAT(after(2, script)["parameters"]["Speed"], IsAbout(0.75));
  EXPECT_THAT(after(5, script)["parameters"]["Speed"], IsAbout(0.5));
}

TEST_F(Simulate, ChangesTheEntitysSettings) {
  EXPECT_THAT(after(2, R"({"tick": 1, "speed": 2, "override": "Hurry"})")["position"], IsAt(0, 0, 1.2));
  EXPECT_THAT(after(1, R"({"tick": 1, "scale": 2})")["joints"]["Hand"], IsAt(0, 2, 0.2 + 1.6));
  EXPECT_EQ(after(1, R"({"tick": 1, "weights": {"Arms": 0.3}})")["layers"][1]["weight"], 0.3);
  json line = after(1, R"({"tick": 1, "root_motion": "report", "teleport": {"position": [1, 5, 2]}})");
  EXPECT_THAT(line["position"], IsAt(1, 5 - 0.5 * 9.81 * 0.01, 2));
  EXPECT_THAT(line["root_delta"]["translation"], IsAt(0, 0, 0.1));
  EXPECT_EQ(line["grounded"], false);
  const std::string by_hash = R"({"tick": 1, "set": {")" + std::to_string(name_hash("Ammo")) + R"(": 2}})";
  EXPECT_EQ(after(1, by_hash)["parameters"]["Ammo"], 2);
}

TEST_F(Simulate, MatchesATarget) {
  const std::string match = R"({"tick": 1, "match_target": {"position": [2, 0, 3], "end": 0.5}})";
  EXPECT_EQ(after(2, match)["matching"], true);
  EXPECT_THAT(after(5, match + "\n" + match)["position"], IsAt(2, 0, 3));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("s.jsonl:2: match_target: dropped")));
}

TEST_F(Simulate, AWorldGoalHoldsTheHandWhileTheBodyMoves) {
  const std::string script = R"({"tick": 1, "goals": {"Arm": {"position": [0.2, 1.1, 0.9]}}}
                                {"tick": 4, "goals": {"Arm": null}})";
  json line = after(3, script);
  EXPECT_THAT(line["joints"]["Hand"], IsAt(0.2, 1.1, 0.9));
  EXPECT_THAT(line["goals"]["Arm"]["position"], IsAt(0.2, 1.1, 0.6));
  EXPECT_EQ(after(4, script)["goals"], json::object());
}

TEST_F(Simulate, ReadsScriptsAsEditorsSaveThem) {
  const std::string first = R"({"tick": 1, "set": {"Speed": 1}})";
  const std::string second = R"({"tick": 3, "set": {"Speed": 0}})";
  const std::string expected = text(4, first + "\n" + second + "\n");
  EXPECT_EQ(text(4, "\xef\xbb\xbf" + first + "\r\n \t\r\n\r\n" + second), expected);
  EXPECT_EQ(text(4, second + "\r" + first), expected);
  EXPECT_EQ(text(4, R"({"tick": 3.0, "set": {"Speed": 9}})" + ("\n" + second + "\n" + first)), expected);
}

TEST_F(Simulate, AHashStandsForAName) {
  const auto state_after = [&](const json& play) {
    return after(1, json{{"tick", 1}, {"play", play}}.dump())["layers"][0]["state"];
  };
  const NameHash path = name_hash("Base Layer.Air.Leap");
  EXPECT_EQ(state_after(path), "Leap");
  EXPECT_EQ(state_after(std::to_string(static_cast<std::uint32_t>(path))), "Leap");
  EXPECT_EQ(state_after({{"state", name_hash("Leap")}}), "Leap");
  EXPECT_THAT(error(R"({"tick": 1, "play": 7})"), HasSubstr("unknown state '7'"));
  const json line = after(1, json{{"tick", 1}, {"set", {{std::to_string(name_hash("Ammo")), 3}}}}.dump());
  EXPECT_EQ(line["parameters"]["Ammo"], 3);
  EXPECT_EQ(line["gravity_weight"], 1.0);
}

TEST_F(Simulate, InputHasPitchAxesAndATarget) {
  const json line =
      after(1, R"({"tick": 1, "input": {"pitch": 120, "axes": {"lean": -0.5}, "target": [3, 2, 3]}})");
  EXPECT_EQ(line["variables"].size(), 3);  // The compiler's own is left out.
  EXPECT_EQ(line["variables"]["extra"], json({90, -0.5}));
  EXPECT_THAT(line["variables"]["aim"]["position"], IsAt(3, 2, 3));
  EXPECT_THAT(line["variables"]["aim"]["yaw"], IsAbout(45));
  EXPECT_THAT(line["velocity"], IsAt(0, 0, 1));
}

TEST_F(Simulate, TheTraceNamesEachAttachmentsSocket) {
  const json line = after(1, R"({"tick": 1, "set": {"Ammo": 1}})");
  EXPECT_EQ(line["attachments"], json({{"Sword", "Elbow"}}));
  EXPECT_EQ(after(1, R"({"tick": 1, "set": {"Ammo": -1}})")["attachments"]["Sword"], nullptr);
}

TEST_F(Simulate, ALevelGivesTheSpawnPointAndWalls) {
  std::ostringstream out;
  const Level level({.boxes = {{{0, 1, 0}, {20, 2, 20}}, {{5, 3, 1.5}, {4, 2, 1}}}, .spawns = {{{5, 2, 0}}}});
  simulate(std::make_shared<const Character>(hero()), {.ticks = 60, .level = level}, out);
  const std::string trace = out.str();
  const json last = json::parse(trace.substr(trace.rfind("{\"tick\"")));
  EXPECT_NEAR(last["position"][0], 5, 0.02);
  EXPECT_NEAR(last["position"][1], 2, 0.02);
  EXPECT_NEAR(last["position"][2], 1 - Capsule().radius, 0.02);
}

TEST_F(Simulate, ScriptErrorsGiveThePlaceAndTheMend) {
  EXPECT_EQ(error("\r\n\n"
                  R"({"tick": 9, "set": {"Sped": 1}})"),
            "s.jsonl:3: set.Sped: unknown parameter 'Sped'; did you mean 'Speed'?");
  const std::pair<const char*, const char*> cases[] = {
      {R"({"tick": 1, "imput": {}})", "s.jsonl:1: unknown key 'imput'; did you mean 'input'?"},
      {R"({"set": {}})", "'tick' is missing"},
      {R"({"tick": 1.5})", "tick: expected a whole number, but found 1.5"},
      {R"({"tick": -1})", "-1 is too small"},
      {R"({"tick": 1, "tick": 2})", "\"tick\" is given twice"},
      {R"({"tick": 1,})", "s.jsonl:1:12: not valid JSON: unexpected '}'"},
      {R"({"tick": 1e999})", "s.jsonl:1: number overflow"},
      {R"([{"tick": 1}])", "expected an object"},
      {"[[[[[[[[[[[[[[[[", "nested too deeply"},
      {R"({"tick": 1, "set": {"Speed": "1"}})", "set.Speed: expected a number, but found \"1\""},
      {R"({"tick": 1, "set": {"Ammo": 0.5}})", "expected a whole number"},
      {R"({"tick": 1, "set": {"Jump": "yes"}})", "expected true or false"},
      {R"({"tick": 1, "input": {"move": [1]}})", "input.move: expected a list of 2 numbers"},
      {R"({"tick": 1, "input": {"buttons": ["Run"]}})", "did you mean 'run'?"},
      {R"({"tick": 1, "input": {"axes": {"leen": 1}}})",
       "input.axes.leen: unknown axis 'leen'; did you mean"},
      {R"({"tick": 1, "input": {"target": 7}})", "input.target: expected a list"},
      {R"({"tick": 1, "play": "Lep"})", "did you mean 'Leap'?"},
      {R"({"tick": 1, "damp": {"Ammo": {}}})", "only a float parameter"},
      {R"({"tick": 1, "weights": {"Arms": 2}})", "the most is 1"},
      {R"({"tick": 1, "scale": 0})", "above 0"}};
  for (const auto& [script, message] : cases) EXPECT_THAT(error(script), HasSubstr(message));
}

}  // namespace
}  // namespace footfall
