#include <fmt/core.h>

#include "shared/asset/sampling.h"
#include "shared/asset/suggest.h"
#include "tests/support/error_text.h"
#include "tests/tools/import/unity/clips/clip_fixture.h"
#include "tools/import/unity/clips/model_meta.h"

namespace footfall::unity {
namespace {

using fbx_writer::Id;
using fbx_writer::triple;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

class ClipsOfAModel : public ClipFixture {
 protected:
  /// Rig/Base/Arm/Hand, each 1 m above the last. In each take of 2 s, Base goes 4 m along Z and Arm 2 m along
  /// X.
  static fbx_writer::File crane(const std::vector<std::string>& takes = {"Take 001"},
                                double rig_scale = 1.0) {
    fbx_writer::File fbx;
    const fbx_writer::Record up = triple("Lcl Translation", {0, 1 / rig_scale, 0});
    const Id base =
        fbx.joint("Base", fbx.joint("Rig", 0, {triple("Lcl Scaling", glm::dvec3(rig_scale))}), {up});
    const Id arm = fbx.joint("Arm", base, {up});
    fbx.joint("Hand", arm, {up});
    for (const std::string& name : takes) {
      const Id layer = fbx.take(name, 0, 2);
      fbx.animate(layer, base, "Lcl Translation", "d|Z", {{0, 0}, {2, 4}});
      fbx.animate(layer, arm, "Lcl Translation", "d|X", {{0, 0}, {2, 2}});
    }
    return fbx;
  }

  static fbx_writer::File skinned_crane(double rig_scale = 1.0) {
    fbx_writer::File fbx = crane({}, rig_scale);
    add_skin(fbx);
    return fbx;
  }

  static std::string clips(const std::string& list) { return "animations: {clipAnimations: [" + list + "]}"; }

  static std::string copies(const std::string& model) {
    return "avatarSetup: 2, lastHumanDescriptionAvatarSource: {fileID: 9000000, guid: " + guid_of(model) +
           ", type: 3}";
  }

  /// The only clip of a crane with these settings, which is its own model.
  const Clip& cut(const std::string& importer) {
    const std::string file = write_model("Crane.fbx", crane(), importer);
    return import(file, {.model = file});
  }

  std::string found(const std::string& file, std::int64_t file_id) {
    const FoundClip clip = begin().find(file, file_id);
    if (clip.clip == kNone) return clip.missing;
    bake();
    EXPECT_EQ(library_->name_of(file, file_id), character_.clips[clip.clip].name);
    return character_.clips[clip.clip].name;
  }

  std::string lift(const std::string& path) {
    return write_anim("Lift", "m_PositionCurves: [" + ramp(path, {0, 0.01, 0}, {0, 0.02, 0}) + "]");
  }
};

TEST(ClipId, IsTheHashThatUnityWrites) {
  EXPECT_EQ(hashed_clip_id("mixamo.com"), -203655887218126122);
  EXPECT_EQ(hashed_clip_id("Idle"), -3100369314251171874);
}

TEST_F(ClipsOfAModel, AClipIsFoundByEachKindOfId) {
  const std::string file = write_model(
      "Crane.fbx", crane({"mixamo.com", "Other"}),
      "fileIDToRecycleName: {7400000: Stale, 7400002: B}, internalIDToNameTable: [{first: {74: -5}, second: "
      "C}], " +
          clips("{name: A, takeName: mixamo.com}, {name: B, takeName: Other}, {name: C, takeName: Other}, "
                "{name: D, takeName: Other, internalID: 9007199254740993}, {name: Idle, takeName: Other}"));
  EXPECT_EQ(found(file, 7400002), "B");
  EXPECT_EQ(found(file, -5), "C");
  EXPECT_EQ(found(file, 9007199254740993), "D");
  EXPECT_EQ(found(file, -3100369314251171874), "Idle");
  EXPECT_EQ(found(file, -203655887218126122), "A");
  EXPECT_THAT(found(file, 7400000),
              HasSubstr("no longer has the clip 'Stale'; assign one of these again: A, B"));

  EXPECT_EQ(found(write_model("Crane@Walk.fbx", crane(), ""), 42), "Walk");
  EXPECT_THAT(notes(), has_note("warning", "its only clip, 'Walk', is used"));
}

TEST_F(ClipsOfAModel, CollidingNamesTakeTheirFilesStem) {
  const std::string walk = write_model("Walk.fbx", crane({"mixamo.com"}), "");
  const std::string run = write_model("Run.FBX", crane({"mixamo.com"}), "");
  const std::string jump = write_model("Jump.fbx", crane({"Leap"}), "");
  begin();
  for (const std::string& file : {walk, run, walk, jump})
    EXPECT_THAT(library_->find_all(file), testing::SizeIs(1));
  bake();
  EXPECT_THAT(names_of(character_.clips), ElementsAre("Walk", "Run", "Leap"));
}

TEST_F(ClipsOfAModel, ARangeMayBeFractionalAndNameAnotherTake) {
  const Clip& clip =
      cut(clips("{name: Part, takeName: Renamed, firstFrame: 7.5, lastFrame: 37.5, loopTime: 1, "
                "events: [{time: .5, functionName: Late}, {time: .25, functionName: Early}], "
                "curves: [{name: Grip, curve: " +
                line({{0, 0}, {1, 8}}) + "}]}"));
  EXPECT_NEAR(clip.seconds, 1.0, 1e-9);
  EXPECT_EQ(clip.key_count, 61);
  EXPECT_TRUE(clip.loop);
  EXPECT_THAT(position(clip, "Arm", 0.0), is_at({0.25, 2, 0.5}));
  EXPECT_THAT(clip.events, ElementsAre(ClipEvent{"Early", 0.25}, ClipEvent{"Late", 0.5}));
  EXPECT_NEAR(curve_value(clip, "Grip", 0.25), 2.0, 1e-5);
  EXPECT_THAT(notes(), IsEmpty());
  for (const char* name : {"Part", "Take 001"})
    EXPECT_NEAR(library_->source_pose()(name, 1.75)[1].translation.z, 3.5, 1e-5);
  EXPECT_THAT(error_text([&] { return library_->source_pose()("Prat", 0.0); }), HasSubstr("Part"));
}

TEST_F(ClipsOfAModel, ARangePastTheTakeHoldsItsEnd) {
  const Clip& clip = cut(clips("{name: Long, firstFrame: 30, lastFrame: 90}"));
  EXPECT_NEAR(clip.seconds, 2.0, 1e-9);
  EXPECT_THAT(position(clip, "Base", 0.75), is_at({0, 1, 4}));
  EXPECT_THAT(notes(), has_note("warning", "30 to 90, reach outside its take's, 0 to 60"));
}

TEST_F(ClipsOfAModel, AWholeTakeIsItsDeclaredSpanAndCustomPropertiesAreOptional) {
  fbx_writer::File fbx;
  const Id base = fbx.joint("Base", 0, {fbx_writer::number("Grip", 0.0, "A+U")});
  const Id layer = fbx.take("Take", 1, 2);
  fbx.animate(layer, base, "Lcl Translation", "d|Z", {{0, 0}, {1, 1}, {3, 3}, {4, 4}, {5, 5}});
  fbx.animate(layer, base, "Grip", "d|Grip", {{0, 0}, {5, 5}});
  EXPECT_NEAR(import(write_model("Part.fbx", fbx, "animationType: 2")).seconds, 1.0, 1e-9);
  EXPECT_THAT(character_.curves, IsEmpty());
  const Clip& clip = import(write_model("Part.fbx", fbx, "animations: {importAnimatedCustomProperties: 1}"));
  EXPECT_NEAR(curve_value(clip, "Grip", 0.5), 1.5, 1e-4);
}

TEST_F(ClipsOfAModel, ScaleFollowsTheImportSettings) {
  EXPECT_THAT(position(cut("meshes: {globalScale: 2, useFileScale: 1}"), "Base", 1.0), is_at({0, 2, 8}));
  fbx_writer::File centimetres = crane();
  centimetres.settings = {fbx_writer::number("UnitScaleFactor", 1.0)};
  const auto height = [&](int use_file_scale) {
    const std::string file =
        write_model("Small.fbx", centimetres,
                    fmt::format("meshes: {{globalScale: 3, useFileScale: {}}}", use_file_scale));
    return position(import(file), "Base", 0.0).y;
  };
  EXPECT_NEAR(height(1), 0.03, 1e-6);
  EXPECT_NEAR(height(0), 3.0, 1e-6);
}

TEST_F(ClipsOfAModel, GenericRootMotionNeedsANode) {
  EXPECT_THAT(cut("animationType: 2").root, IsEmpty());

  const std::string root = "humanDescription: {rootMotionBoneName: Base}, ";
  const Clip& rooted = cut(root + clips("{name: Go, level: .25}"));
  EXPECT_THAT(root_travel(rooted, 0, 1).translation, is_at({0, 0, 4}));
  EXPECT_THAT(position(rooted, "Base", 1.0), is_at({0, 0.75, 0}));
  EXPECT_THAT(masked("m_Elements: [{m_Path: Rig/Base, m_Weight: 1}]"), ElementsAre("Base", "root"));
  EXPECT_THAT(cut(root + clips("{name: Go, loopBlendPositionXZ: 1}")).root, IsEmpty());

  const Clip& moved =
      cut(root +
          "animations: {motionNodeName: Rig/Base/Arm, clipAnimations: [{name: Go, loopBlendPositionXZ: 1}]}");
  EXPECT_THAT(root_travel(moved, 0, 1).translation, is_at({2, 0, 4}));
  EXPECT_THAT(position(moved, "Arm", 1.0), is_at({0, 2, 0}));

  cut("animations: {motionNodeName: Gone}");
  EXPECT_THAT(notes(), has_note("missing", "Root Motion Node, 'Gone'"));
}

TEST_F(ClipsOfAModel, AClipsMaskDropsCurves) {
  const std::string mask = "{{name: Go, maskType: {}, transformMask: [{{path: Rig/Base, weight: 0}}]}}";
  EXPECT_THAT(position(cut(clips(fmt::format(fmt::runtime(mask), 0))), "Arm", 1.0), is_at({2, 2, 0}));
  EXPECT_THAT(position(cut(clips(fmt::format(fmt::runtime(mask), 3))), "Arm", 1.0), is_at({2, 2, 4}));
}

TEST_F(ClipsOfAModel, AnAdditiveReferenceMayLieOutsideTheRange) {
  const std::string clip =
      "{{name: Lean, firstFrame: 30, lastFrame: 60, hasAdditiveReferencePose: 1, additiveReferencePoseFrame: "
      "{}}}";
  EXPECT_NEAR(cut(clips(fmt::format(fmt::runtime(clip), 45))).reference_phase, 0.5, 1e-9);
  ASSERT_EQ(cut(clips(fmt::format(fmt::runtime(clip), 15))).reference_clip, 1);
  EXPECT_THAT(position(character_.clips[1], "Base", 0.0), is_at({0, 1, 1}));
}

TEST_F(ClipsOfAModel, AnimPositionsAreInTheUnitsOfAScaledTopNode) {
  const std::string model = write_model("Crane.fbx", skinned_crane(100.0), "");
  for (const char* path : {"Rig/Base/Arm", "Base/Arm"}) {
    EXPECT_THAT(position(import(lift(path)), "Hand", 1.0), is_at({0, 4, 0}));
    EXPECT_EQ(library_->model(), model);
    EXPECT_THAT(notes(), IsEmpty());
  }
  const Clip& scaled =
      import(write_anim("Grow", "m_ScaleCurves: [" + ramp("Rig", glm::dvec3(100), glm::dvec3(200)) + "]"));
  EXPECT_THAT(position(scaled, "Hand", 1.0), is_at({0, 6, 0}));
}

TEST_F(ClipsOfAModel, PathsThatAreNotTheModelsAreReported) {
  const std::string model = write_model("Crane.fbx", skinned_crane(), "");
  EXPECT_THAT(position(import(lift("Armature/rig:Arm"), {.model = model}), "Arm", 1.0), is_at({0, 1.02, 0}));
  EXPECT_THAT(notes(), has_note("warning", "go by their nodes' names"));
  EXPECT_THAT(import(lift("Rig/Tail"), {.model = model}).tracks, IsEmpty());
  EXPECT_THAT(notes(), has_note("ignored", "lacks these nodes, so their curves do nothing: Tail"));

  const auto add_tail = [](Skeleton& skeleton) { skeleton.push_back({"Tail", 0}); };
  EXPECT_THAT(position(import(lift("Rig/Tail"), {.model = model, .add_joints = add_tail}), "Tail", 1.0),
              is_at({0, 0.02, 0}));
}

TEST_F(ClipsOfAModel, TheModelIsTheAvatarsSource) {
  write_model("A.fbx", skinned_crane(), "");
  write_model("Far/Hero.fbx", skinned_crane(), "humanDescription: {rootMotionBoneName: Base}");
  EXPECT_THAT(root_travel(import(write_model("Walk.fbx", crane(), copies("Far/Hero.fbx"))), 0, 1).translation,
              is_at({0, 0, 4}));
  EXPECT_THAT(library_->model(), EndsWith("Hero.fbx"));
  EXPECT_THAT(notes(), IsEmpty());

  import(write_model("Far/Hero@Run.fbx", crane(), ""));
  EXPECT_THAT(library_->model(), EndsWith("Hero.fbx"));

  write_meta("Absent.fbx", "animationType: 2");
  import(write_model("Walk.fbx", crane(), copies("Absent.fbx")));
  EXPECT_THAT(library_->model(), EndsWith("Walk.fbx"));
  EXPECT_THAT(notes(), has_note("warning", "Absent.fbx: its .meta is there, but the model is not"));

  import(write_model("Walk.fbx", crane(), copies("Gone.fbx")));
  EXPECT_THAT(notes(), has_note("warning", "as its model is missing (no .meta file below"));
}

TEST_F(ClipsOfAModel, RivalModelsAreListed) {
  write_model("Far/A.fbx", skinned_crane(), "");
  write_model("B.fbx", skinned_crane(), "");
  import(lift("Rig/Base"));
  EXPECT_THAT(library_->model(), EndsWith("B.fbx"));
  EXPECT_THAT(notes(), ElementsAre(AllOf(HasSubstr("--model"), EndsWith("A.fbx)"))));
  import(lift("Door"));
  EXPECT_THAT(names_of(character_.skeleton), ElementsAre("Door"));
}

TEST_F(ClipsOfAModel, EachUnreadableModelHasItsMend) {
  const auto with_bytes = [&](const std::string& name, const std::string& bytes) {
    write_meta(name, "");
    return found(folder_.write("Assets/" + name, bytes).string(), 7400000);
  };
  EXPECT_THAT(with_bytes("Hero.blend", "BLENDER-v300"),
              HasSubstr("export it as Hero.fbx, and rename its .meta"));
  EXPECT_THAT(
      with_bytes("Old.fbx", "; FBX 6.1.0 project file\nFBXHeaderExtension: {\n FBXVersion: 6100\n}\n"),
      AllOf(HasSubstr("this is FBX 6.1"), HasSubstr("export it again")));
  EXPECT_THAT(with_bytes("Big.fbx", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"),
              HasSubstr("git lfs pull"));
  EXPECT_THAT(found(write_model("Off.fbx", crane(), "importAnimation: 0"), 1),
              HasSubstr("tick Import Animation"));
  EXPECT_THAT(found(write_model("Flat.fbx", crane(), "meshes: {globalScale: 0}"), 1),
              HasSubstr("Scale Factor"));
  EXPECT_THAT(found(write_model("Still.fbx", crane({}), ""), 1), HasSubstr("it has no animation"));
  EXPECT_THAT(found(write_model("Back.fbx", crane(), clips("{name: A, firstFrame: 9, lastFrame: 2}")), 1),
              HasSubstr("ends before it starts"));
  EXPECT_THAT(found(write_model("Two.fbx", crane({"X", "Y"}), clips("{name: A, takeName: Gone}")), 1),
              HasSubstr("Source Take"));

  const std::string absent =
      write_meta("Crouch.fbx", "fileIDToRecycleName: {7400002: Low}, " + clips("{name: High}, {name: Low}"));
  EXPECT_THAT(found(absent, 7400002), HasSubstr("restore it"));
  EXPECT_EQ(library_->name_of(absent, 7400002), "Low");
}

}  // namespace
}  // namespace footfall::unity
