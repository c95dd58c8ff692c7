#include "tools/import/bake/bake.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include <gmock/gmock.h>

#include "shared/asset/curve.h"
#include "shared/asset/sampling.h"
#include "shared/math/elementary.h"
#include "tests/support/error_text.h"
#include "tools/import/bake/measure.h"
#include "tools/import/bake/precision.h"
#include "tools/import/bake/tracks.h"

namespace footfall {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Index kTop = 0;
constexpr Index kHips = 1;
constexpr Index kLeftLeg = 2;
constexpr Index kLeftFoot = 4;
constexpr Index kProp = 8;
constexpr double kRate = 30.0;

Skeleton legs(const std::string& prefix = "") {
  Skeleton skeleton{{"Top"}, {prefix + "Hips", kTop, {.translation = {0, 1, 0}}}};
  for (const std::string side : {"Left", "Right"}) {
    const auto first = static_cast<Index>(skeleton.size());
    skeleton.push_back(
        {prefix + side + "UpLeg", kHips, {.translation = {side == "Left" ? 0.1f : -0.1f, 0, 0}}});
    skeleton.push_back({prefix + side + "Leg", first, {.translation = {0, -0.5f, 0}}});
    skeleton.push_back(
        {prefix + side + "Foot", static_cast<Index>(first + 1), {.translation = {0, -0.4f, 0}}});
  }
  skeleton.push_back({"Prop", kTop});
  return skeleton;
}

using Script = std::function<void(float seconds, std::span<Transform> locals)>;

/// One take of 1 s at 30 frames a second, with straight lines between frames.
class Scripted : public SourceFile {
 public:
  Scripted(Skeleton joints, Script script) : script_(std::move(script)) {
    skeleton = std::move(joints);
    takes.push_back({"Take", 0.0, 1.0, kRate, std::vector<AnimatedChannels>(skeleton.size()), {"Ramp"}});
  }

  void sample(std::size_t /*take*/, double seconds, std::span<Transform> locals) const override {
    const double frame = std::floor(seconds * kRate);
    std::ranges::copy(mix(at(frame), at(frame + 1), static_cast<float>(seconds * kRate - frame)),
                      locals.begin());
  }

  void sample_curves(std::size_t /*take*/, double seconds, std::span<float> values) const override {
    values[0] = static_cast<float>(std::min(2.0 * seconds, 1.0));
  }

 private:
  [[nodiscard]] LocalPose at(double frame) const {
    LocalPose pose = rest_pose(skeleton);
    script_(static_cast<float>(frame / kRate), pose);
    return pose;
  }

  Script script_;
};

Footage film(Script script, const Skeleton& source = legs(), const Skeleton& target = legs()) {
  return whole_take(std::make_shared<Scripted>(source, std::move(script)), 0,
                    std::make_shared<Binding>(source, target));
}

Clip bake(const Footage& footage, BakeSettings settings = {}) {
  settings.root.joint = kHips;
  return bake_clip(footage, settings, legs(), find_body(legs()));
}

float wave(float seconds) {
  return static_cast<float>(std::sin(kTwoPi * seconds));
}

/// 2 m/s along +Z from (3, 1, 4), rising by 0.2 m, with a swaying pelvis and a swinging leg.
void walk(float seconds, std::span<Transform> locals) {
  locals[kHips].translation = {3.0f, 1.0f + 0.2f * seconds, 4.0f + 2.0f * seconds};
  locals[kHips].rotation = from_euler({0, 30.0f + 8.0f * wave(seconds), 0});
  locals[kLeftLeg].rotation = from_euler({40.0f * wave(seconds), 0, 0});
}

/// A quarter of a circle of radius 2, to the left.
void arc(float seconds, std::span<Transform> locals) {
  const float angle = seconds * static_cast<float>(kPi / 2);
  locals[kHips].translation = {2.0f - 2.0f * std::cos(angle), 1.0f, 2.0f * std::sin(angle)};
  locals[kHips].rotation = yaw_rotation(angle);
  locals[kLeftLeg].rotation = from_euler({40.0f * wave(seconds), 0, 0});
}

glm::dvec3 in_pose(const Clip& clip, Index joint, double phase) {
  LocalPose pose = rest_pose(legs());
  for (Index each = 0; each < static_cast<Index>(pose.size()); ++each)
    pose[each] = sample_joint(clip, each, phase, pose[each]);
  return position_of(model_matrix(legs(), pose, joint));
}

/// The furthest that root times pose puts a joint from the source, over its frames.
double worst_error(const Clip& clip, const Footage& footage, Index joint = kLeftFoot) {
  double worst = 0.0;
  for (int frame = 0; frame <= kRate; ++frame) {
    const double phase = (frame / kRate - footage.start) / footage.seconds();
    if (phase < 0.0 || phase > 1.0) continue;
    const glm::dvec3 played = to_world(moved({}, root_travel(clip, 0.0, phase)), in_pose(clip, joint, phase));
    const glm::dvec3 source = position_of(model_matrix(legs(), footage.sample(legs(), frame / kRate), joint));
    worst = std::max(worst, glm::distance(played, source));
  }
  return worst;
}

MATCHER_P3(IsAt, x, y, z, "") {
  *result_listener << "which is " << arg.x << ", " << arg.y << ", " << arg.z;
  return glm::distance(glm::dvec3(arg), glm::dvec3(x, y, z)) < 1e-4;
}

TEST(Bake, ByDefaultTakesOutGroundTravelAlone) {
  const Footage footage = film(walk);
  const Clip clip = bake(footage);
  EXPECT_EQ(clip.key_count, 31U);
  EXPECT_TRUE(clip.height_baked);
  EXPECT_THAT(clip.root.back().translation, IsAt(0, 0, 2));
  for (const RootDelta& key : clip.root) EXPECT_EQ(key.yaw, 0.0);
  EXPECT_THAT(in_pose(clip, kHips, 1.0), IsAt(3, 1.2, 4));
  EXPECT_LT(worst_error(clip, footage), 1e-5);
}

TEST(Bake, TakesOutARealTurn) {
  const Footage footage = film(arc);
  const Clip clip = bake(footage);
  EXPECT_NEAR(clip.root.back().yaw, kPi / 2, 1e-6);
  EXPECT_THAT(clip.root.back().translation, IsAt(2, 0, 2));
  EXPECT_LT(worst_error(clip, footage), 1e-5);
  EXPECT_TRUE(measure_seam(legs(), clip).matches);
}

TEST(Bake, CountsAWholeSpinButNoSomersaultTwistOrTPose) {
  const auto turn = [](const std::function<glm::vec3(float)>& degrees, float speed) {
    return bake(film([&](float seconds, std::span<Transform> locals) {
             locals[kHips].rotation = from_euler(degrees(seconds));
             locals[kHips].translation.z = speed * seconds;
           }))
        .root.back()
        .yaw;
  };
  EXPECT_NEAR(turn([](float t) { return glm::vec3(0, -360 * t, 0); }, 0), -kTwoPi, 1e-5);
  EXPECT_NEAR(turn([](float t) { return glm::vec3(0, 30 * t, 0); }, 0), kPi / 6, 1e-5);
  EXPECT_EQ(turn([](float t) { return glm::vec3(0, 30 * t, 0); }, 4), 0.0);
  EXPECT_EQ(turn([](float t) { return glm::vec3(360 * t, 0, 5); }, 0.1f), 0.0);
  EXPECT_EQ(turn([](float t) { return glm::vec3(0, t > 0 ? 80 : 0, 0); }, 1), 0.0);
}

TEST(Bake, TurnsInPlaceOnlyIfBothFeetFollow) {
  const auto turn = [](float hips, float left_foot, float speed) {
    const Clip clip = bake(film([&](float seconds, std::span<Transform> locals) {
      locals[kHips].rotation = from_euler({0, hips * seconds, 0});
      locals[kHips].translation.z = speed * seconds;
      locals[kLeftLeg].rotation = from_euler({0, (left_foot - hips) * seconds, 0});
    }));
    return clip.root.empty() ? 0.0 : to_degrees(clip.root.back().yaw);
  };
  EXPECT_EQ(turn(50, 0, 0), 0.0);
  EXPECT_EQ(turn(-50, -10, 0), 0.0);
  EXPECT_NEAR(turn(-50, -40, 0), -50.0, 1e-3);
  EXPECT_NEAR(turn(50, 0, 2), 50.0, 1e-3);  // A foot in mid stride may point anywhere.
}

TEST(Bake, BasedUponBodyPutsTheRootOnTheHips) {
  constexpr BasedUpon kBody = BasedUpon::kBody;
  const Clip clip = bake(
      film(walk),
      {.root = {
           .bake_y = false, .rotation_basis = kBody, .y_basis = kBody, .xz_basis = kBody, .y_offset = -0.9}});
  EXPECT_FALSE(clip.height_baked);
  EXPECT_THAT(in_pose(clip, kHips, 0.6), IsAt(0, 0.9, 0));
  // The body faces 30 degrees to the left of its path, so it travels to its right.
  EXPECT_THAT(clip.root.back().translation, IsAt(-1, 0.2, std::sqrt(3.0)));
}

TEST(Bake, HeightIsRootMotionOnlyIfItLeadsSomewhere) {
  const auto swell = [](float metres) {
    return bake(film([=](float seconds, std::span<Transform> locals) {
                  locals[kHips].translation = {0, 1 + metres * 4 * seconds * (1 - seconds), seconds};
                }),
                {.root = {.bake_y = false}});
  };
  for (const float bob : {0.08f, -0.4f}) {
    const Clip clip = swell(bob);
    EXPECT_FALSE(clip.height_baked);
    EXPECT_THAT(clip.root[15].translation, IsAt(0, 0, 0.5));
    EXPECT_THAT(in_pose(clip, kHips, 0.5), IsAt(0, 1 + bob, 0));
  }
  EXPECT_THAT(swell(0.3f).root[15].translation, IsAt(0, 0.3, 0.5));
}

TEST(Bake, AnOffsetTurnsTheRootAndBakingHoldsIt) {
  EXPECT_THAT(bake(film(walk), {.root = {.yaw_offset = kPi / 2}}).root.back().translation, IsAt(-2, 0, 0));
  const Clip held = bake(film(arc), {.root = {.bake_rotation = true, .bake_xz = true}});
  EXPECT_TRUE(held.root.empty());
  EXPECT_THAT(in_pose(held, kHips, 1.0), IsAt(2, 1, 2));
}

TEST(Bake, BasedUponFeetKeepsTheLowerFootOnTheRoot) {
  const Clip clip = bake(film(walk), {.root = {.bake_y = false, .y_basis = BasedUpon::kFeet}});
  EXPECT_NEAR(in_pose(clip, kHips, 0.3).y, 0.9, 1e-5);  // The right leg is straight.
  EXPECT_THAT(error_text([] {
                return bake_clip(film(walk), {.root = {.joint = kHips, .y_basis = BasedUpon::kFeet}}, legs(),
                                 {});
              }),
              HasSubstr("no left and right foot"));
}

TEST(Bake, LeavesAStillTopNodeAloneAndCarriesOtherMovingJoints) {
  const Footage footage = film([](float seconds, std::span<Transform> locals) {
    arc(seconds, locals);
    locals[kProp].translation.x = seconds;
  });
  const Clip clip = bake(footage);
  EXPECT_NE(clip.tracks.front().joint, kTop);
  EXPECT_LT(worst_error(clip, footage, kProp), 1e-5);
}

TEST(Bake, TakesTheRootOutOfAMovingTopNode) {
  const Clip clip = bake(
      film([](float seconds, std::span<Transform> locals) { locals[kTop].translation.z = 3 * seconds; }));
  EXPECT_THAT(clip.root.back().translation, IsAt(0, 0, 3));
  EXPECT_THAT(in_pose(clip, kTop, 0.7), IsAt(0, 0, 0));
}

TEST(Bake, KeepsAFractionalRangeWithinAMillimetre) {
  Footage footage = film(walk);
  footage.start = 3.3 / kRate;
  footage.end = 24.9 / kRate;
  const Clip clip = bake(footage);
  EXPECT_NEAR(clip.seconds, 0.72, 1e-12);
  EXPECT_LT(worst_error(clip, footage), 1e-3);
}

TEST(Bake, RaisesAndLowersTheRate) {
  const Footage footage = film(arc);
  EXPECT_EQ(bake(footage, {.rate = 120}).key_count, 121U);
  const Clip coarse = bake(footage, {.tolerance = 0.03});
  EXPECT_LT(coarse.key_count, 20U);
  EXPECT_LE(worst_error(coarse, footage), 0.03);
  EXPECT_THAT(error_text([&] { return bake(footage, {.rate = 1e9}); }), HasSubstr("too much for one clip"));
}

TEST(Bake, KeepsOneKeyOfAConstantChannel) {
  const Clip clip =
      bake(film([](float, std::span<Transform> locals) { locals[kLeftLeg].rotation = yaw_rotation(1); }));
  ASSERT_EQ(clip.tracks.size(), 1U);
  EXPECT_EQ(clip.tracks[0].rotations.size(), 1U);
  EXPECT_TRUE(clip.tracks[0].translations.empty());
  EXPECT_EQ(clip.key_count, 2U);
}

TEST(Bake, LoopPoseSpreadsTheMismatch) {
  EXPECT_FALSE(measure_seam(legs(), bake(film(walk))).near);
  const Clip clip = bake(film(walk), {.loop_pose = true});
  EXPECT_THAT(in_pose(clip, kHips, 0.5), IsAt(3, 1, 4));
  EXPECT_LT(measure_seam(legs(), clip).metres, 1e-6);
}

TEST(Bake, KeepsOnlyTheCornersOfASourceCurve) {
  Clip clip;
  std::vector<Curve> curves{{"Other"}};
  bake_curves(film(walk), clip, curves);
  ASSERT_EQ(clip.curves.size(), 1U);
  EXPECT_EQ(curves[clip.curves[0].curve].name, "Ramp");
  EXPECT_EQ(clip.curves[0].keys.size(), 3U);
  EXPECT_NEAR(evaluate_curve(clip.curves[0].keys, 0.2), 0.4, 1e-5);
}

TEST(Binding, IgnoresNamespacesTopNodesAndUnits) {
  // In centimetres with Z up, under a top node that makes it metres with Y up.
  for (const char* prefix : {"mixamorig:", "Character1_"}) {
    Skeleton source = legs(prefix);
    for (Joint& joint : source) joint.rest.translation *= 100.0f;
    source[kTop].rest = {.rotation = from_euler({-90, 0, 0}), .scale = glm::vec3(0.01f)};
    const Footage footage = film(
        [](float seconds, std::span<Transform> locals) {
          locals[kHips] = {{0, -200 * seconds, 100}, from_euler({90, 0, 0})};
          locals[kLeftLeg].rotation = from_euler({-90, 0, 0});
        },
        source);
    const Clip clip = bake(footage);
    EXPECT_THAT(clip.root.back().translation, IsAt(0, 0, 2));
    EXPECT_THAT(in_pose(clip, kLeftFoot, 0.5), IsAt(0.1, 1, 0.9));
    EXPECT_NE(clip.tracks.front().joint, kTop);
    for (const JointTrack& track : clip.tracks) EXPECT_TRUE(track.scales.empty());
    EXPECT_THAT(footage.binding->warnings(footage.file->takes[0]), ElementsAre());
  }
}

TEST(Binding, SaysWhatDoesNotFit) {
  EXPECT_THAT(error_text([] { return Binding({{"Door"}}, legs()); }), HasSubstr("none of its joints (Door)"));
  Skeleton other = legs();
  for (Joint& joint : other) joint.rest.translation *= 2.0f;
  other.push_back({"Tail", kHips});
  const Take take{.animated = std::vector<AnimatedChannels>(other.size(), {.rotation = true})};
  EXPECT_THAT(Binding(other, legs()).warnings(take),
              ElementsAre(HasSubstr("joints: Tail"), HasSubstr("bones differ")));
}

TEST(Precision, GrowsWithTravelAndSpread) {
  const auto lift = [](float metres) {
    return choose_precision(
        {.skeleton = {{"Lift"}}, .clips = {{.tracks = {{0, {{0, 0, 0}, {0, metres, 0}}}}}}});
  };
  // Half a step of phase and one and a half of weight: 0.5 / 511 + 1.5 / 2047 m is 1.7 mm.
  EXPECT_EQ(lift(1), (RecipePrecision{9, 11}));
  EXPECT_EQ(lift(16), (RecipePrecision{13, 15}));
  EXPECT_EQ(lift(1e6), (RecipePrecision{22, 16}));
}

}  // namespace
}  // namespace footfall
