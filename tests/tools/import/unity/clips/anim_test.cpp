#include <fmt/core.h>

#include "shared/asset/sampling.h"
#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"
#include "tests/support/error_text.h"
#include "tests/tools/import/unity/clips/clip_fixture.h"

namespace footfall::unity {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Anim : public ClipFixture {
 protected:
  /// A clip in which the node `Box` has these keys for its position.
  const Clip& box(const std::string& keys, const std::string& settings = "m_StopTime: 2") {
    return import(
        write_anim("Box", "m_PositionCurves: [{path: Box, curve: {m_Curve: [" + keys + "]}}]", settings));
  }

  /// Where the point (1, 2, 3) lies, after a quarter turn about each axis in this order.
  glm::dvec3 turned(int order) {
    return position(import(write_anim("Turn", fmt::format("m_EulerCurves: [{}], m_PositionCurves: [{}]",
                                                          ramp("Arm", {}, {90, 90, 90},
                                                               fmt::format(", m_RotationOrder: {}", order)),
                                                          ramp("Arm/Hand", {1, 2, 3}, {1, 2, 3})))),
                    "Hand", 1.0);
  }
};

TEST_F(Anim, NodesComeFromPathsAndXIsNegated) {
  const Clip& clip = import(write_anim(
      "Move", fmt::format("m_PositionCurves: [{}, {}], m_ScaleCurves: [{}]", ramp("A/Tip", {}, {2, 4, 6}),
                          ramp("B/Tip", {}, {0, 1, 0}), ramp("B", {1, 1, 1}, {3, 3, 3}))));
  EXPECT_THAT(names_of(character_.skeleton), ElementsAre("A", "Tip", "B", "Tip_2"));
  EXPECT_THAT(position(clip, "Tip", 0.5), is_at({-1, 2, 3}));
  EXPECT_THAT(position(clip, "Tip_2", 0.5), is_at({0, 1, 0}));
  EXPECT_THAT(clip.root, IsEmpty());
  EXPECT_THAT(notes(), IsEmpty());
  EXPECT_EQ(library_->model(), "");
}

TEST_F(Anim, HermiteWeightedAndSteppedKeys) {
  EXPECT_NEAR(position(box("{time: 0, value: {y: 0}}, {time: 2, value: {y: 1}}"), "Box", 0.25).y, 0.15625,
              1e-4);

  const Clip& step = box("{time: 0, value: {y: 0}, outSlope: {y: Infinity}}, {time: 1, value: {y: 1}}");
  EXPECT_NEAR(position(step, "Box", (1.0 - 1.0 / 240) / 2).y, 0.0, 1e-4);
  EXPECT_NEAR(position(step, "Box", 0.5).y, 1.0, 1e-4);

  // Handles of 1 and 1/3: halfway along the Bezier curve, x is (3 + 2 + 1) / 8 and y is (3 + 1) / 8.
  const std::string weighted =
      "{{time: 0, value: {{y: 0}}, weightedMode: {}, outWeight: {{y: 1}}}}, {{time: 2, value: {{y: 1}}}}";
  EXPECT_NEAR(position(box(fmt::format(fmt::runtime(weighted), 2)), "Box", 0.75).y, 0.5, 1e-4);
  EXPECT_NEAR(position(box(fmt::format(fmt::runtime(weighted), 1)), "Box", 0.5).y, 0.5, 1e-4);
}

TEST_F(Anim, AFileThatIsCutShortIsNoticed) {
  import(write_anim("Whole", "m_ObjectHideFlags: 0, m_Events: []"));
  EXPECT_THAT(notes(), testing::Not(has_note("missing", "cut short")));
  import(write_anim("Cut", "m_ObjectHideFlags: 0"));
  EXPECT_THAT(notes(), has_note("missing", "cut short"));
}

TEST_F(Anim, ALowSampleRateDoesNotCoarsenTheCurve) {
  const Clip& clip = import(write_anim("Slow",
                                       "m_SampleRate: 1, m_PositionCurves: [{path: Box, curve: {m_Curve: "
                                       "[{time: 0, value: {y: 0}}, {time: 1, value: {y: 1}}]}}]"));
  EXPECT_NEAR(position(clip, "Box", 0.25).y, 0.15625, 1e-3);
}

// In Unity's axes a quarter turn about X takes (x, y, z) to (x, -z, y), about Y to (z, y, -x), and about Z to
// (-y, x, z). The results have X negated.
TEST_F(Anim, EveryRotationOrder) {
  EXPECT_THAT(turned(0), is_at({-3, 2, -1}));
  EXPECT_THAT(turned(1), is_at({-2, 1, -3}));
  EXPECT_THAT(turned(2), is_at({2, 1, 3}));
  EXPECT_THAT(turned(3), is_at({1, 3, 2}));
  EXPECT_THAT(turned(4), is_at({-1, -3, 2}));
  EXPECT_THAT(turned(5), is_at({-3, -2, 1}));
  EXPECT_THAT(error_text([&] { return turned(6); }), HasSubstr("the rotation order is 6"));
}

TEST_F(Anim, QuaternionsAreNormalised) {
  const Clip& clip = import(write_anim(
      "Turn",
      "m_RotationCurves: [{path: Arm, curve: {m_Curve: [{time: 0, value: {x: 0, y: 2, z: 0, w: 2}}]}}], "
      "m_PositionCurves: [" +
          ramp("Arm/Hand", {0, 0, 1}, {0, 0, 1}) + "]"));
  EXPECT_THAT(position(clip, "Hand", 0.5), is_at({-1, 0, 0}));
}

// Recorded from Unity 6: the position and rotation after 0.8 s, and after 1.2 s.
TEST_F(Anim, CurvesOnTheObjectItselfAreRootMotion) {
  const Clip& clip = import(
      write_anim("Arc",
                 fmt::format("m_PositionCurves: [{}, {}], m_EulerCurves: [{}]", ramp("", {}, {2, 0, 1}),
                             ramp("Child", {}, {4, 0, 0}), ramp("", {}, {0, 90, 0})),
                 "m_StopTime: 1, m_LoopTime: 1"));
  EXPECT_THAT(root_travel(clip, 0, 0.8).translation, is_at({-1.6, 0, 0.8}));
  EXPECT_THAT(root_travel(clip, 0, 1.2).translation, is_at({-2.2, 0, 0.6}));
  EXPECT_NEAR(root_travel(clip, 0, 1.2).yaw, to_radians(-108), 2e-4);
  EXPECT_THAT(position(clip, "Child", 0.8), is_at({-3.2, 0, 0}));
  EXPECT_TRUE(clip.height_baked);
}

TEST_F(Anim, TheObjectsTiltAndScaleStayInThePose) {
  const Clip& clip = import(
      write_anim("Tip", fmt::format("m_EulerCurves: [{}], m_ScaleCurves: [{}], m_PositionCurves: [{}, {}]",
                                    ramp("", {}, {90, 0, 0}), ramp("", {1, 1, 1}, {2, 2, 2}),
                                    ramp("", {}, {0, 3, 0}), ramp("Top", {0, 1, 0}, {0, 1, 0}))));
  EXPECT_THAT(position(clip, "Top", 1.0), is_at({0, 0, 2}));
  EXPECT_THAT(root_travel(clip, 0, 1).translation, is_at({0, 3, 0}));
  EXPECT_FALSE(clip.height_baked);
}

TEST_F(Anim, RootCurvesAreProjectedAndMotionCurvesAreNot) {
  const std::string fields = "m_PositionCurves: [" + ramp("Pelvis", {0, 1, 0}, {1, 1, 2}) +
                             "], m_FloatCurves: [" + floats("RootT.x", line({{0, 0}, {1, 1}})) + ", " +
                             floats("RootT.z", line({{0, 0}, {1, 2}}));
  const std::string baked = "m_StopTime: 1, m_LoopBlendPositionXZ: 1";

  const Clip& free = import(write_anim("Walk", fields + "]"));
  EXPECT_THAT(root_travel(free, 0, 1).translation, is_at({-1, 0, 2}));
  EXPECT_THAT(position(free, "Pelvis", 1.0), is_at({0, 1, 0}));
  EXPECT_THAT(import(write_anim("Walk", fields + "]", baked)).root, IsEmpty());

  const Clip& moved =
      import(write_anim("Walk", fields + ", " + floats("MotionT.z", line({{0, 0}, {1, 2}})) + "]", baked));
  EXPECT_THAT(root_travel(moved, 0, 1).translation, is_at({0, 0, 2}));
  EXPECT_THAT(position(moved, "Pelvis", 1.0), is_at({-1, 1, 0}));
}

TEST_F(Anim, UsefulFloatsBecomeCurvesAndTheRestOneNote) {
  const std::string rise = line({{0, 0}, {1, 100}});
  const std::string file = write_anim(
      "Floats",
      fmt::format("m_FloatCurves: [{}, {}, {}, {}, {}, {}], m_PPtrCurves: [{{attribute: m_Sprite}}]",
                  floats("Speed", rise), floats("blendShape.Smile", rise, 137, "Face"),
                  floats("m_Weight", rise, 114, "Rig/HandIK"), floats("material._Glow", rise, 137, "Face"),
                  floats("m_IsActive", rise, 1, "Hat"), floats("m_Color.a", rise, 114)));
  ASSERT_EQ(begin().find(file, 7400000).clip, 0);
  character_.controller.parameters = {{"Other"}, {"Speed", ParameterType::kFloat, 3.0}};
  bake();
  EXPECT_THAT(character_.curves,
              ElementsAre(Curve{"Speed", 3.0f, 1}, Curve{"Smile"}, Curve{"HandIK.m_Weight"}));
  EXPECT_NEAR(curve_value(character_.clips[0], "Speed", 0.25), 25.0, 1e-4);
  EXPECT_NEAR(curve_value(character_.clips[0], "Smile", 0.25), 0.25, 1e-6);
  EXPECT_THAT(character_.skeleton, IsEmpty());
  EXPECT_THAT(
      notes(),
      ElementsAre(HasSubstr("no use for 4 of the clips' curves: m_Color, m_IsActive, m_Sprite, material")));
}

TEST_F(Anim, EventsAreSortedAndKeepTheirPayloads) {
  write_meta("Thud.wav", "");
  const Clip& clip =
      import(write_anim("Events",
                        "m_Events: [{time: 9, functionName: End}, {time: 1, functionName: }, {time: 1.5, "
                        "functionName: Step, data: left, floatParameter: .5, "
                        "intParameter: -3, objectReferenceParameter: {fileID: 8300000, guid: " +
                            guid_of("Thud.wav") + ", type: 3}}]",
                        "m_StartTime: 1, m_StopTime: 3, m_LoopTime: 1, m_CycleOffset: .25"));
  EXPECT_EQ(clip.seconds, 2.0);
  EXPECT_TRUE(clip.loop);
  EXPECT_EQ(clip.cycle_offset, 0.25);
  EXPECT_THAT(clip.events,
              ElementsAre(ClipEvent{"Step", 0.25, 0.5f, -3, "left", "Thud"}, ClipEvent{"End", 1.0}));
  EXPECT_THAT(notes(), has_note("ignored", "names no function"));
}

TEST_F(Anim, LoopPoseClosesTheSeamOnlyOfALoop) {
  const std::string keys = "{time: 0, value: {y: 0}}, {time: 2, value: {y: 1}}";
  EXPECT_NEAR(position(box(keys, "m_StopTime: 2, m_LoopTime: 1, m_LoopBlend: 1"), "Box", 0.25).y,
              0.15625 - 0.25, 1e-4);
  EXPECT_NEAR(position(box(keys, "m_StopTime: 2, m_LoopTime: 0, m_LoopBlend: 1"), "Box", 1.0).y, 1.0, 1e-4);
}

TEST_F(Anim, ALegacyClipGoesByItsKeysAndWrapMode) {
  const auto legacy = [&](int wrap) -> const Clip& {
    return import(write_anim("Old",
                             fmt::format("m_Legacy: 1, m_WrapMode: {}, m_FloatCurves: [{}]", wrap,
                                         floats("X", line({{0, 0}, {3, 1}}))),
                             "m_StopTime: 1, m_LoopTime: 1"));
  };
  EXPECT_EQ(legacy(1).seconds, 3.0);
  EXPECT_FALSE(legacy(1).loop);
  EXPECT_TRUE(legacy(4).loop);
  EXPECT_THAT(notes(), has_note("ignored", "Ping Pong"));
}

TEST_F(Anim, PosesAndTimersStaySmall) {
  const Clip& pose = box("{time: 0, value: {y: 2}}", "m_StopTime: 0");
  EXPECT_EQ(pose.seconds, 0.0);
  EXPECT_THAT(position(pose, "Box", 0.5), is_at({0, 2, 0}));
  EXPECT_EQ(box("{time: 0, value: {y: 2}}, {time: 1e6, value: {y: 2}}", "m_StopTime: 1e6").key_count, 2);
}

TEST_F(Anim, AnAdditiveReferenceIsFoundToo) {
  write_anim("Rest", "m_Legacy: 0", "m_StopTime: 4");
  const auto settings = [](const std::string& file) {
    return "m_StopTime: 1, m_HasAdditiveReferencePose: 1, m_AdditiveReferencePoseTime: 1, "
           "m_AdditiveReferencePoseClip: {fileID: 7400000, guid: " +
           guid_of(file) + ", type: 2}";
  };
  const Clip& lean = import(write_anim("Lean", "m_Legacy: 0", settings("Rest.anim")));
  EXPECT_THAT(names_of(character_.clips), ElementsAre("Lean", "Rest"));
  EXPECT_EQ(lean.reference_clip, 1);
  EXPECT_EQ(lean.reference_phase, 0.25);

  EXPECT_EQ(import(write_anim("Lean", "m_Legacy: 0", settings("Gone.anim"))).reference_clip, kNone);
  EXPECT_THAT(notes(), has_note("missing", "additive reference pose"));
}

TEST_F(Anim, WhatCannotBeReadIsSaid) {
  import(write_anim("Packed", "m_CompressedRotationCurves: [{m_Path: Hips}]"));
  EXPECT_THAT(notes(), has_note("missing", "1 compressed rotation curves"));

  const std::string broken =
      write_anim("Broken", "m_FloatCurves: [" + floats("X", "{m_Curve: [{time: 0, value: NaN}]}") + "]");
  EXPECT_THAT(begin().find(broken, 7400000).missing, AllOf(HasSubstr("Broken.anim:4"), HasSubstr("NaN")));
  EXPECT_THAT(library_->find(broken, 5).missing, HasSubstr("no clip with the id 5"));
  EXPECT_THAT(library_->find(write_meta("Gone.anim", ""), 7400000).missing,
              HasSubstr("but the asset is not"));
  EXPECT_THAT(error_text([&] { return library_->find_named(broken, "Brokn"); }), HasSubstr("did you mean"));
  bake();
  EXPECT_THAT(character_.clips, IsEmpty());
}

TEST_F(Anim, AddedClipsKeepTheirNames) {
  const std::string file = write_anim("Walk", "m_Legacy: 0");
  EXPECT_EQ(begin().find(file, 7400000).clip, 0);
  EXPECT_EQ(library_->find_named(file, "Walk"), 0);
  EXPECT_EQ(library_->add_as(file, std::nullopt, "Walk"), 1);
  EXPECT_EQ(library_->add_empty("Blank"), 2);
  bake();
  EXPECT_THAT(names_of(character_.clips), ElementsAre("Walk_2", "Walk", "Blank"));
  EXPECT_EQ(character_.clips[2].seconds, 0.0);
}

TEST_F(Anim, MasksGoByPathAndAreNotInherited) {
  import(write_anim("Move", fmt::format("m_PositionCurves: [{}, {}, {}]", ramp("", {}, {0, 0, 1}),
                                        ramp("A/B", {}, {}), ramp("C", {}, {}))));
  EXPECT_THAT(masked("m_Elements: []"), ElementsAre("Object", "A", "B", "C", "root"));
  EXPECT_THAT(
      masked("m_Elements: [{m_Path: , m_Weight: 0}, {m_Path: A, m_Weight: 0}, {m_Path: A/B, m_Weight: 1}]"),
      ElementsAre("B"));
  EXPECT_THAT(masked("m_Elements: [{m_Path: , m_Weight: 1}, {m_Path: A, m_Weight: 1}]"),
              ElementsAre("Object", "A", "root"));
}

}  // namespace
}  // namespace footfall::unity
