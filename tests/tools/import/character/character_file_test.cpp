#include <cmath>

#include <gmock/gmock.h>

#include "shared/asset/curve.h"
#include "shared/asset/sampling.h"
#include "shared/asset/suggest.h"
#include "tools/import/bake/measure.h"
#include "tools/import/character/load_character.h"
#include "tools/import/source/files.h"

namespace footfall {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;

Character load(const std::string& text) {
  return load_character_text(text, "hero.yaml").character;
}

/// Clips whose hips travel at known rates, and parameters of every type.
Character load_controller(const std::string& text) {
  return load(R"(
joints: {Hips: }
clips:
  Still: {length: 1}
  Slow: {length: 2, joints: {Hips: {position: [[0, [0, 0, 0]], [2, [0, 0, 2]]]}}}
  Fast: {length: 1, joints: {Hips: {position: [[0, [0, 0, 0]], [1, [0, 0, 3]]]}}}
  Right: {length: 1, mirrored: Left, joints: {Hips: {position: [[0, [0, 0, 0]], [1, [-2, 0, 0]]]}}}
  Left: {length: 1, joints: {Hips: {position: [[0, [0, 0, 0]], [1, [2, 0, 0]]]}}}
  TurnRight: {length: 2, joints: {Hips: {rotation: [[0, [0, 0, 0]], [2, [0, -90, 0]]]}}}
parameters: {X: float, Y: {type: float, initial: 0.5}, Count: int, Armed: bool, Go: trigger}
)" + text);
}

Motion tree(const std::string& keys) {
  return load_controller("states: {S: {" + keys + "}}").controller.motions.back();
}

std::vector<glm::vec2> positions(const Motion& motion) {
  std::vector<glm::vec2> all;
  for (const BlendChild& child : motion.children) all.push_back(child.position);
  return all;
}

std::vector<Transition> transitions(const std::string& list) {
  return load_controller("states: {A: {transitions: " + list + "}, B: }")
      .controller.layers[0]
      .states[0]
      .transitions;
}

std::vector<std::string> masked(const std::string& mask) {
  const Character character = load("model: mannequin\nclips: {}\nlayers: {A: , B: {mask: " + mask + "}}");
  const std::optional<Mask>& read = character.controller.layers[1].mask;
  std::vector<std::string> names;
  for (const Index joint : read.value().joints) names.push_back(character.skeleton[joint].name);
  if (read.value().root_motion) names.emplace_back("root motion");
  return names;
}

TEST(CharacterFile, EveryExampleInItsManualLoadsWithoutWarning) {
  const std::string page = read_text_file(FOOTFALL_DOCS "/character-file.md");
  const std::string fence = "```yaml\n";
  int examples = 0;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at), ++examples) {
    at += fence.size();
    const std::string text = page.substr(at, page.find("```", at) - at);
    EXPECT_THAT(load_character_text(text, "example.yaml").warnings, ElementsAre()) << text;
  }
  EXPECT_GE(examples, 4);
}

TEST(CharacterFile, ReadsTheTopLevel) {
  EXPECT_EQ(load_controller("").name, "hero");
  const Character character =
      load_controller("version: 1\nname: Knight\nroot_motion: off\ncurves: {Smile: 0.25}");
  EXPECT_EQ(character.name, "Knight");
  EXPECT_EQ(character.root_motion, RootMotionMode::kOff);
  EXPECT_THAT(character.curves, ElementsAre(Curve{"Smile", 0.25f}));
  EXPECT_EQ(character.controller.parameters[1], (Parameter{"Y", ParameterType::kFloat, 0.5}));
  EXPECT_EQ(names_of(character.controller.layers[0].states), names_of(character.clips));
  EXPECT_EQ(character.clips[3].mirrored, 4);
  EXPECT_EQ(character.clips[4].mirrored, 3);
}

TEST(CharacterFile, TakesAnyLineEnding) {
  for (const char* text : {"clips:\r  A: {length: 2}\r", "clips:\r\n  A: {length: 2}\r\n"}) {
    EXPECT_EQ(load(text).clips.at(0).seconds, 2.0);
  }
}

TEST(CharacterFile, ReadsCurvesOfEveryKind) {
  const Character character = load(R"(
parameters: {Line: {type: float, initial: 7}}
clips:
  C:
    length: 2
    curves:
      Line: [[0, 0], [2, 4]]
      Hermite: [{time: 0, value: 0, slope: 1}, {phase: 1, value: 0, slope: -1}]
      Step: [{time: 0, value: 1, step: true}, {frame: 60, value: 5}]
      Weighted: [{time: 0, value: 0, out_slope: 1, out_weight: 0.5}, {time: 2, value: 0, in_slope: 0, in_weight: 0.5}]
      Constant: 3
)");
  const auto value = [&](std::size_t curve, double phase) {
    return evaluate_curve(character.clips[0].curves[curve].keys, phase);
  };
  EXPECT_NEAR(value(0, 0.25), 1.0, 1e-6);
  EXPECT_NEAR(value(1, 0.5), 0.5, 1e-6);  // (m0 - m1) / 8, with m = slope * 2 s.
  EXPECT_EQ(value(2, 0.49), 1.0);
  EXPECT_EQ(value(2, 0.5), 5.0);
  EXPECT_NEAR(value(3, 0.5), 0.375, 1e-5);  // The middle of a Bezier with heights 0, 1, 0, 0.
  EXPECT_EQ(value(4, 0.9), 3.0);
  EXPECT_EQ(character.curves[0], (Curve{"Line", 7.0f, 0}));
  EXPECT_FALSE(character.clips[0].loop);
}

TEST(CharacterFile, ReadsEventsAndReferences) {
  const Character character = load(R"(
clips:
  A:
    length: 2
    cycle_offset: 0.25
    reference: {clip: B, time: 1}
    events: [{name: Late, phase: 1}, {name: Hit, time: 0.5, float: 1.5, int: -3, string: a b, object: Sword}]
  B: {length: 4, reference: {phase: 0.5}}
)");
  const Clip& clip = character.clips[0];
  EXPECT_THAT(clip.events,
              ElementsAre(ClipEvent{"Hit", 0.25, 1.5f, -3, "a b", "Sword"}, ClipEvent{"Late", 1.0}));
  EXPECT_EQ(clip.cycle_offset, 0.25);
  EXPECT_EQ(clip.reference_clip, 1);
  EXPECT_EQ(clip.reference_phase, 0.25);
  EXPECT_EQ(character.clips[1].reference_clip, kNone);
  EXPECT_EQ(character.clips[1].reference_phase, 0.5);
}

TEST(CharacterFile, ALiftHasNoRootMotionUnlessAsked) {
  const Character character = load(R"(
joints: {Lift: }
clips:
  Plain: &rise {length: 2, joints: {Lift: {position: [[0, [0, 0, 0]], [2, [0, 6, 0]]]}}}
  Rooted: {<<: *rise, root: Lift, bake: []}
  Slower: {<<: *rise, length: 4, tolerance: 0.001}
)");
  EXPECT_TRUE(character.clips[0].root.empty());
  EXPECT_FALSE(character.clips[0].loop);
  EXPECT_NEAR(sample_joint(character.clips[0], 0, 0.5, {}).translation.y, 3.0, 1e-5);
  EXPECT_NEAR(measure_travel(character.clips[1]).velocity.y, 3.0, 1e-5);
  EXPECT_EQ(character.clips[2].seconds, 4.0);
  EXPECT_EQ(character.clips[2].key_count, 3U);
}

TEST(CharacterFile, ReadsAState) {
  const Character character = load_controller(R"(
states:
  A: {clip: Slow, speed: -2, cycle_offset: 0.5, mirror: true, write_defaults: false, tag: Busy}
  B: {speed_parameter: X, time_parameter: Y, cycle_offset: X, mirror: Armed}
default: B
)");
  const Layer& layer = character.controller.layers[0];
  EXPECT_EQ(layer.states[0], (State{"A", "Busy", 0, 0, -2.0f, 0.5f, true, false}));
  EXPECT_EQ(layer.states[1], (State{.name = "B",
                                    .speed_parameter = 0,
                                    .time_parameter = 1,
                                    .cycle_offset_parameter = 0,
                                    .mirror_parameter = 3}));
  EXPECT_EQ(layer.machines[0].default_state, 1);
}

TEST(CharacterFile, ReadsTransitions) {
  const std::vector<Condition> both{{4, Comparison::kIsTrue}, {0, Comparison::kGreater, 0.1f}};
  EXPECT_THAT(
      transitions("[{to: B, when: Go && X > 0.1, exit_time: 0.9, duration: 0.2, fixed_duration: false,"
                  " offset: 0.3, interruption: next_then_current, ordered: false}]"),
      ElementsAre(Transition{
          {TargetKind::kState, 1, both}, 0.9, 0.2, false, 0.3, Interruption::kNextThenCurrent, false}));

  std::vector<Condition> tests;
  for (const Transition& each :
       transitions(R"([{to: B, when: "!Armed||Count != -2 || Count>=3 || X <= 1 || Armed == true"}])")) {
    tests.push_back(each.route.conditions.at(0));
  }
  EXPECT_THAT(tests,
              ElementsAre(Condition{3, Comparison::kIsFalse}, Condition{2, Comparison::kNotEqual, -2},
                          Condition{2, Comparison::kGreater, 2}, Condition{0, Comparison::kLess, 1 + 0x1p-23},
                          Condition{3, Comparison::kIsTrue}));
}

TEST(CharacterFile, AppliesSoloAndMute) {
  const auto only = [](const std::string& list) {
    const std::vector<Transition> kept = transitions(list);
    return kept.size() == 1 ? kept[0].exit_time : std::nullopt;
  };
  EXPECT_EQ(only("[{to: B, exit_time: 1, mute: true}, {to: B, exit_time: 2}]"), 2.0);
  EXPECT_EQ(only("[{to: B, exit_time: 1}, {to: B, exit_time: 2, solo: true, mute: true}]"), 1.0);
  EXPECT_EQ(only("[{to: B, exit_time: 1}, {to: B, exit_time: 2, solo: true, mute: true}, {to: B, exit_time: "
                 "3, solo: true}]"),
            3.0);
}

TEST(CharacterFile, ReadsMachinesAndFindsTheNearestName) {
  const Layer layer = load_controller(R"(
states:
  Ground:
    entry: [{to: Idle, when: Armed}]
    transitions: [{to: Air}]
    states:
      Inner: {states: {Deep: {transitions: [{to: Idle, when: Go}, {to: exit, when: Armed}]}}}
      Idle: {transitions: [{to: Air.Idle, when: Go}]}
  Air: {default: Idle, states: {Fall: , Idle: }}
any_state: [{to: Fall, when: Go, to_self: false}]
)")
                          .controller.layers[0];
  EXPECT_THAT(names_of(layer.states), ElementsAre("Deep", "Idle", "Fall", "Idle"));
  EXPECT_EQ(layer.machines[0].default_state, 0);
  EXPECT_EQ(layer.machines[1],
            (Machine{"Ground", 0, 0, {{TargetKind::kState, 1, {{3}}}}, {{TargetKind::kMachine, 3}}}));
  EXPECT_EQ(layer.machines[3].default_state, 3);
  EXPECT_EQ(layer.states[0].transitions[0].route.target, 1);
  EXPECT_EQ(layer.states[0].transitions[1].route.kind, TargetKind::kExit);
  EXPECT_EQ(layer.states[1].transitions[0].route.target, 3);
  EXPECT_EQ(layer.any_state[0].route.target, 2);
  EXPECT_FALSE(layer.any_state[0].to_self);
}

TEST(CharacterFile, PlacesTheChildrenOfATree) {
  using At = glm::vec2;
  EXPECT_THAT(positions(tree("blend: X, children: {Fast: 4, Slow: 1}")), ElementsAre(At(1, 0), At(4, 0)));
  EXPECT_THAT(positions(tree("blend: X, range: [-2, 2], children: [Still, Slow, Fast]")),
              ElementsAre(At(-2, 0), At(0, 0), At(2, 0)));
  EXPECT_THAT(positions(tree("blend: X, compute: speed, children: [Still, Fast, {clip: Slow, at: 9}]")),
              ElementsAre(At(0, 0), At(3, 0), At(9, 0)));
  EXPECT_THAT(
      positions(tree("blend: [X, Y], compute: velocity, children: [Right, {clip: Right, mirror: true},"
                     " Slow, {clip: Slow, time_scale: -2}]")),
      ElementsAre(At(2, 0), At(-2, 0), At(0, 1), At(0, -2)));
  const Motion turning = tree(
      "blend: [X, Y], type: freeform_cartesian, compute: [angular_speed, speed], children: [TurnRight, "
      "Fast]");
  EXPECT_EQ(turning.kind, MotionKind::kFreeformCartesian);
  EXPECT_THAT(positions(turning), ElementsAre(At(45, 0), At(0, 3)));
}

TEST(CharacterFile, MakesSpeedsHomogeneous) {
  std::vector<float> scales;
  for (const BlendChild& child :
       tree("blend: X, homogeneous_speed: true, children: [Still, Slow, Fast]").children) {
    scales.push_back(child.time_scale);
  }
  EXPECT_THAT(scales, ElementsAre(1.0f, FloatNear(2.0f, 1e-5f), FloatNear(2.0f / 3.0f, 1e-5f)));
}

TEST(CharacterFile, NestsTreesUnderADirectOne) {
  const Motion direct = tree(
      "type: direct, normalise: true, children: [{clip: Slow, weight: Y, cycle_offset: 0.5},"
      " {weight: X, blend: Y, children: [Slow, Fast]}]");
  EXPECT_TRUE(direct.normalise);
  EXPECT_THAT(direct.children,
              ElementsAre(BlendChild{.motion = 0, .weight_parameter = 1, .cycle_offset = 0.5f},
                          BlendChild{.motion = 2, .weight_parameter = 0}));
}

TEST(CharacterFile, ReadsLayersAndOverrides) {
  const Controller controller = load_controller(R"(
states: {A: Slow, B: Slow}
layers:
  Hurt: {mode: additive, weight: 0.25, sync: Base, sync_timing: true, motions: {B: Fast}}
overrides: {Rush: {Slow: Fast}}
override: Rush
)")
                                    .controller;
  EXPECT_EQ(controller.layers[1],
            (Layer{"Hurt", LayerBlend::kAdditive, 0.25f, {}, LayerSync{0, true, {kNone, 1}}}));
  EXPECT_THAT(controller.overrides, ElementsAre(ClipOverride{"Rush", {0, 2, 2, 3, 4, 5}}));
  EXPECT_EQ(controller.initial_override, 0);
}

TEST(CharacterFile, MasksTakePartsAndJointsTogether) {
  EXPECT_THAT(masked("[head, LeftLowerArm]"),
              ElementsAre("Neck", "Head", "HeadTop", "LeftLowerArm", "LeftHand"));
  EXPECT_THAT(masked("{parts: left_leg, except: LeftFoot, root_motion: true}"),
              ElementsAre("LeftUpperLeg", "LeftLowerLeg", "root motion"));
  EXPECT_THAT(masked("{except: [upper_body, legs]}"), ElementsAre("Hips", "root motion"));
}

TEST(CharacterFile, ReadsIkChainsAndSockets) {
  const Character character = load(R"(
model: mannequin
clips: {Idle: {curves: {Grip: 1}}}
parameters: {Reach: float}
joints: {Socket: {parent: RightHand, position: [0, 0, 0.1]}}
ik:
  Arm: {limb: left_arm, space: Socket, hint: [1, 2, 3], weight: Grip}
  Leg: {joints: [LeftUpperLeg, LeftLowerLeg, LeftFoot], position_weight: {constant: 0.5, parameter: Reach}}
)");
  const auto joint = [&](const char* name) { return index_by_name(character.skeleton, name); };
  EXPECT_EQ(character.ik_chains[0], (IkChain{"Arm",
                                             joint("LeftUpperArm"),
                                             joint("LeftLowerArm"),
                                             joint("LeftHand"),
                                             {.space = joint("Socket"), .hint = {1, 2, 3}},
                                             {.curve = 0},
                                             {0.0f},
                                             {.curve = 0}}));
  EXPECT_EQ(character.ik_chains[1].position_weight, (IkWeight{0.5f, 0}));
}

TEST(CharacterFile, WarnsOfTwoChildrenInOneSimpleDirection) {
  const auto warnings = [](const std::string& last, const std::string& layers) {
    const std::string head =
        "clips: {A: {length: 1}, B: {length: 1}, C: {length: 1}}\nparameters: {X: float}\n";
    const std::string motion =
        "{type: simple_directional, blend: [X, X], children: {A: [0, 0], B: [1, 2], C: " + last + "}}";
    return load_character_text(head + layers + motion, "hero.yaml").warnings;
  };
  EXPECT_THAT(warnings("[-1, -2]", "states:\n  S: "), ElementsAre());
  EXPECT_THAT(warnings("[2, 4]", "states:\n  S: "),
              ElementsAre(HasSubstr("freeform_directional' (in layer 'Base', state 'S')")));
  EXPECT_THAT(warnings("[2, 4]", "states: {S: A}\nlayers:\n  L:\n    sync: Base\n    motions:\n      S: "),
              ElementsAre(HasSubstr("(in layer 'L', state 'S')")));
}

TEST(CharacterFile, KeyedJointsMeetTheirKeysOrWarn) {
  const auto keyed = [](const std::string& keys) {
    return load_character_text(
        "joints: {K: }\nclips: {A: {length: 1, root: none, joints: {K: {position: " + keys + "}}}}",
        "hero.yaml");
  };
  const auto x_at = [](const LoadedCharacter& loaded, double time) {
    return sample_joint(loaded.character.clips[0], 0, time, {}).translation.x;
  };
  const LoadedCharacter peak = keyed("[[0, [0, 0, 0]], [0.125, [1, 0, 0]], [0.25, [0, 0, 0]]]");
  EXPECT_NEAR(x_at(peak, 0.125), 1, 0.001);
  EXPECT_THAT(peak.warnings, ElementsAre());
  for (const double time : {0.1, 0.25, 0.33}) {
    const LoadedCharacter step =
        keyed("[{time: 0, value: [0, 0, 0], step: true}, [" + std::to_string(time) + ", [1, 0, 0]]]");
    EXPECT_NEAR(x_at(step, time - 0.005), 0, 0.001) << time;
    EXPECT_NEAR(x_at(step, time), 1, 0.001) << time;
    EXPECT_THAT(step.warnings, ElementsAre());
  }
  EXPECT_THAT(keyed("[[0, [0, 0, 0]], [0.0104, [1, 0, 0]], [0.02, [0, 0, 0]]]").warnings,
              ElementsAre(HasSubstr("mm off at 0.0104 s")));
}

TEST(CharacterFile, WarnsOfLikelySlips) {
  const auto warnings = [](const std::string& states) {
    return load_character_text("clips: {A: {length: 1}}\nstates: " + states, "hero.yaml").warnings;
  };
  EXPECT_THAT(warnings("{A: {speed: 2}}"), ElementsAre(HasSubstr("hero.yaml:2:10: state 'A' is empty")));
  EXPECT_THAT(warnings("{B: {clip: A, mirror: true}}"), ElementsAre(HasSubstr("no clip names one")));
}

}  // namespace
}  // namespace footfall
