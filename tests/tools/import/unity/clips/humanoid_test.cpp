#include <fmt/core.h>

#include "shared/asset/sampling.h"
#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"
#include "tests/support/error_text.h"
#include "tests/tools/import/unity/clips/clip_fixture.h"
#include "tools/import/humanoid/avatar.h"

namespace footfall::unity {
namespace {

using fbx_writer::Id;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Humanoid : public ClipFixture {
 protected:
  static constexpr const char* kHuman = "animationType: 3";

  /// The default avatar at this `size`, with a tail. In a take of 1 s it goes 1 m along X with its left arm
  /// up.
  static fbx_writer::File person(double size, bool with_take, bool numbered = false) {
    const Skeleton& skeleton = default_avatar()->skeleton();
    fbx_writer::File fbx;
    std::vector<Id> ids;
    for (const Joint& joint : skeleton) {
      ids.push_back(
          fbx.joint(numbered ? fmt::format("j{}", ids.size()) : joint.name,
                    joint.parent == kNone ? 0 : ids[joint.parent],
                    {fbx_writer::triple("Lcl Translation", size * glm::dvec3(joint.rest.translation))}));
    }
    const Id hips = ids[default_avatar()->joint(HumanBone::kHips)];
    fbx.joint("Tail", hips);
    if (!with_take) {
      add_skin(fbx);
      return fbx;
    }
    const Id layer = fbx.take("Take", 0, 1);
    fbx.animate(layer, hips, "Lcl Translation", "d|X", {{0, 0}, {1, 1}});
    fbx.animate(layer, ids[default_avatar()->joint(HumanBone::kLeftUpperArm)], "Lcl Rotation", "d|Z",
                {{0, 60}, {1, 60}});
    return fbx;
  }

  std::string write_walk(const std::string& settings = "", const std::string& more = "") {
    return write_model(
        "Walk.fbx", person(1.0, true),
        fmt::format("{}, animations: {{{}clipAnimations: [{{name: Walk, {}keepOriginalOrientation: 1}}]}}",
                    kHuman, more, settings));
  }

  /// How far the left hand is above the right.
  [[nodiscard]] double lean(const Clip& clip) const {
    return position(clip, "LeftHand", 0.5).y - position(clip, "RightHand", 0.5).y;
  }

  static std::string blocking(int part) {
    std::string flags;
    for (int i = 0; i < 13; ++i) flags += i == part ? "00000000" : "01000000";
    return flags;
  }
};

TEST_F(Humanoid, RootMotionScalesWithTheModel) {
  const std::string giant = write_model("Giant.fbx", person(2.0, false), kHuman);
  const Clip& clip = import(write_walk(), {.model = giant});
  EXPECT_THAT(root_travel(clip, 0, 1).translation, is_at({2, 0, 0}, 1e-3));
  EXPECT_GT(lean(clip), 0.8);
  EXPECT_NE(library_->avatar(), nullptr);
  EXPECT_THAT(notes(), IsEmpty());

  EXPECT_THAT(
      root_travel(import(write_walk("loopBlendPositionXZ: 1, ", "motionNodeName: Hips, "), {.model = giant}),
                  0, 1)
          .translation,
      is_at({2, 0, 0}, 1e-3));
}

TEST_F(Humanoid, AGenericClipThatIsAddedByNameIsRetargeted) {
  const std::string walk = write_walk();
  const std::string generic = write_model("Plain.fbx", person(1.0, true), "animationType: 2");
  begin({.model = write_model("Giant.fbx", person(2.0, false), kHuman)});
  static_cast<void>(library_->find_named(walk, std::nullopt));
  const Index added = library_->add_as(generic, std::nullopt, "Added");
  bake();
  EXPECT_NEAR(glm::length(root_travel(character_.clips[added], 0, 1).translation), 2.0, 1e-3);
}

TEST_F(Humanoid, AClipThatIsAddedByNameHasNoSayInTheModel) {
  const std::string walk = write_walk();
  write_model("Far/Giant.fbx", person(2.0, false), kHuman);
  const std::string own = write_model("Near/Own.fbx", person(1.0, false), kHuman);
  begin({}, own + ".controller");
  static_cast<void>(library_->find_named(walk, std::nullopt));
  static_cast<void>(
      library_->add_as(write_model("Far/Giant@Run.fbx", person(2.0, true), kHuman), std::nullopt, "Run"));
  bake();
  EXPECT_EQ(library_->model(), own);
}

TEST_F(Humanoid, ATwinIsMadeOnlyWhenAskedFor) {
  const std::string generic =
      write_anim("Wag", "m_PositionCurves: [" + ramp("Hips/Tail", {}, {1, 0, 0}) + "]");
  const std::string walk = write_walk("orientationOffsetY: 30, ");
  import(walk);
  EXPECT_THAT(names_of(character_.clips), ElementsAre("Walk"));

  begin();
  for (const std::string& file : {walk, generic})
    library_->want_mirrored(library_->find_named(file, std::nullopt));
  bake();
  ASSERT_THAT(names_of(character_.clips), ElementsAre("Walk", "Wag", "Walk (mirrored)"));
  const std::vector<Clip>& clips = character_.clips;
  EXPECT_EQ(clips[0].mirrored, 2);
  EXPECT_EQ(clips[2].mirrored, 0);
  EXPECT_NEAR(lean(clips[2]), -lean(clips[0]), 1e-3);
  EXPECT_THAT(root_travel(clips[2], 0, 1).translation,
              is_at(root_travel(clips[0], 0, 1).translation * glm::dvec3(-1, 1, 1), 1e-3));

  const Clip& flipped = import(write_walk("mirror: 1, "));
  EXPECT_THAT(root_travel(flipped, 0, 1).translation, is_at({-1, 0, 0}, 1e-3));
  EXPECT_LT(lean(flipped), -0.4);
}

TEST_F(Humanoid, BonesComeFromTheMetaOrTheOptions) {
  std::string listed;
  std::map<std::string, std::string> bones;
  for (const HumanBone bone : kHumanBones) {
    if (!default_avatar()->has(bone)) continue;
    bones[name_of(bone)] = fmt::format("j{}", default_avatar()->joint(bone));
    listed += fmt::format("{}{{boneName: {}, humanName: {}}}", listed.empty() ? "" : ", ",
                          bones[name_of(bone)], name_of(bone));
  }
  const std::string description = fmt::format("{}, humanDescription: {{human: [{}]}}", kHuman, listed);
  const std::string walk = write_walk();
  const glm::dvec3 hand = position(import(walk), "LeftHand", 0.5);

  const std::string mapped = write_model("Mapped.fbx", person(1.0, false, true), description);
  EXPECT_THAT(position(import(walk, {.model = mapped}), bones["LeftHand"], 0.5), is_at(hand));
  const std::string bare = write_model("Bare.fbx", person(1.0, false, true), "");
  EXPECT_THAT(position(import(walk, {.model = bare, .bones = bones}), bones["LeftHand"], 0.5), is_at(hand));
  EXPECT_THAT(error_text([&] { return import(walk, {.model = bare}); }),
              HasSubstr("Bare.fbx: humanoid clips cannot play on it"));
  EXPECT_THAT(error_text([&] {
                return import(walk, {.model = mapped, .bones = {{"Hipz", "j0"}}});
              }),
              HasSubstr("unknown human bone 'Hipz'"));

  EXPECT_THAT(position(import(walk, {.model = write_model("Stale.fbx", person(1.0, false), description)}),
                       "LeftHand", 0.5),
              is_at(hand));
  EXPECT_THAT(notes(), has_note("warning", "its avatar names joints that it lacks"));
}

TEST_F(Humanoid, TheTPoseIsTheMetas) {
  // Unity's quaternion turns the left arm 10 degrees up.
  const glm::vec3 arm =
      default_avatar()->skeleton()[default_avatar()->joint(HumanBone::kLeftUpperArm)].rest.translation;
  const std::string walk =
      write_model("Walk.fbx", person(1.0, true),
                  fmt::format("{}, humanDescription: {{skeleton: [{{name: Walk(Clone)}}, {{name: "
                              "LeftUpperArm, position: {{x: {}, y: {}, z: {}}}, "
                              "rotation: {{x: 0, y: 0, z: -0.0871557, w: 0.9961947}}}}]}}",
                              kHuman, -arm.x, arm.y, arm.z));
  import(walk);
  const Avatar& avatar = *library_->avatar();
  const glm::dvec3 along = glm::normalize(avatar.t_position(HumanBone::kLeftLowerArm) -
                                          avatar.t_position(HumanBone::kLeftUpperArm));
  EXPECT_NEAR(along.y, std::sin(to_radians(10)), 0.01);
}

TEST_F(Humanoid, MusclesNeedNoModel) {
  const std::string muscles = fmt::format(
      "m_FloatCurves: [{}, {}, {}, {}", floats("RootT.y", line({{0, 1}})), floats("RootQ.w", line({{0, 1}})),
      floats("RootT.z", line({{0, 0}, {1, 2}})), floats("Left Arm Down-Up", line({{0, 1}})));
  const double scale = default_avatar()->human_scale();
  const Clip& clip = import(
      write_anim("Reach", "m_PositionCurves: [" + ramp("Hips/Prop", {}, {0, 0, 3}) + "], " + muscles + "]"));
  EXPECT_THAT(root_travel(clip, 0, 1).translation, is_at({0, 0, 2 * scale}, 1e-3));
  EXPECT_GT(lean(clip), 0.3);
  EXPECT_NEAR(glm::distance(position(clip, "Prop", 1.0), position(clip, "Hips", 1.0)), 3.0, 1e-3);
  EXPECT_THAT(character_.curves, IsEmpty());
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("a humanoid of ordinary build")));

  const Clip& moved =
      import(write_anim("Reach", muscles + ", " + floats("MotionT.x", line({{0, 0}, {1, 1}})) + "]"));
  EXPECT_THAT(root_travel(moved, 0, 1).translation, is_at({-scale, 0, 0}, 1e-3));
}

TEST_F(Humanoid, BodyPartsMaskBonesAndPathsTheRest) {
  import(write_walk());
  constexpr int kLeftArm = 5;
  EXPECT_THAT(masked("m_Mask: " + blocking(kLeftArm)),
              AllOf(Not(Contains("LeftLowerArm")), Contains("RightLowerArm"), Contains("Tail"),
                    Contains("Hips"), Contains("root")));
  EXPECT_THAT(masked("m_Mask: " + blocking(0) +
                     ", m_Elements: [{m_Path: Hips, m_Weight: 1}, {m_Path: Hips/Spine, m_Weight: 0}]"),
              AllOf(Contains("Spine"), Not(Contains("Tail")), Not(Contains("Hips")), Not(Contains("root"))));

  EXPECT_NEAR(lean(import(write_walk("maskType: 0, bodyMask: " + blocking(kLeftArm) + ", "))), 0.0, 0.02);
  EXPECT_THAT(import(write_walk("maskType: 0, bodyMask: " + blocking(0) + ", ")).root, IsEmpty());
}

TEST_F(Humanoid, TheNearestCharacterIsChosenAndTheOthersListed) {
  const std::string walk = write_walk();
  write_model("Hero/Models/Hero.fbx", person(1.0, false), kHuman);
  write_model("Hero/Models/Clip.fbx", person(1.0, true), kHuman);
  write_model("Hero/Statue.fbx", person(1.0, false), "animationType: 2");
  write_model("Orc/Orc.fbx", person(2.0, false), kHuman);
  const auto model_for = [&](const std::string& controller) {
    EXPECT_EQ(begin({}, (folder_.path() / "Assets" / controller).string()).find_named(walk, "Walk"), 0);
    bake();
    return library_->model();
  };
  EXPECT_THAT(model_for("Orc/Orc.controller"), EndsWith("Orc.fbx"));
  EXPECT_THAT(notes(), ElementsAre(AllOf(HasSubstr("--model"), EndsWith("Hero.fbx)"))));
  EXPECT_THAT(model_for("Shared.controller"), EndsWith("Hero.fbx"));
  EXPECT_THAT(notes(), ElementsAre(AllOf(HasSubstr("--model"), HasSubstr("Hero.fbx"), HasSubstr("Orc.fbx"))));
}

TEST_F(Humanoid, TheMannequinIsAModelToo) {
  const Clip& clip = import(write_walk(), {.model = "mannequin"});
  const double ratio = library_->avatar()->human_scale() / default_avatar()->human_scale();
  EXPECT_THAT(root_travel(clip, 0, 1).translation, is_at(ratio * glm::dvec3(1, 0, 0), 0.01));
}

}  // namespace
}  // namespace footfall::unity
