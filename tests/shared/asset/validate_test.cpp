#include "shared/asset/validate.h"

#include <gmock/gmock.h>

#include "shared/asset/limits.h"
#include "tests/shared/asset/full_character.h"
#include "tests/support/error_text.h"

namespace footfall {
namespace {

using testing::HasSubstr;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

class Validate : public testing::Test {
 protected:
  [[nodiscard]] std::string verdict() const {
    return error_text([&] { validate(character); });
  }

  /// Expects `message` while `field` has `value`, then puts the field back.
  template <typename Field>
  void refuses(Field& field, std::type_identity_t<Field> value, std::string_view message) {
    std::swap(field, value);
    EXPECT_THAT(verdict(), HasSubstr(message));
    std::swap(field, value);
  }

  /// Has the state Move play `levels` of direct trees, each holding the one below `width` times.
  void stack_trees(int levels, std::size_t width) {
    Index below = 0;
    for (int level = 0; level < levels; ++level) {
      const BlendChild child{.motion = below, .weight_parameter = 0};
      below = static_cast<Index>(controller.motions.size());
      controller.motions.push_back({.kind = MotionKind::kDirect, .children = std::vector(width, child)});
    }
    base.states[0].motion = below;
  }

  Character character = full_character();
  Controller& controller = character.controller;
  Layer& base = controller.layers[0];
  Clip& walk = character.clips[0];
};

TEST_F(Validate, AcceptsAFullCharacterAndAnEmptyOne) {
  EXPECT_EQ(verdict(), "no error");
  character = {.controller = {.layers = {{}}}};
  EXPECT_EQ(verdict(), "no error");
  character = {};
  EXPECT_THAT(verdict(), HasSubstr("no layer"));
}

TEST_F(Validate, AcceptsTheHarmlessOdditiesOfRealControllers) {
  base.any_state[0].route.conditions[0].parameter = kNone;
  base.states[1].name = "Move";  // In another machine.
  base.machines.push_back({.name = "Air", .parent = 0});
  controller.layers[1].name = "Base";
  controller.motions.push_back({.kind = MotionKind::kDirect});
  character.clips[1].name = "Walk";
  EXPECT_EQ(verdict(), "no error");
}

TEST_F(Validate, ChecksNamesAsUtf8) {
  // Latin-1, a lone continuation, a cut sequence, an overlong '/', a surrogate, and one past U+10FFFF.
  for (const char* name : {"Zo\xeb!", "\x80", "\xe8\xb5", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
    refuses(base.states[0].name, name, "layer 'Base': one state's name is not valid UTF-8");
  }
  refuses(walk.events[0].string_value, "\xff", "clip 'Walk', event 'Step': its string is not valid UTF-8");
  character.name = "\xf4\x8f\xbf\xbf";
  EXPECT_EQ(verdict(), "no error");
}

TEST_F(Validate, ChecksTheSkeletonParametersAndCurves) {
  refuses(character.skeleton[1].parent, 1, "joint 'Elbow': its parent must come before it");
  refuses(character.skeleton[1].name, "Wrist", "two joints are named 'Wrist'");
  refuses(character.skeleton[1].rest.rotation.w, 2, "not a unit quaternion");
  refuses(character.skeleton[1].rest.scale.y, kInfinity, "the rest scale is not a finite number");
  refuses(character.skeleton, Skeleton(kMaxJoints + 1), "4097 joints, and the limit is 4096");
  refuses(controller.parameters[1].initial, 0.5,
          "parameter 'Weapon': the initial value must be a whole number");
  refuses(controller.parameters[0].initial, 1e39, "parameter 'Speed': the initial value is 1e+39");
  refuses(controller.parameters[2].initial, 2, "true or false");
  refuses(controller.parameters[2].name, "Jump", "two parameters are named 'Jump'");
  refuses(character.curves[0].parameter, 0,
          "curve 'Reach': it can only drive a float parameter of the same name");
  refuses(character.precision.phase_bits, 23, "phase bits is 23; it must be from 8 to 22");
  refuses(character.precision.weight_bits, 7, "weight bits is 7");
}

TEST_F(Validate, ChecksClips) {
  refuses(walk.seconds, -1, "clip 'Walk': the length in seconds is -1");
  refuses(walk.seconds, 1e-300, "the length in seconds");
  refuses(walk.key_count, 1, "two or more keys");
  refuses(walk.key_count, 4, "clip 'Walk', joint 'Wrist': a channel must have");
  refuses(walk.tracks[1].joint, 0, "joint 0 is repeated or out of order");
  refuses(walk.tracks[1].joint, 4, "joint 4 is out of range");
  refuses(walk.tracks[0].translations[0].z, kNan, "a translation key is not a finite number");
  refuses(walk.tracks[1].rotations[2].w, -1, "hemisphere");
  refuses(walk.curves[0].keys, {}, "clip 'Walk', curve 'Smile': it has no key");
  refuses(walk.curves[0].keys[1].phase, 0, "out of order");
  refuses(walk.curves[0].keys[1].in_slope, kNan, "slope");
  refuses(walk.events[1].phase, 0.1, "event 'Step': it is out of order");
  refuses(walk.events[1].phase, 1.1, "its phase is 1.1");
  refuses(walk.root, {{}, {}}, "as many keys as the clip");
  refuses(walk.root[0].yaw, 1, "start at the origin");
  refuses(walk.mirrored, 2, "mirrored clip 2 is out of range");
  refuses(walk.reference_clip, 2, "reference clip 2 is out of range");
}

TEST_F(Validate, ChecksStatesAndTransitions) {
  State& move = base.states[0];
  Transition& leap = move.transitions[0];
  refuses(move.motion, 5, "layer 'Base', state 'Move': motion 5 is out of range");
  refuses(move.machine, 2, "machine 2 is out of range");
  refuses(move.speed_parameter, 3, "the speed parameter 'Jump' must be a float or an int");
  refuses(move.mirror_parameter, 0, "must be a bool");
  refuses(base.states[1], {.name = "Move"}, "layer 'Base': two states are named 'Move'");
  refuses(leap.duration, -1, "layer 'Base', state 'Move', transition 1: the duration is -1");
  refuses(leap.exit_time, kNan, "the exit time");
  refuses(leap.route.target, 2, "target machine 2 is out of range");
  refuses(leap.route.conditions[0].parameter, 5, "parameter 5 is out of range");
  refuses(leap.route.conditions[0].parameter, 0, "'Speed' is a number");
  refuses(leap.route.conditions[0].comparison, Comparison::kLess, "'Jump' is not a number");
  refuses(leap.route.conditions[1].parameter, 0, "only ints are tested for equality");
  refuses(base.any_state[0].route.kind, TargetKind{3}, "Any State transition 1: target kind 3");
  refuses(base.machines[0].default_state, kNone, "layer 'Base': the default state is missing");
  refuses(base.machines[1].parent, 1, "machine 'Air': a machine's parent must come before it");
  refuses(base.machines[1].exits[0].target, 2, "machine 'Air', exit transition 1: target state 2");
}

TEST_F(Validate, FindsRoutingCycles) {
  Machine& air = base.machines[1];
  refuses(air.entries[0].kind, TargetKind::kMachine, "Entry of 'Air' -> Entry of 'Air'");

  base.machines[0].entries = {{TargetKind::kMachine, 1}};
  air.entries[0].kind = TargetKind::kExit;
  air.entries[0].target = kNone;
  EXPECT_EQ(verdict(), "no error");  // The machine's exit always goes to Move.
  refuses(air.exits[0].conditions, {{2}},
          "layer 'Base': a routing cycle never reaches a state: "
          "the layer's Entry -> Entry of 'Air' -> Exit of 'Air' -> the layer's Entry");
}

TEST_F(Validate, ChecksSyncedLayersOverridesAndIk) {
  Layer& arm = controller.layers[1];
  refuses(arm.sync, LayerSync{.source = 1}, "layer 'Arm': its source layer is synced too");
  refuses(arm.sync, LayerSync{.source = 4}, "source layer 4 is out of range");
  refuses(arm.sync, LayerSync{.motions = {0}}, "one motion for each state");
  refuses(arm.machines, {{}}, "cannot have states");
  refuses(arm.mask, Mask{{2, 1}}, "mask joint 1 is repeated or out of order");
  refuses(controller.overrides[0].clips, {0}, "override 'Still': it needs one entry for each clip");
  refuses(controller.overrides[0].clips[0], kNone, "the clip is missing");
  refuses(controller.initial_override, 1, "initial override 1");
  refuses(character.ik_chains[0].middle, 0, "IK chain 'Arm': the middle joint must be below the upper");
  refuses(character.ik_chains[0].tip, 0, "the tip must be below the middle");
  refuses(character.ik_chains[0].hint_weight.curve, 2, "weight curve 2");
}

TEST_F(Validate, NamesTheStateThatPlaysABadTree) {
  Motion& line = controller.motions[2];
  refuses(controller.motions[3].children[1].position.y, 2,
          "layer 'Base', state 'Move': two children of a blend tree are coincident, at (1, 2)");
  refuses(line.children[1].position.x, 0, "state 'Move': two children of a blend tree are coincident, at 0");
  refuses(line.children[1].position.x, -1, "thresholds are out of order");
  refuses(line.children[1].motion, 2, "children must come before it");
  refuses(line.children[1].time_scale, 0, "time scale");
  refuses(line.x_parameter, 5, "blend parameter 5 is out of range");
  refuses(controller.motions[4].children[0].weight_parameter, 2,
          "layer 'Arm', state 'Move': the weight parameter");
  refuses(controller.motions[0].clip, 2, "clip 2 is out of range");
}

TEST_F(Validate, RefusesAnIndexThatItsKindHasNoUseFor) {
  refuses(controller.motions[2].clip, 60000, "a blend tree cannot have a clip of its own");
  refuses(controller.motions[0].x_parameter, 60000, "a clip cannot have a blend parameter");
  refuses(controller.motions[0].y_parameter, 0, "a clip cannot have a blend parameter");
  base.any_state.push_back({.route = {.kind = TargetKind::kExit}});
  refuses(base.any_state.back().route.target, 60000, "an exit cannot have a target");
}

TEST_F(Validate, MeasuresSharedSubtreesWithoutWalkingThem) {
  stack_trees(32, 1);
  EXPECT_EQ(verdict(), "no error");
  stack_trees(12, 2);
  EXPECT_EQ(verdict(), "no error");
  const std::vector<Motion> valid = controller.motions;

  stack_trees(33, 1);
  EXPECT_THAT(verdict(), HasSubstr("state 'Move': there are 33 levels of blend trees, and the limit is 32"));
  controller.motions = valid;
  stack_trees(30, 10);
  EXPECT_THAT(verdict(), HasSubstr("state 'Move': there are 10000 clips under one blend tree"));
}

TEST_F(Validate, BoundsTheRecipe) {
  stack_trees(12, 2);
  controller.layers.insert(controller.layers.end(), 8, Layer(base));
  EXPECT_THAT(verdict(), HasSubstr("clips that can play at once"));
  EXPECT_THAT(verdict(), HasSubstr("layer 'Base', state 'Move'"));
}

TEST_F(Validate, ChecksRuleCode) {
  Controls& controls = character.controls;
  std::vector<Instruction>& code = controls.rules[0].code;
  refuses(code[0].operand, 2, "controls, rule 1: button 2 is out of range");
  refuses(code[0].op, Op{200}, "instruction 200 is out of range");
  refuses(code[0], {Op::kVariable, 1}, "variable 1 is out of range");
  refuses(code[0], {Op::kPlaying, 1}, "state set 1 is out of range");
  refuses(code[1].op, Op::kAdd, "takes more values than there are");
  refuses(code[1].op, Op::kNot, "leaves a value unused");
  refuses(code[2].constant, std::numeric_limits<double>::infinity(), "a constant is not a finite number");
  refuses(code, std::vector<Instruction>(kMaxRuleStack + 1), "65 values held at once");
  refuses(controls.state_sets[0].states[1], 2, "state 2 is out of range");
  refuses(controls.variables[0].initial.y, kNan, "variable 'pace'");
  refuses(controls.buttons[0], "jump", "two buttons are named 'jump'");
}

}  // namespace
}  // namespace footfall
