#include "tests/tools/import/formats/fbx_fixture.h"

namespace footfall::fbx_writer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FbxSkeleton : public Fixture {
 protected:
  /// Where the point `offset` of a top joint with these properties lies.
  glm::dvec3 place(const Properties& properties, const glm::dvec3& offset) {
    const std::string name = "Tip" + std::to_string(fbx.objects.size());
    fbx.joint(name, fbx.joint("Top", 0, properties), {triple("Lcl Translation", offset)});
    return rest_position(*open(), name);
  }

  /// Two scaled joints, then an arm turned a quarter about Z, then a hand one unit along the arm.
  Id add_scaled_chain(std::int64_t inherit_type) {
    fbx.model_template = {integer("InheritType", 1)};
    const Id top = fbx.joint("Top", 0, {triple("Lcl Scaling", {5, 5, 5})});
    const Id chest = fbx.joint("Chest", top, {triple("Lcl Scaling", {2, 3, 1})});
    const Id arm = fbx.joint("Arm", chest,
                             {integer("InheritType", inherit_type), triple("Lcl Translation", {1, 0, 0}),
                              triple("Lcl Rotation", {0, 0, 90})});
    fbx.joint("Hand", arm, {triple("Lcl Translation", {1, 0, 0})});
    return chest;
  }
};

INSTANTIATE_TEST_SUITE_P(, FbxSkeleton, every_encoding(), encoding_name);

TEST_P(FbxSkeleton, ParentsComeFirstAndNamesAreKeptApart) {
  const Id hand = fbx.joint("rig:Hand");
  const Id hips = fbx.joint("Left Hip");
  fbx.connect(hand, hips);
  fbx.joint("rig:Hand", hips);
  fbx.joint("Cr\xe2ne", hand);
  const auto file = open();
  EXPECT_THAT(names_of(file->skeleton), ElementsAre("Left Hip", "rig:Hand", "Crâne", "rig:Hand_2"));
  EXPECT_EQ(file->skeleton[3].parent, 0);
  EXPECT_TRUE(file->takes.empty());
}

TEST_P(FbxSkeleton, SceneryIsLeftOutUnlessItMovesOrHoldsAJoint) {
  fbx.object("Model", "Camera", "Camera", 0);
  fbx.object("Model", "Lamp", "Light", 0);
  fbx.object("Geometry", "", "Mesh", fbx.object("Model", "Door", "Mesh", 0));
  fbx.object("Deformer", "", "Skin",
             fbx.object("Geometry", "", "Mesh", fbx.object("Model", "Body", "Mesh", 0)));
  fbx.joint("Socket", fbx.object("Model", "Torch", "Light", 0));
  const Id dolly = fbx.object("Model", "Dolly", "Camera", 0);
  fbx.animate(fbx.take("Take", 0, 1), dolly, "Lcl Translation", "d|X", {{0, 0}, {1, 1}});
  EXPECT_THAT(names_of(open()->skeleton), ElementsAre("Door", "Torch", "Socket", "Dolly"));
}

TEST_P(FbxSkeleton, TemplatesSupplyWhatAModelLeavesOut) {
  fbx.model_template = {triple("Lcl Translation", {0, 2, 0})};
  EXPECT_TRUE(is_near(place({}, {1, 0, 0}), {1, 2, 0}));
}

TEST_P(FbxSkeleton, UnitsEndUpInTheTranslations) {
  fbx.settings.clear();
  EXPECT_TRUE(is_near(place({triple("Lcl Translation", {0, 100, 0})}, {50, 0, 0}), {0.5, 1, 0}));
  EXPECT_EQ(open()->skeleton[0].rest.scale, glm::vec3(1.0f));
  EXPECT_TRUE(is_near(open({.unit = 0.1})->skeleton[1].rest.translation, {5, 0, 0}));
  fbx.settings = {number("UnitScaleFactor", 2.54)};
  EXPECT_TRUE(is_near(open()->skeleton[1].rest.translation, {1.27, 0, 0}));
}

TEST_P(FbxSkeleton, ATopNodeThatConvertsUnitsLosesItsScale) {
  fbx.settings.clear();
  EXPECT_TRUE(is_near(
      place({triple("Lcl Scaling", {100, 100, 100}), triple("Lcl Translation", {0, 100, 0})}, {2, 0, 0}),
      {2, 1, 0}));
  EXPECT_EQ(open()->skeleton[0].rest.scale, glm::vec3(1.0f));
}

TEST_P(FbxSkeleton, ZUpIsTurnedUpright) {
  fbx.settings.insert(fbx.settings.end(),
                      {integer("UpAxis", 2), integer("FrontAxis", 1), integer("FrontAxisSign", -1)});
  EXPECT_TRUE(is_near(place({triple("Lcl Translation", {0, 0, 10})}, {1, 2, 3}), {1, 13, -2}));
}

TEST_P(FbxSkeleton, LeftHandedAxesAreMirroredWithoutANegativeScale) {
  fbx.settings.push_back(integer("FrontAxisSign", -1));
  // A quarter turn about Y takes (1, 2, 3) to (3, 2, -1).
  EXPECT_TRUE(is_near(place({triple("Lcl Rotation", {0, 90, 0})}, {1, 2, 3}), {3, 2, 1}));
  EXPECT_EQ(open()->skeleton[0].rest.scale, glm::vec3(1.0f));
}

TEST_P(FbxSkeleton, EveryRotationOrder) {
  // Quarter turns take (x, y, z) to (x, -z, y) about X, (z, y, -x) about Y, and (-y, x, z) about Z.
  const std::vector<glm::dvec3> by_order = {{3, 2, -1}, {2, 1, -3}, {-2, 1, 3},
                                            {-1, 3, 2}, {1, -3, 2}, {3, -2, 1}};
  for (std::size_t order = 0; order < by_order.size(); ++order) {
    const Properties turned = {integer("RotationActive", 1), integer("RotationOrder", static_cast<Id>(order)),
                               triple("Lcl Rotation", {90, 90, 90})};
    EXPECT_TRUE(is_near(place(turned, {1, 2, 3}), by_order[order])) << order;
  }
}

TEST_P(FbxSkeleton, PreAndPostRotationApplyOnlyWhenActive) {
  Properties turned = {triple("PreRotation", {90, 0, 90}), triple("Lcl Rotation", {0, 90, 0}),
                       triple("PostRotation", {0, 0, 90}), integer("RotationOrder", 5)};
  EXPECT_TRUE(is_near(place(turned, {1, 2, 3}), {3, 2, -1}));
  turned.push_back(integer("RotationActive", 1));
  // Undoing the post-rotation gives (2, -1, 3); then (3, -1, -2); then X and Z in that order: (3, 2, -1),
  // (-2, 3, -1).
  EXPECT_TRUE(is_near(place(turned, {1, 2, 3}), {-2, 3, -1}));
}

TEST_P(FbxSkeleton, PivotsAndOffsets) {
  const Properties pivoted = {triple("Lcl Scaling", {2, 2, 2}),   triple("ScalingPivot", {1, 0, 0}),
                              triple("ScalingOffset", {0, 0, 1}), triple("Lcl Rotation", {0, 0, 90}),
                              triple("RotationPivot", {0, 1, 0}), triple("RotationOffset", {10, 0, 0})};
  // (3, 0, 0) scales to (5, 0, 0), shifts to (5, 0, 1), turns to (1, 6, 1), and shifts again.
  EXPECT_TRUE(is_near(place(pivoted, {3, 0, 0}), {11, 6, 1}));
}

TEST_P(FbxSkeleton, TurningAboutAPivotAnimatesTheTranslation) {
  const Id door = fbx.joint("Door", 0, {triple("RotationPivot", {1, 0, 0})});
  fbx.animate(fbx.take("Open", 0, 1), door, "Lcl Rotation", "d|Z", {{0, 0}, {1, 180}});
  const auto file = open();
  EXPECT_TRUE(file->takes.at(0).animated[0].translation);
  EXPECT_TRUE(is_near(position_at(*file, "Door", 0.5), {1, -1, 0}));
}

TEST_P(FbxSkeleton, InheritingAlongOwnAxes) {
  add_scaled_chain(0);
  EXPECT_TRUE(is_near(rest_position(*open(), "Hand"), {10, 10, 0}));
}

TEST_P(FbxSkeleton, InheritingByMatrixProduct) {
  add_scaled_chain(1);
  EXPECT_TRUE(is_near(rest_position(*open(), "Hand"), {10, 15, 0}));
}

TEST_P(FbxSkeleton, InheritingAllButTheParentsScale) {
  add_scaled_chain(2);
  EXPECT_TRUE(is_near(rest_position(*open(), "Hand"), {10, 5, 0}));
}

TEST_P(FbxSkeleton, PositionsAreExactWhereUndoingAScaleWouldShear) {
  const Id chest = fbx.joint("Chest", 0, {triple("Lcl Scaling", {2, 3, 1})});
  const Id arm = fbx.joint("Arm", chest, {integer("InheritType", 2), triple("Lcl Rotation", {0, 0, 30})});
  fbx.joint("Hand", arm, {triple("Lcl Translation", {2, 0, 0})});
  EXPECT_TRUE(is_near(rest_position(*open(), "Hand"), {std::sqrt(3.0), 1, 0}));
}

TEST_P(FbxSkeleton, AChildThatUndoesAnAnimatedScaleIsAnimatedToo) {
  const Id chest = add_scaled_chain(2);
  fbx.animate(fbx.take("Breathe", 0, 1), chest, "Lcl Scaling", "d|X", {{0, 0}, {1, 4}});
  const auto file = open();
  EXPECT_TRUE(file->takes.at(0).animated[2].scale);
  EXPECT_TRUE(is_near(position_at(*file, "Hand", 1.0), {20, 5, 0}));
  EXPECT_TRUE(is_sound(*file));
}

TEST_P(FbxSkeleton, ACycleIsRefused) {
  const Id first = fbx.joint("First");
  fbx.connect(first, fbx.joint("Second", first));
  EXPECT_THAT(error(), HasSubstr("form a cycle"));
}

TEST_P(FbxSkeleton, NonsenseSettingsAreRefused) {
  EXPECT_THAT(error(), HasSubstr("no joints"));
  fbx.joint("Hips");
  fbx.settings = {integer("UpAxis", 0)};
  EXPECT_THAT(error(), HasSubstr("three axes"));
  fbx.settings = {number("UnitScaleFactor", 0.0)};
  EXPECT_THAT(error(), HasSubstr("unit is 0"));
  fbx.settings.clear();
  fbx.model_template = {integer("InheritType", 3)};
  EXPECT_THAT(error(), HasSubstr("'InheritType' has the unknown value 3"));
  fbx.model_template = {triple("Lcl Scaling", {1, std::nan(""), 1})};
  EXPECT_THAT(error(), HasSubstr("'Lcl Scaling' holds the number nan"));
}

TEST_P(FbxSkeleton, DeepNestingIsRefused) {
  for (int depth = 0; depth < 100; ++depth) fbx.header = {{"Nest", {}, fbx.header}};
  EXPECT_THAT(error(), HasSubstr("nest too deeply"));
}

TEST(FbxVersion, SixGetsTheMend) {
  const std::string mend = "this is FBX 6.1, and only FBX 7 is read; export it again as FBX 2011";
  EXPECT_THAT(open_error("old.fbx", "FBXHeaderExtension: {\n FBXVersion: 6100\n}\n"), HasSubstr(mend));
  EXPECT_THAT(open_error("old.fbx", File{}.bytes(Encoding::kBinary7400).replace(23, 2, "\xd4\x17")),
              HasSubstr(mend));
}

TEST(FbxText, ErrorsGiveTheLine) {
  EXPECT_THAT(open_error("bad.fbx", "; FBX\nObjects: {\n}\n}\nConnections: {\n}\n"),
              HasSubstr("bad.fbx:4: "));
}

}  // namespace
}  // namespace footfall::fbx_writer
