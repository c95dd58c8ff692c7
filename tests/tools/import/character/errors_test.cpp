#include <gmock/gmock.h>

#include "tests/support/error_text.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

struct Case {
  std::string text;
  std::string message;  ///< A part of it.
};

std::string error_of(const std::string& text) {
  return error_text([&] { return load_character_text(text, "hero.yaml"); });
}

void expect_errors(const std::string& before, const std::vector<Case>& cases, const std::string& after = "") {
  for (const Case& each : cases) {
    const std::string error = error_of(std::string(before).append(each.text).append(after));
    EXPECT_THAT(error, StartsWith("hero.yaml:")) << each.text;
    EXPECT_THAT(error, HasSubstr(each.message)) << each.text;
  }
}

/// Two lines.
const std::string kHead =
    "clips: {Idle: {length: 1}, Walk: {length: 1}}\n"
    "parameters: {Speed: float, Count: int, Armed: bool, Jump: trigger}\n";

TEST(CharacterErrors, GiveThePlaceASuggestionAndTheState) {
  EXPECT_EQ(
      error_of(kHead + "states:\n  Air:\n    states:\n      Fall: {transitions: [{to: Fall, when: \"Jump && "
                       "Sped > 1\"}]}"),
      "hero.yaml:6:54: unknown parameter 'Sped'; did you mean 'Speed'? (in layer 'Base', state 'Air.Fall')");
}

TEST(CharacterErrors, InYaml) {
  expect_errors("",
                {{"# nothing\n", "says nothing"},
                 {"- a\n- b", "expected a mapping"},
                 {"clips: {A: [1, 2", "not valid YAML"},
                 {"clips:\n\tA: a.fbx", "not tabs"},
                 {"model: \"models\\knight.fbx\"", "backslash"},
                 {"model: \"art\\new.fbx\"", "backslash"},
                 {"name: a\nname: b", "2:1: duplicate key 'name'; the first is on line 1"},
                 {"name: a\n---\nname: b", "second YAML document"},
                 {",", "stray text"},
                 {"name: !Armed", "put the value in quotes"},
                 {"name: ! Armed", "put the value in quotes"},
                 {"name: caf\xe9 noir", "not UTF-8"},
                 {"name: &self [*self]", "inside the value that it names"},
                 {"```yaml\nname: a\n```", "Markdown fence"},
                 {"name:\xc2\xa0x\nunit: 1", "no-break spaces"},
                 {"name: *missing", "not valid YAML"},
                 {"{[a]: b}", "a name as a key"},
                 {"name: " + std::string(5000, '[') + std::string(5000, ']'), "nested more than 128 deep"}});
}

TEST(CharacterErrors, BoundAliases) {
  std::string wide = "a0: &a0 [x, x, x, x]\n";
  std::string deep = wide;
  for (int i = 1; i < 200; ++i) {
    const std::string head = "a" + std::to_string(i) + ": &a" + std::to_string(i);
    const std::string alias = "*a" + std::to_string(i - 1);
    wide.append(head).append(" [").append(alias).append(", ").append(alias).append("]\n");
    deep.append(head).append(" [").append(alias).append("]\n");
  }
  expect_errors("", {{wide, "aliases written out"}, {deep, "nested more than"}});
}

TEST(CharacterErrors, AtTheTopLevel) {
  expect_errors("", {{"version: 2\nnew_key: 1", "1:10: this file has version 2"},
                     {"version: one", "expected a number"},
                     {"sates: {}", "1:1: unknown key 'sates'; did you mean 'states'?"},
                     {"parameters: {Speed: flaot}", "did you mean 'float'?"},
                     {"parameters: {N: {type: int, initial: 1.5}}", "a whole number"},
                     {"parameters: [Speed]", "expected a mapping"},
                     {"joints: {A: {parent: B}, B: }", "listed before"},
                     {"any_state: []", "needs 'states'"},
                     {"controls: [{A: min(1, 2)}]", "quote an expression"},
                     {"parameters: {A: float}\ncontrols:\n  - A: \"1 + nope\"", "3:13:"},
                     {"parameters: {A: float}\ncontrols:\n  - A: >\n      1 + nope", "4:11:"}});
}

TEST(CharacterErrors, InAClip) {
  expect_errors("model: mannequin\nclips:\n  C: ",
                {{"Wlak", "unknown take 'Wlak'; did you mean 'Walk'?"},
                 {"{}", "name one with 'take'"},
                 {"{take: Walk, lop: true}", "did you mean 'loop'? (in clip 'C')"},
                 {"{take: Walk, loop: 1}", "expected true or false for 'loop', but found '1'"},
                 {"{take: Walk, frames: [9, 2]}", "before the first"},
                 {"{take: Walk, frames: 1-9}", "[first, last]"},
                 {"{take: Walk, frames: [0, 1e9]}", "too much for one clip"},
                 {"{take: Walk, rate: 0}", "above 0"},
                 {"{take: Walk, rate: .nan}", "expected a number"},
                 {"{take: Walk, root: Hisp}", "did you mean 'Hips'?"},
                 {"{take: Walk, root: none, bake: [y]}", "name one with 'root'"},
                 {"{take: Walk, based_upon: feet}", "{y: feet}"},
                 {"{take: Walk, length: 1}", "no source"},
                 {"{length: 1,5}", "not a comma"},
                 {"{length:1}", "needs a space"},
                 {"{length: 1, events: [{name: A}]}", "needs a 'time'"},
                 {"{length: 1, events: [{name: A, time: 2}]}", "outside the clip"},
                 {"{length: 1, events: [{name: A, time: 0, phase: 0}]}", "keep one"},
                 {"{length: 1, curves: {A: [[1, 0], [0, 1]]}}", "not later"},
                 {"{length: 1, curves: {A: []}}", "at least one key"},
                 {"{length: 1, joints: {Hips: {position: [1, 2]}}}", "[x, y, z]"}});
}

TEST(CharacterErrors, InATransition) {
  expect_errors(kHead + "states: {Idle: {clip: Idle, transitions: [{",
                {{"to: Idel, when: Jump", "did you mean 'Idle'?"},
                 {"when: Jump", "'to' is missing"},
                 {"to: Idle", "never be taken"},
                 {"to: Idle, when: Speed", "is a float, so compare it"},
                 {"to: Idle, when: Speed == 1", "compare it with < or >"},
                 {"to: Idle, when: Count = 1", "unknown comparison '='"},
                 {"to: Idle, when: Count > 1.5", "whole number"},
                 {"to: Idle, when: Armed > 0", "is a bool"},
                 {"to: Idle, when: '!Jump'", "a trigger can only"},
                 {"to: Idle, when: Jump and Armed", "&&"},
                 {"to: Idle, when: Jump &&", "expected a parameter"},
                 {"to: Idle, when: Jump, duration: -1", "from 0"},
                 {"to: Idle, when: Jump, to_self: true", "only for 'any_state'"}},
                "}]}}");
}

TEST(CharacterErrors, InATree) {
  expect_errors(kHead + "states: {Move: {",
                {{"blend: Speed, children: {Idle: 1, Walk: 1}",
                  "coincident, both at (1, 0); move one of them (in layer 'Base', state 'Move')"},
                 {"blend: Speed, compute: speed, children: [Idle, Walk]", "play in place"},
                 {"blend: Speed, children: [Idle, {clip: Walk, at: 1}]", "no position"},
                 {"blend: Count, children: [Idle]", "is an int, but this needs a float"},
                 {"blend: Speed, children: []", "at least one child"},
                 {"blend: Speed", "'children' is missing"},
                 {"children: [Idle]", "'blend' is missing"},
                 {"blend: Speed, type: freeform_cartesian, children: [Idle]", "[x, y] parameters"},
                 {"type: direct, children: [Idle]", "needs a 'weight'"},
                 {"clip: Idle, blend: Speed", "already has a 'clip'"},
                 {"blend: Speed, children: [{clip: Idle, time_scale: 0}]", "other than 0"}},
                "}}");
}

TEST(CharacterErrors, InMachinesAndLayers) {
  std::string layers = "layers:\n";
  for (int i = 0; i < 256; ++i) layers += "  L" + std::to_string(i) + ":\n";
  expect_errors(kHead,
                {{"states: {A: {states: {X: }}, B: {states: {X: }}}\nany_state: [{to: X, when: Jump}]",
                  "write 'A.X' or 'B.X'"},
                 {"states: {A: {default: B, states: {X: }}, B: }", "must be inside"},
                 {"states: {A: {states: {}}}", "at least one state (in layer 'Base', machine 'A')"},
                 {"states: {A: {entry: [{to: X, duration: 1}], states: {X: }}}", "starts this route"},
                 {"states: {A: {entry: [{to: B}], states: {X: }}, B: {entry: [{to: A}], states: {Y: }}}",
                  "layer 'Base'"},
                 {"states: {A: }\nlayers: {Base: }", "already the layer 'Base'"},
                 {"states: {A: }\nlayers: {L: {sync: L}}", "itself synced"},
                 {"states: {Aim: }\nlayers: {L: {sync: Base, motions: {Aym: Idle}}}",
                  "did you mean 'Aim'? (in layer 'L')"},
                 {"masks: {Upper: []}\nlayers: {L: {mask: Uper}}", "did you mean 'Upper'?"},
                 {"masks: {M: [left_arm]}", "not recognised"},
                 {"ik: {Hand: {limb: left_arm}}", "not recognised"},
                 {"overrides: {Hurt: {Walk: Limp}}", "unknown clip 'Limp'"},
                 {layers, "there are 256 layers, and the limit is 255"}});
}

}  // namespace
}  // namespace footfall
