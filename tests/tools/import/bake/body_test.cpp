#include "tools/import/bake/body.h"

#include <algorithm>
#include <sstream>

#include <gtest/gtest.h>

namespace footfall {
namespace {

/// Chains such as "Hips>Spine>Head", parted by semicolons. One that has a * is made for both sides.
Skeleton rig(const std::string& chains, const std::string& left, const std::string& right) {
  Skeleton skeleton;
  std::istringstream list(chains);
  for (std::string chain; std::getline(list, chain, ';');) {
    for (const std::string& side : {left, right}) {
      std::istringstream names(chain);
      Index parent = kNone;
      for (std::string name; std::getline(names, name, '>');) {
        if (const std::size_t star = name.find('*'); star != std::string::npos) name.replace(star, 1, side);
        if (index_by_name(skeleton, name) == kNone) skeleton.push_back({name, parent});
        parent = index_by_name(skeleton, name);
      }
    }
  }
  return skeleton;
}

struct Rig {
  std::string kind;
  Skeleton skeleton;
  std::string expected;  ///< Hips; the left arm's four joints; the right leg's three; the top of the head.
};

std::string summary(const Skeleton& skeleton) {
  const Anatomy body = find_body(skeleton);
  const Limb& arm = body.arms[0];
  const Limb& leg = body.legs[1];
  std::string text;
  for (const Index joint :
       {body.hips, arm.base, arm.upper, arm.middle, arm.tip, leg.upper, leg.middle, leg.tip}) {
    text += (joint == kNone ? "-" : skeleton[joint].name) + ",";
  }
  const auto head =
      static_cast<std::size_t>(std::ranges::find(body.parts, BodyPart::kHead) - body.parts.begin());
  return text + (head < skeleton.size() ? skeleton[head].name : "-");
}

TEST(Body, IsFoundInTheCommonRigs) {
  const std::vector<Rig> rigs{
      {"Mixamo",
       rig("m:Hips>m:Spine>m:Neck>m:Head;m:Spine>m:*Shoulder>m:*Arm>m:*ForeArm>m:*Hand>m:*HandIndex1;"
           "m:Hips>m:*UpLeg>m:*Leg>m:*Foot>m:*ToeBase",
           "Left", "Right"),
       "m:Hips,m:LeftShoulder,m:LeftArm,m:LeftForeArm,m:LeftHand,m:RightUpLeg,m:RightLeg,m:RightFoot,m:Neck"},
      {"HumanIK",
       rig("C_Reference>C_Hips>C_Spine>C_Head;C_Spine>C_*Arm>C_*ArmRoll>C_*ForeArm>C_*ForeArmRoll>C_*Hand;"
           "C_Hips>C_*UpLeg>C_*Leg>C_*Foot",
           "Left", "Right"),
       "C_Hips,C_LeftArm,C_LeftArm,C_LeftForeArm,C_LeftHand,C_RightUpLeg,C_RightLeg,C_RightFoot,C_Head"},
      {"Rigify",
       rig("root>spine>spine.001>spine.002>neck;spine>pelvis.*;spine>thigh.*>thigh.*.001>shin.*>foot.*;"
           "spine.002>shoulder.*>upper_arm.*>forearm.*>forearm.*.001>hand.*;root>hand_ik.*",
           "L", "R"),
       "spine,shoulder.L,upper_arm.L,forearm.L,hand.L,thigh.R,shin.R,foot.R,neck"},
      {"Unreal",
       rig("root>pelvis>spine_01>neck_01>head;spine_01>clavicle_*>upperarm_*>lowerarm_*>hand_*;"
           "pelvis>thigh_*>calf_*>foot_*>ball_*;root>ik_foot_root>ik_foot_*",
           "l", "r"),
       "pelvis,clavicle_l,upperarm_l,lowerarm_l,hand_l,thigh_r,calf_r,foot_r,neck_01"},
      {"Biped",
       rig("B>B Pelvis>B Spine>B Neck>B Head;B Neck>B * Clavicle>B * UpperArm>B * Forearm>B * Hand;"
           "B Spine>B * Thigh>B * Calf>B * Foot",
           "L", "R"),
       "B Pelvis,B L Clavicle,B L UpperArm,B L Forearm,B L Hand,B R Thigh,B R Calf,B R Foot,B Neck"},
      {"CMU",
       rig("root>lowerback>thorax>lowerneck>head;thorax>*clavicle>*humerus>*radius>*wrist>*hand;"
           "root>*hipjoint>*femur>*tibia>*foot",
           "l", "r"),
       "root,lclavicle,lhumerus,lradius,lwrist,rfemur,rtibia,rfoot,lowerneck"},
      {"numbered",
       rig("top>t1>t2>t3;t3>arm_*_1>arm_*_2>arm_*_3;t1>leg_*_1>leg_*_2>leg_*_3>leg_*_4", "L", "R"),
       "t1,arm_L_1,arm_L_1,arm_L_2,arm_L_3,leg_R_1,leg_R_2,leg_R_3,-"},
      {"a door", rig("Frame>Door_*>Handle_*", "L", "R"), "-,-,-,-,-,-,-,-,-"}};
  for (const Rig& each : rigs) EXPECT_EQ(summary(each.skeleton), each.expected) << each.kind;
}

std::string joints_of(const Skeleton& skeleton, std::initializer_list<HumanBone> bones) {
  const Anatomy body = find_body(skeleton);
  std::string text;
  for (const HumanBone bone : bones)
    text += (body.bones[bone] == kNone ? "-" : skeleton[body.bones[bone]].name) + ",";
  return text;
}

TEST(Body, HasTheTrunkToesAndFingersOfTheCommonRigs) {
  using enum HumanBone;
  const std::vector<Rig> rigs{
      {"Rigify",
       rig("spine>spine.001>spine.002>spine.003>spine.004>spine.005>spine.006;spine>thigh.*>shin.*>foot.*>"
           "heel.02.*;"
           "foot.*>toe.*;spine.003>breast.*;spine.003>shoulder.*>upper_arm.*>forearm.*>hand.*>palm.01.*>f_"
           "index.01.*>"
           "f_index.02.*>f_index.03.*;palm.01.*>thumb.01.*>thumb.02.*",
           "L", "R"),
       "spine.001,spine.002,spine.003,spine.004,spine.006,shoulder.R,toe.R,thumb.01.R,f_index.01.R,f_index."
       "03.R,"},
      {"Unreal",
       rig("pelvis>spine_01>spine_02>spine_03>spine_04>spine_05>neck_01>neck_02>head;pelvis>thigh_*>calf_*>"
           "foot_*>"
           "ball_*;spine_05>clavicle_*>upperarm_*>lowerarm_*>hand_*>index_metacarpal_*>index_01_*>index_02_*>"
           "index_03_*;hand_*>thumb_01_*>thumb_02_*",
           "l", "r"),
       "spine_01,spine_03,spine_05,neck_01,head,clavicle_r,ball_r,thumb_01_r,index_01_r,index_03_r,"},
      {"Biped",
       rig("Pelvis>Spine>Spine1>Spine2>Neck>Head>HeadNub;Spine>* Thigh>* Calf>* Foot>* Toe0>* Toe0Nub;"
           "Neck>* Clavicle>* UpperArm>* Forearm>* Hand>* Finger0>* Finger01;* Hand>* Finger1>* Finger11>* "
           "Finger1Nub",
           "L", "R"),
       "Spine1,Spine2,-,Neck,Head,R Clavicle,R Toe0,R Finger0,R Finger1,-,"},
      {"CMU",
       rig("root>lowerback>upperback>thorax>lowerneck>upperneck>head;root>*hipjoint>*femur>*tibia>*foot>*"
           "toes;"
           "thorax>*clavicle>*humerus>*radius>*wrist>*hand>*fingers;*wrist>*thumb",
           "l", "r"),
       "lowerback,upperback,thorax,lowerneck,head,rclavicle,rtoes,-,-,-,"}};
  for (const Rig& each : rigs) {
    EXPECT_EQ(joints_of(each.skeleton, {kSpine, kChest, kUpperChest, kNeck, kHead, kRightShoulder, kRightToes,
                                        kRightThumb1, kRightIndex1, kRightIndex3}),
              each.expected)
        << each.kind;
  }
}

TEST(Body, GivesEachJointThePartAboveIt) {
  const Skeleton skeleton =
      rig("Root>Hips>Spine>Head>*Eye;Spine>*Arm>*ForeArm>*Hand>*HandThumb1>*Nail;*Hand>*Socket;"
          "Hips>*UpLeg>*Leg>*Foot>*ToeMiddle",
          "Left", "Right");
  const Anatomy body = find_body(skeleton);
  const auto part = [&](const char* name) { return body.parts[index_by_name(skeleton, name)]; };
  EXPECT_EQ(part("Root"), BodyPart::kRoot);
  EXPECT_EQ(part("Hips"), BodyPart::kRoot);
  EXPECT_EQ(part("Spine"), BodyPart::kBody);
  EXPECT_EQ(part("LeftEye"), BodyPart::kHead);
  EXPECT_EQ(part("RightSocket"), BodyPart::kRightArm);
  EXPECT_EQ(part("LeftNail"), BodyPart::kLeftFingers);
  EXPECT_EQ(part("RightToeMiddle"), BodyPart::kRightLeg);
}

}  // namespace
}  // namespace footfall
