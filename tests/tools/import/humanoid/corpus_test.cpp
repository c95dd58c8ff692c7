#include "tests/support/corpus.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "tests/tools/import/humanoid/figure.h"
#include "tools/import/bake/measure.h"
#include "tools/import/character/load_character.h"
#include "tools/import/formats/open_source.h"
#include "tools/import/unity/graph/import_unity.h"

namespace footfall {
namespace {

using enum HumanBone;

const std::string kEthan = "unity/standard-assets/Assets/Standard Assets/Characters/ThirdPersonCharacter/";
const std::string kStarter = "unity/starter-assets/Assets/StarterAssets/ThirdPersonController/Character/";

std::string in_corpus(const std::string& path) {
  return (corpus_folder() / path).string();
}

/// Holds a muscle clip, decoded on the avatar of the FBX that Unity made it from, against that FBX.
void expect_agreement(const std::string& anim, const std::string& fbx, double start) {
  const UnityImport decoded = import_unity(in_corpus(anim), {.model = in_corpus(fbx)});
  const Avatar& avatar = *decoded.avatar;
  const Clip& clip = decoded.character.clips.front();
  const Footage source = whole_take(open_source(in_corpus(fbx)), 0);
  double body = 0.0;
  double fingers = 0.0;
  double degrees = 0.0;
  for (int frame = 0; frame <= static_cast<int>(clip.seconds * 30.0); ++frame) {
    const Stance ours(avatar, decoded.source_pose(clip.name, frame / 30.0));
    const Stance theirs = stance_at(source, avatar, start + frame / 30.0);
    for (const HumanBone bone : kHumanBones) {
      // The starter clip's file seats its jaw elsewhere than its avatar does, which no curve can say.
      if (!avatar.has(bone) || bone == kJaw) continue;
      double& worst = is_finger(bone) ? fingers : body;
      worst = std::max(worst, glm::distance(ours.position(bone), theirs.position(bone)));
    }
    for (const HumanBone bone : {kHips, kHead, kLeftHand, kRightHand, kLeftFoot, kRightFoot}) {
      degrees = std::max(degrees, degrees_between(ours.turn(bone), theirs.turn(bone)));
    }
  }
  fmt::print("body {:.2f} mm, fingers {:.1f} mm, ends {:.2f} degrees\n", 1000 * body, 1000 * fingers,
             degrees);
  EXPECT_LT(body, 0.005);
  EXPECT_LT(fingers, 0.015);
  EXPECT_LT(degrees, 0.5);
}

TEST(MuscleCorpus, HumanoidWalkAgreesWithItsFbx) {
  SKIP_WITHOUT_CORPUS();
  expect_agreement(kEthan + "Animation/HumanoidWalk.anim", kEthan + "Animation/HumanoidWalk.fbx",
                   215.2 / 30.0);
}

TEST(MuscleCorpus, StarterWalkAgreesWithItsFbx) {
  SKIP_WITHOUT_CORPUS();
  expect_agreement(kStarter + "Animations/Walk_N.anim", kStarter + "Animations/Locomotion--Walk_N.anim.fbx",
                   0.0);
}

// Its author set an orientation offset of 3.3 degrees so that it would walk straight ahead.
TEST(MuscleCorpus, HumanoidWalkGoesStraightAheadAtItsOwnSpeed) {
  SKIP_WITHOUT_CORPUS();
  const UnityImport walk = import_unity(in_corpus(kEthan + "Animation/HumanoidWalk.anim"),
                                        {.model = in_corpus(kEthan + "Animation/HumanoidWalk.fbx")});
  const Travel travel = measure_travel(walk.character.clips.front());
  fmt::print("{:.4f} m/s, {:.2f} degrees off\n", travel.speed,
             degrees_between(across(travel.velocity, kUpward), kForward));
  EXPECT_NEAR(travel.speed, 1.596, 0.003 * 1.596);
  EXPECT_LT(degrees_between(across(travel.velocity, kUpward), kForward), 0.5);
  // Unity's own threshold for this clip is its speed in human scales.
  EXPECT_NEAR(travel.speed / walk.avatar->human_scale(), 1.5584013, 2e-3);
}

/// What one looks for in a picture of a gait: soles on the ground, and no limb twisted or bent backward.
void expect_natural(const Avatar& avatar, const Clip& clip) {
  SCOPED_TRACE(clip.name);
  double lowest = 9.0;
  for (std::size_t key = 0; key < clip.key_count; key += 1 + clip.key_count / 40) {
    const Stance stance(avatar, pose_at_key(avatar.skeleton(), clip, key));
    lowest = std::min(lowest, stance.lowest_sole() / avatar.leg_length());
    for (const HumanBone left : {kLeftLowerLeg, kLeftFoot, kLeftLowerArm, kLeftHand}) {
      for (const HumanBone bone : {left, opposite(left)}) {
        const glm::dvec3 along = direction_of(avatar.t_position(bone) - avatar.t_position(parent_of(bone)));
        const double twist =
            twist_about(along, glm::conjugate(stance.turn(parent_of(bone))) * stance.turn(bone));
        // The starter rig's avatar puts all of a forearm's twist, a quarter turn, into the wrist.
        ASSERT_LT(to_degrees(std::abs(twist)), 100.0) << name_of(bone) << " at key " << key;
      }
    }
    for (const HumanBone knee : {kLeftLowerLeg, kRightLowerLeg}) {
      const double bend = angle_about(stance.turn(parent_of(knee)) * kLeftward, stance.reach(knee),
                                      stance.reach(on_side(kLeftFoot, side_of(knee))));
      ASSERT_GT(to_degrees(bend), -10.0) << name_of(knee) << " at key " << key;
    }
  }
  EXPECT_GT(lowest, -0.025);
  EXPECT_LT(lowest, 0.07);
}

TEST(RetargetCorpus, CapturesAndMixamoClipsWalkOnEachModel) {
  SKIP_WITHOUT_CORPUS();
  struct Gait {
    std::string file;
    glm::dvec3 direction;
  };
  const std::vector<Gait> gaits{{"bvh/cmu/02_01.bvh", kForward},
                                {"bvh/cmu/06_06.bvh", -kForward},
                                {"bvh/mass/run.bvh", kForward},
                                {"fbx/mixamo-locomotion/left strafe walking.fbx", kLeftward}};
  for (const std::string& model :
       {std::string("mannequin"), in_corpus("gltf/quaternius-ual/AnimationLibrary_Godot_Standard.gltf"),
        in_corpus("gltf/kaykit/Knight.glb"), in_corpus("gltf/khronos/CesiumMan.glb")}) {
    SCOPED_TRACE(model);
    std::string text = fmt::format("model: '{}'\nclips:\n", model);
    for (const Gait& gait : gaits) text += fmt::format("  {}: '{}'\n", gait.file, in_corpus(gait.file));
    const Character character = load_character_text(text, "hero.yaml", {}).character;
    const Avatar avatar(character.skeleton, find_body(character.skeleton));
    for (std::size_t i = 0; i < gaits.size(); ++i) {
      expect_natural(avatar, character.clips[i]);
      EXPECT_LT(degrees_between(measure_travel(character.clips[i]).velocity, gaits[i].direction), 2.0)
          << gaits[i].file;
    }
  }
}

TEST(RetargetCorpus, UnitysWalksSuitEachOfItsModels) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string& model :
       {kEthan + "Models/Ethan.fbx", kStarter + "Models/Armature.fbx",
        std::string("unity/standard-assets/Assets/Characters/Models/characterTpose.fbx"),
        std::string("unity/cameron/Shared Assets/Cameron/Model/Cameron_Model.fbx")}) {
    for (const std::string& clip :
         {kEthan + "Animation/HumanoidWalk.anim", kStarter + "Animations/Walk_N.anim",
          kEthan + "Animation/HumanoidRun.fbx"}) {
      SCOPED_TRACE(model);
      const UnityImport hero = import_unity(in_corpus(clip), {.model = in_corpus(model)});
      expect_natural(*hero.avatar, hero.character.clips.front());
    }
  }
}

TEST(RetargetCorpus, AnimalsAreNoHumanoids) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string file : {"gltf/khronos/Fox.glb", "gltf/mesh2motion/kaiju-animations.glb"}) {
    const Skeleton skeleton = open_source(in_corpus(file))->skeleton;
    EXPECT_FALSE(is_humanoid(skeleton, find_body(skeleton))) << file;
  }
}

}  // namespace
}  // namespace footfall
