#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "tests/tools/import/humanoid/figure.h"
#include "tools/import/bake/bake.h"
#include "tools/import/humanoid/muscle_clip.h"
#include "tools/import/humanoid/muscles.h"

namespace footfall {
namespace {

using enum HumanBone;
using Values = std::map<std::string, double>;

/// The T-pose, but for these.
MuscleClip clip_of(Values values) {
  for (const std::string side : {"Left ", "Right "}) {
    values.insert({{side + "Upper Leg Front-Back", 0.6},
                   {side + "Lower Leg Stretch", 1.0},
                   {side + "Arm Down-Up", 0.4},
                   {side + "Arm Front-Back", 0.3},
                   {side + "Forearm Stretch", 1.0}});
  }
  MuscleClip clip{.seconds = 1.0};
  for (const auto& [name, value] : values) {
    EXPECT_TRUE(is_human_curve(name)) << name;
    clip.curves[name] = {{.value = static_cast<float>(value)}};
  }
  return clip;
}

Stance decoded(const Values& values, const std::shared_ptr<const Avatar>& avatar = default_avatar(),
               const RetargetOptions& options = {}) {
  return stance_at(decode_muscles(clip_of(values), avatar, options), *avatar, 0.5);
}

TEST(Muscles, GiveTheAnglesOfUnitysFormula) {
  const glm::dvec3 degrees = muscle_angles(*default_avatar(), kLeftUpperArm, {0.0, 0.3, 0.4});
  EXPECT_LT(glm::distance(degrees, glm::dvec3(0.0, 30.0, -40.0)), 1e-12);
  EXPECT_LT(glm::length(swing_twist(degrees) - glm::dquat(0.91125, 0.0, 0.24417, -0.33167)), 1e-5);
  // normalise(tx, ty + tx tz, tz - tx ty, 1), where each tangent of a half angle is 1.
  EXPECT_LT(glm::length(swing_twist({90, 90, 90}) - glm::normalize(glm::dquat(1.0, 1.0, 2.0, 0.0))), 1e-12);
}

TEST(Muscles, AreToldFromOtherCurves) {
  for (const char* name : {"RightHand.Little.3 Stretched", "RootQ.w", "LeftLowerArmTDOF.x", "Jaw Close"}) {
    EXPECT_TRUE(is_human_curve(name)) << name;
  }
  for (const char* name : {"", "Speed", "MotionT.x", "Left Hand Weight"})
    EXPECT_FALSE(is_human_curve(name)) << name;
}

TEST(Muscles, OfTheTPoseGiveItOnAnyRig) {
  const std::shared_ptr<const Avatar> avatar =
      Figure().bend(kLeftUpperArm, kForward, -50).scramble().avatar();
  const Stance stance = decoded({}, avatar);
  for (const HumanBone bone : {kHead, kLeftHand, kRightHand, kLeftToes, kRightToes}) {
    EXPECT_LT(degrees_between(stance.turn(bone), kNoTurn), 0.01) << name_of(bone);
    EXPECT_NEAR(stance.position(bone).y, avatar->t_position(bone).y, 1e-5) << "It stands, with no RootT.";
  }
}

TEST(Muscles, BendTheWayThatTheirNamesSay) {
  const Stance knee = decoded({{"Left Lower Leg Stretch", 0.0}});
  EXPECT_NEAR(degrees_between(knee.turn(kLeftLowerLeg), turn_about(kLeftward, to_radians(80))), 0.0, 0.01);
  EXPECT_GT(decoded({{"Right Forearm Stretch", 0.0}}).reach(kRightHand).z, 0.25);
  EXPECT_GT(decoded({{"Right Arm Down-Up", 1.0}}).reach(kRightLowerArm).y, 0.2);
  EXPECT_LT((decoded({{"Head Turn Left-Right", 1.0}}).turn(kHead) * kForward).x, -0.6) << "Right is -X.";
  EXPECT_GT((decoded({{"Left Eye Down-Up", 1.0}}).turn(kLeftEye) * kForward).y, 0.25);
  EXPECT_LT(decoded({{"LeftHand.Index.1 Stretched", -1.0}}).reach(kLeftIndex2).y, -0.03);
}

TEST(Muscles, FollowTheAvatarsRanges) {
  HumanDescription description;
  description.ranges[kHead] = {{-10, -40, -40}, {70, 40, 40}};
  const auto avatar = std::make_shared<const Avatar>(Figure().skeleton, description);
  const auto degrees = [&](double muscle) {
    return degrees_between(decoded({{"Head Turn Left-Right", muscle}}, avatar).turn(kHead), kNoTurn);
  };
  EXPECT_NEAR(degrees(1.5), 105.0, 0.01);
  EXPECT_NEAR(degrees(-1.0), 10.0, 0.01);
}

TEST(Muscles, OfAMissingBoneGoToItsNeighbour) {
  const std::shared_ptr<const Avatar> avatar = Figure().remove(kUpperChest).remove(kNeck).avatar();
  const Stance stance = decoded({{"UpperChest Front-Back", 1.0}, {"Neck Nod Down-Up", 0.25}}, avatar);
  EXPECT_NEAR(degrees_between(stance.turn(kChest), stance.turn(kSpine)), 20.0, 0.01);
  EXPECT_NEAR(degrees_between(stance.turn(kHead), stance.turn(kChest)), 10.0, 0.01);
}

TEST(Muscles, ShareTheirTwistWithTheNextBone) {
  const Stance stance = decoded({{"Left Upper Leg Twist In-Out", 1.0}, {"Right Forearm Twist In-Out", 1.0}});
  EXPECT_NEAR(degrees_between(stance.turn(kLeftUpperLeg), kNoTurn), 30.0, 0.1);
  EXPECT_NEAR(degrees_between(stance.turn(kLeftLowerLeg), kNoTurn), 60.0, 0.1);
  EXPECT_NEAR(degrees_between(stance.turn(kRightLowerArm), kNoTurn), 45.0, 0.1);
  EXPECT_NEAR(degrees_between(stance.turn(kRightHand), kNoTurn), 90.0, 0.1);
}

TEST(Muscles, StretchALimbByHumanScales) {
  EXPECT_NEAR(glm::length(decoded({{"RightLowerArmTDOF.x", 0.1}}).reach(kRightLowerArm)),
              0.28 + 0.1 * default_avatar()->human_scale(), 1e-5);
}

TEST(Muscles, MirrorThePoseAndTheBody) {
  const Values values{{"Left Arm Down-Up", -0.5},
                      {"Spine Left-Right", 0.4},
                      {"Right Lower Leg Stretch", 0.1},
                      {"LeftHandTDOF.z", 0.05},
                      {"RootT.x", 0.3},
                      {"RootQ.y", 0.6},
                      {"RootQ.w", 0.8}};
  const Stance plain = decoded(values);
  const Stance image = decoded(values, default_avatar(), {.mirror = true});
  EXPECT_NEAR(plain.centre_of_mass().x, -0.3 * default_avatar()->human_scale(), 0.003);
  for (const HumanBone bone : kHumanBones) {
    // Unity's centre of mass is 2.5 mm to one side.
    EXPECT_LT(glm::distance(image.position(bone), reflected(plain.position(opposite(bone)))), 0.006)
        << name_of(bone);
  }
}

TEST(Muscles, PlantTheFeetOnTheirGoals) {
  Values values{{"RootT.y", 0.9}, {"LeftFootT.x", -0.2}, {"LeftFootT.z", 0.1}, {"RightFootT.x", 0.1}};
  for (const std::string foot : {"LeftFoot", "RightFoot"}) {
    // A flat foot's X is down and its Z is to the right.
    values.insert({{foot + "T.y", -0.9},
                   {foot + "Q.x", 0.5},
                   {foot + "Q.y", -0.5},
                   {foot + "Q.z", 0.5},
                   {foot + "Q.w", -0.5}});
  }
  const Stance stance = decoded(values, default_avatar(), {.plant_feet = true});
  EXPECT_LT(
      glm::distance(stance.sole(kLeftFoot), glm::dvec3(0.2, 0.0, 0.1) * default_avatar()->human_scale()),
      1e-4);
  EXPECT_LT(degrees_between(stance.turn(kRightFoot), kNoTurn), 0.01);
}

TEST(Muscles, MoveTheRootByHumanScalesAlongItsOffsetHeading) {
  MuscleClip clip = clip_of({{"RootT.y", 1.25}});
  clip.curves["RootT.z"] = {{0.0f, 3.0f, 2.0f, 2.0f}, {1.0f, 5.0f, 2.0f, 2.0f}};
  const std::shared_ptr<const Avatar> avatar = Figure().stretch(kLeftLowerLeg, 2.0f).avatar();
  const Footage footage = decode_muscles(clip, avatar, {});
  const RootSettings root = body_root({.y_basis = BasedUpon::kFeet, .xz_basis = BasedUpon::kBody},
                                      {.orientation = 90.0, .level = -0.1}, *avatar);
  const Clip baked = bake_clip(footage, {.root = root}, avatar->skeleton(), avatar->body());
  // A root that is turned to the right has the path on its left.
  EXPECT_LT(glm::distance(baked.root.back().translation, 2.0 * avatar->human_scale() * kLeftward), 1e-4);
  const glm::vec3 hips = baked.tracks.front().translations.front();
  EXPECT_NEAR(hips.y, avatar->t_position(kHips).y + 0.1 * avatar->human_scale(), 1e-4);
  EXPECT_LT(glm::length(glm::vec2(hips.x, hips.z)), 0.01f);
}

}  // namespace
}  // namespace footfall
