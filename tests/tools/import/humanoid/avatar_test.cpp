#include <gmock/gmock.h>

#include "tests/support/error_text.h"
#include "tests/tools/import/humanoid/figure.h"

namespace footfall {
namespace {

using enum HumanBone;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Metres between the furthest apart of two T-poses' bones.
double t_pose_gap(const Avatar& a, const Avatar& b) {
  double gap = 0.0;
  for (const HumanBone bone : kHumanBones)
    gap = std::max(gap, glm::distance(a.t_position(bone), b.t_position(bone)));
  return gap;
}

HumanDescription named_as_bones() {
  HumanDescription description;
  for (const HumanBone bone : kHumanBones) description.joints[bone] = name_of(bone);
  return description;
}

TEST(HumanBone, GoesByUnitysNames) {
  EXPECT_EQ(name_of(kRightLowerArm), "RightLowerArm");
  EXPECT_EQ(name_of(kLeftRing2), "Left Ring Intermediate");
  EXPECT_EQ(human_bone_named("left_thumb_proximal"), kLeftThumb1);
  EXPECT_EQ(human_bone_named("Tail"), std::nullopt);
  EXPECT_EQ(std::ranges::count_if(kHumanBones, is_required), 15);
  EXPECT_EQ(parent_of(kRightIndex1), kRightHand);
}

TEST(Avatar, FindsEveryBoneThatIsNamedAsInUnity) {
  const std::shared_ptr<const Avatar> avatar = Figure().avatar();
  for (const HumanBone bone : kHumanBones) {
    ASSERT_TRUE(avatar->has(bone)) << name_of(bone);
    EXPECT_EQ(avatar->skeleton()[avatar->joint(bone)].name, name_of(bone));
  }
}

TEST(Avatar, StraightensAnAPoseWithBentElbowsAndRolledHands) {
  Figure figure;
  figure.bend(kLeftHand, kLeftward, 50).bend(kLeftLowerArm, kUpward, -40).bend(kLeftUpperArm, kLeftward, 25);
  figure.bend(kLeftUpperArm, kForward, -45).bend(kRightUpperArm, kForward, 80);
  EXPECT_LT(t_pose_gap(*figure.scramble().avatar(), *Figure().avatar()), 0.01);
}

TEST(Avatar, StandsUpARigThatLiesDownOrFacesAway) {
  for (const auto& [axis, degrees] : {std::pair(kUpward, 180.0), {kUpward, -90.0}, {kLeftward, 90.0}}) {
    Figure figure;
    figure.bend(kHips, axis, degrees).move({0.0f, -0.98f, 0.0f});
    EXPECT_LT(t_pose_gap(*figure.avatar(), *Figure().avatar()), 0.01) << degrees;
  }
}

TEST(Avatar, LiftsSplayedLegsWhoseHipsAreAtTheOrigin) {
  Figure figure;
  figure.bend(kLeftUpperLeg, kForward, 20).bend(kRightUpperLeg, kForward, -20).move({0.0f, -0.98f, 0.0f});
  const std::shared_ptr<const Avatar> avatar = figure.avatar();
  EXPECT_FALSE(avatar->knows_ground());
  EXPECT_LT(t_pose_gap(*avatar, *Figure().avatar()), 0.01);
}

TEST(Avatar, TakesItsTPoseAsItIsDescribed) {
  HumanDescription description = named_as_bones();
  const Figure posed = Figure().bend(kLeftUpperArm, kForward, -10);
  for (const Joint& joint : posed.skeleton) description.t_pose[joint.name] = joint.rest;
  description.t_pose["NotInThisFile"] = {};
  const Avatar avatar(Figure().bend(kLeftUpperArm, kForward, -70).skeleton, description);
  EXPECT_NEAR(degrees_between(Stance(avatar).reach(kLeftLowerArm), kLeftward), 10.0, 1e-3);
}

TEST(Avatar, HumanScaleIsTheHeightOfTheCentreOfMass) {
  // Each segment's mass times its height, over 82.5.
  const double trunk = 12 * (0.93 + 0.93 + 1.07) / 3 + 2.5 * 1.125 + 12 * 1.24 +
                       12 * (1.30 + 1.49 + 1.44 + 1.44) / 4 + 1 * 1.54 + 4 * 1.59;
  const double side = 10 * 0.72 + 4 * 0.30 + 0.8 * 0.09 + 0.2 * 0.02 + 0.5 * 1.435 + 4 * 1.43;
  EXPECT_NEAR(default_avatar()->human_scale(), (trunk + 2 * side) / 82.5, 1e-6);
}

TEST(Avatar, MasksDecideOnBonesAndNotOnProps) {
  Figure figure;
  figure.scramble().skeleton.push_back({"Sword", index_by_name(figure.skeleton, "RightHand")});
  const std::shared_ptr<const Avatar> avatar = figure.avatar();
  const auto names_in = [&](BodyPart part) {
    std::vector<std::string> names;
    for (const Index joint : avatar->joints_in(part)) names.push_back(avatar->skeleton()[joint].name);
    return names;
  };
  EXPECT_THAT(names_in(BodyPart::kRoot), ElementsAre("Top", "Hips"));
  EXPECT_THAT(names_in(BodyPart::kBody), ElementsAre("Spine", "Chest", "UpperChest"));
  EXPECT_THAT(names_in(BodyPart::kHead), ElementsAre("Neck", "Head", "Jaw", "LeftEye", "RightEye"));
  EXPECT_THAT(names_in(BodyPart::kRightArm),
              ElementsAre("RightShoulder", "RightUpperArm", "RightLowerArm", "RightHand"));
  EXPECT_EQ(names_in(BodyPart::kLeftFingers).size(), 15U);
}

TEST(Avatar, OneOnAllFoursIsNoHumanoid) {
  Figure figure;
  EXPECT_TRUE(is_humanoid(figure.skeleton, find_body(figure.skeleton)));
  figure.bend(kSpine, kLeftward, 90);
  EXPECT_FALSE(is_humanoid(figure.skeleton, find_body(figure.skeleton)));
}

TEST(Avatar, SaysWhatIsWrongWithItsBones) {
  const auto error = [](const Figure& figure, const HumanDescription& description) {
    return error_text([&] { return Avatar(figure.skeleton, description); });
  };
  HumanDescription description = named_as_bones();
  description.joints[kHead] = "Skull";
  EXPECT_THAT(error(Figure(), description), HasSubstr("Head is 'Skull', but it has no joint"));
  description.joints[kHead] = "";
  EXPECT_THAT(error(Figure(), description), HasSubstr("no joint was found for Head"));
  description.joints[kHead] = "LeftToes";
  EXPECT_THAT(error(Figure(), description), HasSubstr("its Head, 'LeftToes', is not below its Neck"));
  EXPECT_THAT(error(Figure().stretch(kLeftHand, 0.0f), {}), HasSubstr("'LeftLowerArm', has no length"));
}

}  // namespace
}  // namespace footfall
