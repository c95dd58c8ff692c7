#include "shared/asset/suggest.h"
#include "tests/support/error_text.h"
#include "tests/tools/import/unity/graph/unity_fixture.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// The states Idle and Walk raise the node Body by 1 and 2. Crouch's clip is missing.
class Wrapping : public UnityFixture {
 protected:
  void SetUp() override {
    write_clip("Idle", 1);
    write_clip("Walk", 2);
    write_clip("Limp", 3);
    write_controller(machine(1, "Base", {2, 3, 4}) + state(2, "Idle", "m_Motion: " + clip_named("Idle")) +
                     state(3, "Walk", "m_Motion: " + clip_named("Walk")) +
                     state(4, "Crouch", "m_Motion: " + clip_named("Gone")));
  }

  [[nodiscard]] LoadedCharacter wrap(const std::string& text, const LoadOptions& options = {}) const {
    return load_character(folder_.write("hero.yaml", "controller: Hero.controller\n" + text), options);
  }

  static const Clip& clip_of(const Character& character, const std::string& state, Index table = kNone) {
    const Controller& controller = character.controller;
    const std::vector<State>& states = controller.layers[0].states;
    const Index clip = controller.motions.at(states.at(index_by_name(states, state)).motion).clip;
    return character.clips.at(table == kNone ? clip : controller.overrides.at(table).clips.at(clip));
  }

  static float rise_of(const Clip& clip) { return clip.tracks.at(0).translations.back().y; }
};

TEST_F(Wrapping, LeavesTheControllerAsItIs) {
  Character alone = load_character(folder_.path() / "Hero.controller").character;
  alone.name = "hero";
  const LoadedCharacter wrapped = wrap("");
  EXPECT_EQ(wrapped.character, alone);
  EXPECT_THAT(wrapped.warnings, Contains(HasSubstr("Crouch")));
  EXPECT_THAT(error_text([&] { return wrap("", {.strict = true}); }), HasSubstr("Crouch"));
}

TEST_F(Wrapping, AddsParametersLayersAndControls) {
  const Character hero = wrap(R"(
parameters: {Count: {type: int, initial: 7}, On: bool, Wave: bool}
layers: {Arm: {states: {Wave: Walk}}}
controls: [{X: length(move), Wave: held(wave)}])")
                             .character;
  EXPECT_THAT(names_of(hero.controller.parameters), ElementsAre("X", "Y", "Count", "On", "Go", "Wave"));
  EXPECT_EQ(hero.controller.parameters[2].initial, 7.0);
  EXPECT_EQ(hero.controller.parameters[3].initial, 1.0);
  EXPECT_THAT(names_of(hero.controller.layers), ElementsAre("Base", "Arm"));
  EXPECT_THAT(hero.controls.buttons, ElementsAre("wave"));
}

TEST_F(Wrapping, ReplacesClipsThatAreThereOrMissing) {
  const Character hero = wrap(R"(
clips:
  Walk: {file: Limp.anim, loop: false}
  Crouch: {length: 1, joints: {Body: {position: [[0, [0, 0, 0]], [1, [0, -1, 0]]]}}})",
                              {.strict = true})
                             .character;
  EXPECT_FLOAT_EQ(rise_of(clip_of(hero, "Idle")), 1.0f);
  EXPECT_FLOAT_EQ(rise_of(clip_of(hero, "Walk")), 3.0f);
  EXPECT_FALSE(clip_of(hero, "Walk").loop);
  EXPECT_FLOAT_EQ(rise_of(clip_of(hero, "Crouch")), -1.0f);
}

TEST_F(Wrapping, AmendsAClipWithAnEventThatMovesAnAttachment) {
  const Character hero = wrap(R"(
joints: {Holster: {parent: Body}}
clips: {Walk: {events: [{name: Grab, time: 0.25}], curves: {Grip: 1}}}
attachments: {Gun: {sockets: [Holster, Body], events: {Grab: Body}}})")
                             .character;
  EXPECT_FLOAT_EQ(rise_of(clip_of(hero, "Walk")), 2.0f);
  EXPECT_THAT(clip_of(hero, "Walk").events, ElementsAre(ClipEvent{"Grab", 0.25}));
  EXPECT_THAT(names_of(hero.curves), ElementsAre("Grip"));
  EXPECT_THAT(hero.attachments.at(0).moves,
              ElementsAre(AttachmentMove{{index_by_name(hero.clips, "Walk"), 0}, 1}));
}

TEST_F(Wrapping, UnitysCurvesMoveANodeThatTheFileAdds) {
  write_clip("Walk", 2, "Rig/Target");
  const Character hero = wrap("model: mannequin\njoints: {Target: {parent: RightHand}}").character;
  EXPECT_EQ(hero.skeleton.at(clip_of(hero, "Walk").tracks.at(0).joint).name, "Target");
  EXPECT_FLOAT_EQ(rise_of(clip_of(hero, "Walk")), 2.0f);
}

TEST_F(Wrapping, OverridesAreFilesOrListsOfClips) {
  write("Hurt.overrideController",
        object(221, 22100000,
               "m_Controller: {fileID: 9100000, guid: hero, type: 2}, m_Clips: [{m_OriginalClip: " +
                   clip_named("Walk") + ", m_OverrideClip: " + clip_named("Limp") + "}]"));
  const Character hero = wrap(R"(
clips: {Hop: {length: 3}}
overrides: {Injured: Hurt.overrideController, Happy: {Idle: Hop}}
override: Injured)")
                             .character;
  EXPECT_THAT(names_of(hero.controller.overrides), ElementsAre("Injured", "Happy"));
  EXPECT_EQ(hero.controller.initial_override, 0);
  EXPECT_FLOAT_EQ(rise_of(clip_of(hero, "Walk", 0)), 3.0f);
  EXPECT_EQ(clip_of(hero, "Idle", 1).name, "Hop");
}

TEST_F(Wrapping, OverridesTakeTheNamesThatTheFileGivesThem) {
  write("Hurt.overrideController",
        object(221, 22100000,
               "m_Controller: {fileID: 9100000, guid: hero, type: 2}, m_Clips: [{m_OriginalClip: " +
                   clip_named("Walk") + ", m_OverrideClip: " + clip_named("Limp") + "}]"));
  const Character twice =
      wrap("overrides: {A: Hurt.overrideController, B: Hurt.overrideController}").character;
  EXPECT_THAT(names_of(twice.controller.overrides), ElementsAre("A", "B"));

  const Character hurt = load_character(folder_.write("hurt.yaml", R"(
controller: Hurt.overrideController
overrides: {Well: Hero.controller, Injured: Hurt.overrideController})"))
                             .character;
  EXPECT_THAT(names_of(hurt.controller.overrides), ElementsAre("Well", "Injured"));
  EXPECT_EQ(hurt.controller.initial_override, 1);
  EXPECT_FLOAT_EQ(rise_of(clip_of(hurt, "Walk", 0)), 2.0f);
  EXPECT_FLOAT_EQ(rise_of(clip_of(hurt, "Walk", 1)), 3.0f);
}

TEST_F(Wrapping, WithRootMotionOffAGenericClipKeepsItsMovementInThePose) {
  write_clip("Idle", 5, "''");
  EXPECT_NEAR(clip_of(wrap("").character, "Idle").root.back().translation.y, 5.0, 1e-4);
  const Character lift = wrap("root_motion: off").character;
  EXPECT_EQ(lift.root_motion, RootMotionMode::kOff);
  EXPECT_NEAR(rise_of(clip_of(lift, "Idle")), 5.0f, 1e-4f);
}

TEST_F(Wrapping, FlagsThatApplyAreNotWarnedOf) {
  EXPECT_THAT(wrap("project: .", {.project = folder_.path()}).warnings,
              Not(Contains(HasSubstr(" are for "))));
  EXPECT_THAT(load_character(folder_.path() / "Walk.anim", {.clip = "Walk"}).warnings, ElementsAre());
}

TEST_F(Wrapping, ALoneModelFollowsAMetaThatChangesItsTake) {
  const std::string file = folder_.write("dash.bvh", R"(HIERARCHY
ROOT Hips { OFFSET 0 0 0 CHANNELS 2 Yposition Zposition End Site { OFFSET 0 1 0 } }
MOTION
Frames: 5
Frame Time: 0.1
1 0
1 1
1 2
1 3
1 4
)");
  const auto clip_with = [&](const std::string& last_frame, const LoadOptions& options = {}) {
    folder_.write("dash.bvh.meta",
                  "ModelImporter: {animations: {clipAnimations: [{name: Dash, takeName: dash, lastFrame: " +
                      last_frame + "}]}}\n");
    return load_character(file, options).character.clips.at(0);
  };
  EXPECT_EQ(clip_with("4").name, "dash");
  EXPECT_EQ(clip_with("4", {.clip = "Dash"}).name, "Dash");
  EXPECT_NEAR(clip_with("2").seconds, 0.2, 1e-6);

  folder_.write("dash.bvh.meta", "guid: a\n<<<<<<< HEAD\n");
  EXPECT_THAT(load_character(file).warnings,
              Contains(HasSubstr("dash.bvh.meta:2: this is a merge-conflict")));
}

TEST_F(Wrapping, AMisspeltReplacementIsNoticed) {
  EXPECT_THAT(wrap("clips: {Wlak: Limp.anim}").warnings,
              Contains(AllOf(HasSubstr("hero.yaml:2:9: nothing plays"), HasSubstr("did you mean 'Walk'"))));
  EXPECT_THAT(wrap("clips: {Walk: Limp.anim}").warnings, Not(Contains(HasSubstr("nothing plays"))));
}

TEST_F(Wrapping, FaultsAreNamedWithTheirLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"states: {A: }", "add states under 'layers'"},
      {"layers: {Base: {states: {A: }}}", "the controller has a layer of this name"},
      {"parameters: {X: bool}", "another type"},
      {"clips: {Wlak: {loop: true}}", "did you mean 'Walk'"},
      {"clips: {Walk: Lmip.anim}", "did you mean 'Limp.anim'"},
      {"clips: {Walk: {rate: 10}}", "set it in Unity"},
      {"clips: {Walk: Running}", "take: Name"},
      {"model: Hero.fbx", "no such file"}};
  for (const std::pair<std::string, std::string>& each : cases) {
    EXPECT_THAT(error_text([&] { return wrap(each.first); }),
                AllOf(HasSubstr("hero.yaml:2:"), HasSubstr(each.second)));
  }
}

}  // namespace
}  // namespace footfall
