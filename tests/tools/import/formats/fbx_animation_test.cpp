#include "tests/tools/import/formats/fbx_fixture.h"

namespace footfall::fbx_writer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double kClose = 1e-4;

class FbxAnimation : public Fixture {
 protected:
  /// Adds a take that slides the hips along X, and samples it.
  double x_at(double seconds, const std::vector<Key>& keys, const std::vector<Record>& extras = {}) {
    fbx.animate(fbx.take("Take", -10, 10), hips, "Lcl Translation", "d|X", keys, extras);
    const auto file = open();
    return position_at(*file, "Hips", seconds, file->takes.size() - 1).x;
  }

  /// Where the hand is under a new take of two layers, each with one constant component.
  glm::dvec3 layered(const std::string& property, const Properties& upper, const std::string& upper_component,
                     float lower_value, float upper_value) {
    fbx.animate(fbx.take("Take", 0, 1), hips, property, "d|X", {{0, lower_value}});
    fbx.animate(fbx.layer(upper), hips, property, upper_component, {{0, upper_value}});
    const auto file = open();
    return position_at(*file, "Hand", 0.0, file->takes.size() - 1);
  }

  void slide(Id layer, const std::vector<Key>& keys) {
    fbx.animate(layer, hips, "Lcl Translation", "d|X", keys);
  }

  Id hips = fbx.joint("Hips");
  Id hand = fbx.joint("Hand", hips, {triple("Lcl Translation", {1, 0, 0})});
};

INSTANTIATE_TEST_SUITE_P(, FbxAnimation, every_encoding(), encoding_name);

TEST_P(FbxAnimation, ConstantAndLinearKeys) {
  EXPECT_NEAR(x_at(1.5, {{1, 2}, {3, 6}}), 3.0, kClose);
  EXPECT_EQ(x_at(0.0, {{1, 2}, {3, 6}}), 2.0);
  EXPECT_EQ(x_at(9.0, {{1, 2}, {3, 6}}), 6.0);
  EXPECT_EQ(x_at(2.9, {{1, 2, kHold}, {3, 6}}), 2.0);
  EXPECT_EQ(x_at(3.0 - 1e-12, {{1, 2, kHold}, {3, 6}}), 6.0);
  EXPECT_EQ(x_at(1.1, {{1, 2, kHoldNext}, {3, 6}}), 6.0);
}

// Midway along a Hermite segment, the value is the mean of the ends plus length * (start slope - end slope)
// / 8.

TEST_P(FbxAnimation, UserTangents) {
  EXPECT_NEAR(x_at(1.0, {{0, 0, kUser, {3, -1, 0}}, {2, 4, kUser}}), 2.0 + 2.0 * (3 + 1) / 8, kClose);
}

TEST_P(FbxAnimation, AutoTangentsFollowTheNeighbours) {
  const auto squares = [](std::int32_t flags) {
    return std::vector<Key>{{0, 0, flags}, {1, 1, flags}, {2, 4, flags}, {3, 9, flags}};
  };
  EXPECT_NEAR(x_at(1.5, squares(kAuto)), 1.5 * 1.5, kClose);
  EXPECT_NEAR(x_at(1.5, squares(kTcb)), 1.5 * 1.5, kClose);
}

TEST_P(FbxAnimation, EachEndOfASegmentFollowsItsOwnKey) {
  EXPECT_NEAR(x_at(0.5, {{0, 0, kUser}, {1, 1, kAuto}, {2, 4, kAuto}}), 0.5 + (0 - 2) / 8.0, kClose);
  EXPECT_NEAR(x_at(1.5, {{0, 0, kAuto}, {1, 1, kAuto, {0, 7, 0}}, {2, 4, kUser}}), 2.5 + (2 - 7) / 8.0,
              kClose);
}

TEST_P(FbxAnimation, ClampedTangentsDoNotOvershoot) {
  const auto step = [](std::int32_t flags) {
    return std::vector<Key>{{0, 0, flags}, {1, 4, flags}, {2, 4, flags}, {3, 0, flags}};
  };
  EXPECT_NEAR(x_at(1.5, step(kAuto)), 4.0 + (2 + 2) / 8.0, kClose);
  EXPECT_NEAR(x_at(1.5, step(kAutoClamped)), 4.0, kClose);
  EXPECT_NEAR(x_at(1.5, step(kAutoProgressive)), 4.0, kClose);
}

TEST_P(FbxAnimation, TensionContinuityAndBias) {
  // The middle key has a chord of 1 before it and 3 after. The last is fully tense, so it is flat.
  const auto with = [](const glm::vec3& tcb) {
    return std::vector<Key>{{0, 0, kTcb}, {1, 1, kTcb, tcb}, {2, 4, kTcb, {1, 0, 0}}};
  };
  EXPECT_NEAR(x_at(1.5, with({0.5, 0, 0})), 2.5 + 1.0 / 8, kClose);
  EXPECT_NEAR(x_at(1.5, with({0, -1, 0})), 2.5 + 3.0 / 8, kClose);
  EXPECT_NEAR(x_at(1.5, with({0, 0, 1})), 2.5 + 1.0 / 8, kClose);
}

TEST_P(FbxAnimation, WeightedTangents) {
  // The Bezier points are (0, 0), (2/3, 2/3), (8/9, 1) and (1, 1). Halfway, they weigh 1, 3, 3 and 1 eighths.
  const std::vector<Key> keys = {{0, 0, kUserWeighted, {1, 0, 0}, 6666 | 1111 << 16}, {1, 1, kUser}};
  EXPECT_NEAR(x_at((2.0 + 8.0 / 3 + 1) / 8, keys), (2.0 + 3 + 1) / 8, kClose);
}

TEST_P(FbxAnimation, ExtrapolatedCurvesRunOnThroughTheTake) {
  const auto beyond = [](char type, std::int64_t repeats = -1) {
    const std::vector<Record> mode = {{"Type", {std::string(1, type)}}, {"Repetition", {repeats}}};
    return std::vector<Record>{{"Pre-Extrapolation", {}, mode}, {"Post-Extrapolation", {}, mode}};
  };
  const std::vector<Key> ramp = {{0, 0}, {1, 4}};
  EXPECT_NEAR(x_at(1.25, ramp, beyond('R')), 1.0, kClose);
  EXPECT_NEAR(x_at(-0.25, ramp, beyond('R')), 3.0, kClose);
  EXPECT_NEAR(x_at(2.25, ramp, beyond('R', 1)), 4.0, kClose);
  EXPECT_NEAR(x_at(1.25, ramp, beyond('M')), 3.0, kClose);
  EXPECT_NEAR(x_at(2.25, ramp, beyond('A')), 9.0, kClose);
  EXPECT_NEAR(x_at(-2.0, ramp, beyond('K')), -8.0, kClose);
  EXPECT_NEAR(x_at(99.0, ramp, beyond('K')), 40.0, kClose);
}

TEST_P(FbxAnimation, AnAngleThatWrapsTakesTheShortWay) {
  fbx.animate(fbx.take("Spin", 0, 1), hips, "Lcl Rotation", "d|Z", {{0, 170}, {1.0 / 30, -170}});
  EXPECT_TRUE(is_near(position_at(*open(), "Hand", 0.5 / 30), {-1, 0, 0}));
}

TEST_P(FbxAnimation, ChannelsWithoutKeysKeepTheirValues) {
  fbx.animate(fbx.take("Take", 0, 1), hand, "Lcl Translation", "d|Z", {{0, 0}, {1, 2}});
  const auto file = open();
  EXPECT_TRUE(is_near(position_at(*file, "Hand", 1.0), {1, 0, 2}));
  EXPECT_THAT(file->takes.at(0).animated,
              ElementsAre(testing::FieldsAre(false, false, false), testing::FieldsAre(true, false, false)));
}

TEST_P(FbxAnimation, TakesWithoutKeysAreDropped) {
  slide(fbx.take("Take 001", 0, 1), {});
  slide(fbx.take("Walk", 0, 1), {{0, 0}, {1, 1}});
  slide(fbx.take("Run", 0, 1), {{0, 0}, {1, 4}});
  const auto file = open();
  EXPECT_THAT(names_of(file->takes), ElementsAre("Walk", "Run"));
  EXPECT_EQ(position_at(*file, "Hips", 1.0, 1).x, 4.0);
}

TEST_P(FbxAnimation, TheRangeIsTheKeyedPartOfTheDeclaredSpan) {
  slide(fbx.take("Take", 1, 9), {{0, 5}, {1, 1}, {2, 2}});
  const auto file = open();
  EXPECT_EQ(file->takes.at(0).start, 1.0);
  EXPECT_EQ(file->takes.at(0).end, 2.0);
  EXPECT_EQ(position_at(*file, "Hips", 0.0).x, 5.0);
  EXPECT_THAT(file->warnings, IsEmpty());
}

TEST_P(FbxAnimation, ASpanThatMissesMostKeysCountsOnlyAmongSeveralTakes) {
  const std::vector<Key> keys = {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}};
  slide(fbx.take("First", 0, 1), keys);
  EXPECT_EQ(open()->takes.at(0).end, 4.0);
  EXPECT_THAT(open()->warnings,
              ElementsAre(HasSubstr("declares frames 0 to 30, but its keys run from 0 to 120")));
  slide(fbx.take("Second", 1, 4), keys);
  EXPECT_EQ(open()->takes.at(0).end, 1.0);
}

TEST_P(FbxAnimation, TheOldTakesSectionCanDeclareTheSpan) {
  slide(fbx.take("Walk", 0, 0), {{0, 0}, {1, 1}, {2, 2}});
  fbx.takes = {{"Take", {"Walk"}, {{"LocalTime", {Id{0}, Id{46'186'158'000}}}}}};
  EXPECT_EQ(open()->takes.at(0).end, 1.0);
}

TEST_P(FbxAnimation, FrameRates) {
  slide(fbx.take("Take", 0, 1), {{0, 0}, {1, 1}});
  for (const auto& [mode, rate] :
       {std::pair{0, 30.0}, {3, 60.0}, {9, 30000 / 1001.0}, {11, 24.0}, {14, 12.5}}) {
    fbx.settings = {integer("TimeMode", mode), number("CustomFrameRate", 12.5)};
    EXPECT_DOUBLE_EQ(open()->takes.at(0).frame_rate, rate);
  }
}

TEST_P(FbxAnimation, TheCoarseTickOfFbx2020) {
  slide(fbx.take("Take", 0, 1), {{0, 0}, {1, 1}});
  fbx.header = {{"FBXHeaderVersion", {Id{1004}}}, {"OtherFlags", {}, {{"TCDefinition", {Id{0}}}}}};
  EXPECT_DOUBLE_EQ(open()->takes.at(0).end, 46'186'158'000.0 / 141'120'000.0);
}

TEST_P(FbxAnimation, LayersBlend) {
  const Record half = number("Weight", 50);
  EXPECT_TRUE(is_near(layered("Lcl Translation", {half}, "d|X", 10, 4), {13, 0, 0}));
  EXPECT_THAT(open()->warnings, ElementsAre(HasSubstr("2 animation layers")));
  EXPECT_TRUE(is_near(layered("Lcl Translation", {half, integer("BlendMode", 2)}, "d|X", 10, 4), {8, 0, 0}));
  EXPECT_TRUE(is_near(layered("Lcl Translation", {integer("Mute", 1)}, "d|X", 10, 4), {11, 0, 0}));
  EXPECT_TRUE(is_near(layered("Lcl Translation", {integer("Solo", 1)}, "d|X", 10, 4), {5, 0, 0}));
  EXPECT_TRUE(is_near(layered("Lcl Scaling", {}, "d|X", 2, 3), {6, 0, 0}));
  EXPECT_TRUE(is_near(layered("Lcl Scaling", {integer("ScaleAccumulationMode", 1)}, "d|X", 2, 3), {5, 0, 0}));
  EXPECT_TRUE(is_near(layered("Lcl Rotation", {half}, "d|Z", 90, 180 - 1e-4f), {0, 0, 1}));
  EXPECT_TRUE(
      is_near(layered("Lcl Rotation", {integer("RotationAccumulationMode", 1)}, "d|Z", 90, 90), {0, 1, 0}));
  EXPECT_TRUE(is_near(layered("Lcl Rotation", {integer("BlendMode", 1)}, "d|Y", 90, 90), {0, 0, -1}));
}

TEST_P(FbxAnimation, ALayersWeightCanBeAnimated) {
  const Id base = fbx.take("Take", 0, 1);
  slide(base, {{0, 1}, {1, 1}});
  const Id upper = fbx.layer({});
  slide(upper, {{0, 8}});
  fbx.animate(base, upper, "Weight", "d|Weight", {{0, 0}, {1, 100}});
  EXPECT_NEAR(position_at(*open(), "Hips", 0.25).x, 3.0, kClose);
}

TEST_P(FbxAnimation, BlendShapesAndCustomPropertiesBecomeCurves) {
  const Id left = fbx.joint("Left", hips, {number("Plant", 0, "A+U"), number("Speed", 0, "A+U")});
  const Id right = fbx.joint("Right", hips, {number("Plant", 0, "A+U")});
  const Id smile = fbx.object("Deformer", "Smile", "BlendShapeChannel", 0);
  const Id layer = fbx.take("Take", 0, 1);
  fbx.animate(layer, left, "Plant", "d|Plant", {{0, 1}});
  fbx.animate(layer, left, "Speed", "d|Speed", {{0, 0}, {1, 6}});
  fbx.animate(layer, right, "Plant", "d|Plant", {{0, 2}});
  fbx.animate(layer, smile, "DeformPercent", "d|DeformPercent", {{0, 0}, {1, 100}});
  fbx.animate(layer, left, "Visibility", "d|Visibility", {{0, 1}});
  const auto file = open();
  EXPECT_THAT(file->takes.at(0).curves, ElementsAre("Left.Plant", "Speed", "Right.Plant", "Smile"));
  EXPECT_THAT(curves_at(*file, 0.5), ElementsAre(1.0f, 3.0f, 2.0f, 0.5f));
}

TEST_P(FbxAnimation, AnimatedPivotsAreWarnedOf) {
  fbx.animate(fbx.take("Take", 0, 1), hips, "RotationPivot", "d|X", {{0, 0}, {1, 1}});
  EXPECT_THAT(open()->warnings, ElementsAre(HasSubstr("'RotationPivot' on 'Hips' are ignored")));
}

TEST_P(FbxAnimation, DamagedCurvesAreRefused) {
  slide(fbx.take("Take", 0, 1), {{0, 0}, {1, 1}});
  const auto error_with = [&](std::size_t child, const Value& value) {
    Value& slot = fbx.objects.back().children.at(child).values.at(0);
    const Value sound = std::exchange(slot, value);
    std::string text = error();
    slot = sound;
    return text;
  };
  EXPECT_THAT(error_with(0, std::vector<std::int64_t>{5, 4}), HasSubstr("keys out of order"));
  EXPECT_THAT(error_with(1, std::vector<float>{1}), HasSubstr("unequal numbers"));
  EXPECT_THAT(error_with(1, std::vector<float>{1, INFINITY}), HasSubstr("holds the number inf"));
  EXPECT_THAT(error_with(4, std::vector<std::int32_t>{1, -1}), HasSubstr("do not match its keys"));
}

TEST(FbxArrays, AHugeCountIsRefusedBeforeItIsInflated) {
  File fbx;
  const Id hips = fbx.joint("Hips");
  fbx.animate(fbx.take("Take", 0, 1), hips, "Lcl Translation", "d|X", {{0, 0}, {1, 1}});
  std::string bytes = fbx.bytes(Encoding::kBinary7500Compressed);
  bytes.replace(bytes.find("KeyTimel") + 8, 4, "\xff\xff\xff\xff");
  EXPECT_THAT(open_error("test.fbx", bytes), HasSubstr("has 4294967295 elements, and the limit is"));
}

}  // namespace
}  // namespace footfall::fbx_writer
