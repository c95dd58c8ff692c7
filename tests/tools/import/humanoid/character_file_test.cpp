#include <fmt/core.h>
#include <gmock/gmock.h>

#include "shared/asset/suggest.h"
#include "tests/support/error_text.h"
#include "tests/support/temp_folder.h"
#include "tests/tools/import/humanoid/figure.h"
#include "tools/import/bake/measure.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

using enum HumanBone;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string joint(const std::string& name, const std::string& offset, const std::string& below = "") {
  return fmt::format("JOINT {} {{ OFFSET {} CHANNELS 0 {} }}\n", name, offset,
                     below.empty() ? "End Site { OFFSET 0 0 0.1 }" : below);
}

/// A capture of someone with legs of 0.5 m, who opens in a T-pose at the origin, and then glides along +X at
/// 1 m/s, facing that way. `sides` name the left and the right.
std::string capture(const std::array<std::string, 2>& sides) {
  std::string arms;
  std::string legs;
  for (const std::string& side : sides) {
    const std::string out = side == sides[0] ? "" : "-";
    arms += joint(side + "Arm", out + "0.1 0.3 0",
                  joint(side + "ForeArm", out + "0.2 0 0", joint(side + "Hand", out + "0.2 0 0")));
    legs += joint(side + "UpLeg", out + "0.05 0 0",
                  joint(side + "Leg", "0 -0.25 0", joint(side + "Foot", "0 -0.25 0")));
  }
  std::string text = fmt::format(
      "HIERARCHY\nROOT Hips {{ OFFSET 0 0 0 CHANNELS 4 Xposition Yposition Zposition Yrotation\n{}{}}}\n"
      "MOTION\nFrames: 12\nFrame Time: 0.1\n0 0.55 0 0\n",
      joint("Spine", "0 0.1 0", arms + joint("Head", "0 0.4 0")), legs);
  for (int frame = 0; frame <= 10; ++frame) text += fmt::format("{} 0.55 2 90\n", 3.0 + 0.1 * frame);
  return text;
}

class HumanoidFile : public ::testing::Test {
 protected:
  HumanoidFile() {
    folder_.write("glide.bvh", capture({"Left", "Right"}));
    folder_.write("gleiten.bvh", capture({"Links", "Rechts"}));
  }

  [[nodiscard]] LoadedCharacter load(const std::string& text) const {
    return load_character(folder_.write("hero.yaml", "unit: 1\n" + text).string(), {});
  }

  [[nodiscard]] std::string error(const std::string& text) const {
    return error_text([&] { return load(text); });
  }

  TempFolder folder_;
};

constexpr std::string_view kGerman =
    "{LeftHand: LinksHand, RightHand: RechtsHand, LeftFoot: LinksFoot, right_foot: RechtsFoot}";

void expect_glides_forward(const LoadedCharacter& loaded) {
  EXPECT_THAT(loaded.warnings, IsEmpty());
  const Skeleton& skeleton = loaded.character.skeleton;
  const Avatar avatar(skeleton, find_body(skeleton));
  const Clip& clip = loaded.character.clips.front();
  EXPECT_NEAR(clip.seconds, 1.0, 1e-6);
  EXPECT_LT(glm::distance(measure_travel(clip).velocity, kForward * avatar.leg_length() / 0.5), 1e-4);
  const Stance stance(avatar, pose_at_key(skeleton, clip, 0));
  EXPECT_LT(glm::length(across(stance.centre_of_mass(), kUpward)), 1e-4);
  EXPECT_NEAR(stance.lowest_sole(), 0.0, 0.002);
}

TEST_F(HumanoidFile, RetargetsACaptureAndPutsItsRootUnderIt) {
  expect_glides_forward(load("model: mannequin\nclips: {Glide: glide.bvh}"));
}

TEST_F(HumanoidFile, ALoneCapturePlaysOnTheModelThatIsGiven) {
  expect_glides_forward(load_character(folder_.path() / "glide.bvh", {.unit = 1.0, .model = "mannequin"}));
}

TEST_F(HumanoidFile, TakesBonesThatItCannotGuess) {
  expect_glides_forward(
      load(fmt::format("model: mannequin\nclips: {{A: {{file: gleiten.bvh, humanoid: {}}}}}", kGerman)));
  const Character character =
      load(fmt::format("model: gleiten.bvh\nhumanoid: {}\nclips: {{A: {{file: mannequin, take: Walk}}}}",
                       kGerman))
          .character;
  EXPECT_THAT(character.clips[0].tracks,
              Contains(::testing::Field(&JointTrack::joint, index_by_name(character.skeleton, "LinksLeg"))));
}

TEST_F(HumanoidFile, BindsByNameOnTheSameRigOrWhenTold) {
  folder_.write("copy.bvh", capture({"Left", "Right"}));
  EXPECT_EQ(load("model: glide.bvh\nclips: {A: copy.bvh}").character.clips,
            load("model: glide.bvh\nclips: {A: glide.bvh}").character.clips);
  for (const std::string text :
       {"retarget: false\nclips: {A: glide.bvh}", "humanoid: false\nclips: {A: glide.bvh}",
        "clips: {A: {file: glide.bvh, retarget: false}}"}) {
    EXPECT_NEAR(load("model: mannequin\n" + text).character.clips[0].root.back().translation.x, 4.0, 1e-5)
        << text;
  }
}

TEST_F(HumanoidFile, PlantsFeetUnlessToldNotTo) {
  const auto walk = [&](const std::string& top, const std::string& own) {
    return load(fmt::format("model: glide.bvh\n{}\nclips: {{A: {{file: mannequin, take: Walk, {}}}}}", top,
                            own))
        .character.clips;
  };
  EXPECT_NE(walk("", ""), walk("plant_feet: false", ""));
  EXPECT_EQ(walk("", ""), walk("plant_feet: false", "plant_feet: true"));
}

TEST_F(HumanoidFile, MakesTheTwinsThatStatesAndChildrenPlay) {
  const Character character = load(R"(model: mannequin
parameters: {X: float, Flip: bool}
clips:
  Side: {length: 1, joints: {Hips: {position: [[0, [0, 1, 0]], [1, [2, 1, 0]]]}}, events: [{name: Step, time: 0.25}]}
  Other: {length: 1, mirror: true, joints: {Hips: {position: [[0, [0, 1, 0]], [1, [3, 1, 0]]]}}}
  Walk: Walk
  Run: Run
  Idle: Idle
states:
  Move: {blend: X, compute: velocity_x, children: [{clip: Side}, {clip: Side, mirror: true}]}
  Twice: {blend: X, mirror: true, children: [{clip: Idle, mirror: true, at: 0}]}
  Either: {clip: Walk, mirror: Flip}
overrides: {Fast: {Walk: Run}}
)")
                                  .character;
  EXPECT_THAT(names_of(character.clips),
              ::testing::ElementsAre("Side", "Other", "Walk", "Run", "Idle", "Side (mirrored)",
                                     "Walk (mirrored)", "Run (mirrored)"));
  const Clip& twin = character.clips[character.clips[0].mirrored];
  EXPECT_NEAR(twin.root.back().translation.x, -2.0, 1e-6);
  EXPECT_EQ(twin.events, character.clips[0].events);
  EXPECT_EQ(twin.mirrored, 0);
  EXPECT_NEAR(character.clips[1].root.back().translation.x, -3.0, 1e-6);
  const Motion& tree = character.controller.motions[character.controller.layers[0].states[0].motion];
  EXPECT_NEAR(tree.children.back().position.x, 2.0f, 1e-5f);
  EXPECT_TRUE(tree.children.back().mirror);
}

TEST_F(HumanoidFile, WithRootMotionOffOnlyAHumanoidPlaysInPlace) {
  const auto travel_in_pose = [&](const std::string& top) {
    const Character character =
        load("model: mannequin\nroot_motion: off\nclips: {Walk: Walk}\n" + top).character;
    const std::vector<glm::vec3>& hips = character.clips[0].tracks.front().translations;
    return hips.back().z - hips.front().z;
  };
  EXPECT_NEAR(travel_in_pose(""), 0.0f, 1e-5f);
  EXPECT_GT(travel_in_pose("humanoid: false"), 1.0f);
}

TEST_F(HumanoidFile, SaysWhatToMend) {
  EXPECT_THAT(error("model: mannequin\nhumanoid: {LeftHnad: LeftHand}"),
              AllOf(HasSubstr("hero.yaml:3:"), HasSubstr("'LeftHand'")));
  EXPECT_THAT(error("model: mannequin\nhumanoid: {LeftHand: Paw}"), HasSubstr("'Paw'"));
  EXPECT_THAT(error("model: mannequin\nhumanoid: [Hips]"), HasSubstr("{LeftHand: joint}"));
  EXPECT_THAT(error("model: mannequin\nhumanoid: {LeftHand: LeftFoot, RightHand: LeftFoot}"),
              HasSubstr("'LeftFoot' is already"));
  EXPECT_THAT(error("model: mannequin\nplant_feet: sometimes"), HasSubstr("hero.yaml:3:"));
  EXPECT_THAT(error("model: mannequin\nclips: {A: {file: gleiten.bvh, retarget: true}}"),
              AllOf(HasSubstr("gleiten.bvh"), HasSubstr("LeftUpperLeg"), HasSubstr("name its bones")));
  EXPECT_THAT(error("model: gleiten.bvh\nclips: {A: {file: gleiten.bvh, mirror: true}}"),
              HasSubstr("'mirror' needs a humanoid model"));
  EXPECT_THAT(load("model: mannequin\nclips: {A: gleiten.bvh}").warnings,
              Contains(AllOf(HasSubstr("not retargeted"), HasSubstr("LeftUpperLeg"))));
  EXPECT_THAT(load("model: gleiten.bvh\nclips: {A: glide.bvh}").warnings,
              Contains(AllOf(HasSubstr("not retargeted"), HasSubstr("the model"))));
}

}  // namespace
}  // namespace footfall
