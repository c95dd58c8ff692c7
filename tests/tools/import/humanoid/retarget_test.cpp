#include "tools/import/humanoid/retarget.h"

#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "tests/tools/import/humanoid/figure.h"
#include "tools/import/bake/bake.h"
#include "tools/import/bake/measure.h"
#include "tools/import/humanoid/mirror.h"
#include "tools/import/mannequin/mannequin.h"

namespace footfall {
namespace {

using enum HumanBone;

class Retarget : public ::testing::Test {
 protected:
  [[nodiscard]] Footage take(std::string_view name) const {
    return whole_take(file_, index_by_name(file_->takes, name));
  }

  [[nodiscard]] static Clip baked(const Footage& footage, const Avatar& avatar) {
    return bake_clip(footage, {.root = body_root({}, {}, avatar)}, avatar.skeleton(), avatar.body());
  }

  /// Metres that a ball of the target's foot strays, in the worst of the source's footfalls.
  [[nodiscard]] double slide(const std::shared_ptr<const Avatar>& to, const RetargetOptions& options) const {
    const Footage footage = retarget(walk_, mannequin_, to, options);
    double worst = 0.0;
    int planted = 0;
    for (const HumanBone toes : {kLeftToes, kRightToes}) {
      glm::dvec3 source_spot(9.0);
      glm::dvec3 spot(0.0);
      for (const double time : walk_.frame_times()) {
        const glm::dvec3 source = stance_at(walk_, *mannequin_, time).position(toes);
        const glm::dvec3 own = stance_at(footage, *to, time).position(toes);
        if (glm::distance(source, source_spot) > 1e-4) {
          source_spot = source;
          spot = own;
        } else {
          ++planted;
        }
        worst = std::max(worst, glm::distance(own, spot));
      }
    }
    EXPECT_GT(planted, 10);
    return worst;
  }

  std::shared_ptr<const SourceFile> file_ = make_mannequin_source();
  std::shared_ptr<const Avatar> mannequin_ =
      std::make_shared<const Avatar>(file_->skeleton, find_body(file_->skeleton));
  Footage walk_ = take("Walk");

  /// Short thighs, long feet and wide hips.
  std::shared_ptr<const Avatar> dwarf_ =
      Figure().stretch(kLeftLowerLeg, 0.4f).stretch(kLeftToes, 1.2f).stretch(kLeftUpperLeg, 1.4f).avatar();
};

TEST_F(Retarget, LeavesAClipOnItsOwnAvatarAsItIs) {
  const Footage draw = take("Draw");  // It moves the weapon too.
  const Footage same = retarget(draw, mannequin_, mannequin_, {.plant_feet = true});
  const Skeleton& skeleton = file_->skeleton;
  for (const double time : draw.frame_times()) {
    const std::vector<glm::dmat4> before = model_matrices(skeleton, draw.sample(skeleton, time));
    const std::vector<glm::dmat4> after = model_matrices(skeleton, same.sample(skeleton, time));
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
      ASSERT_LT(glm::distance(before[joint][3], after[joint][3]), 1e-6) << skeleton[joint].name;
    }
  }
}

TEST_F(Retarget, IgnoresAxesUnitsAndRestPose) {
  const std::shared_ptr<const Avatar> plain = Figure().avatar();
  const std::shared_ptr<const Avatar> odd =
      Figure().bend(kLeftUpperArm, kForward, -50).bend(kHips, kUpward, 180).scramble().avatar();
  const Footage expected = retarget(walk_, mannequin_, plain, {});
  const Footage there = retarget(walk_, mannequin_, odd, {});
  const Footage back = retarget(there, odd, plain, {});
  for (const double time : {0.1, 0.6}) {
    // Through the matrices, as a player would pose it.
    const std::vector<glm::dmat4> matrices =
        model_matrices(odd->skeleton(), there.sample(odd->skeleton(), time));
    const Stance wanted = stance_at(expected, *plain, time);
    const Stance returned = stance_at(back, *plain, time);
    for (const HumanBone bone : kHumanBones) {
      EXPECT_LT(glm::distance(position_of(matrices[odd->joint(bone)]), wanted.position(bone)), 1e-4)
          << name_of(bone);
      EXPECT_LT(glm::distance(returned.position(bone), wanted.position(bone)), 1e-3) << name_of(bone);
    }
  }
}

TEST_F(Retarget, WorksUnderANegativeScale) {
  Figure figure;
  for (Joint& joint : figure.skeleton) joint.rest.translation.x *= -1.0f;
  figure.skeleton.front().rest.scale.x = -1.0f;
  const std::shared_ptr<const Avatar> avatar = figure.avatar();
  const LocalPose pose = retarget(walk_, mannequin_, avatar, {}).sample(avatar->skeleton(), 0.2);
  const std::shared_ptr<const Avatar> plain = Figure().avatar();
  EXPECT_LT(glm::distance(position_of(model_matrix(avatar->skeleton(), pose, avatar->joint(kLeftHand))),
                          stance_at(retarget(walk_, mannequin_, plain, {}), *plain, 0.2).position(kLeftHand)),
            1e-4);
}

TEST_F(Retarget, SpreadsABendOverAnotherCountOfBones) {
  const std::shared_ptr<const Avatar> full = Figure().avatar();
  const std::shared_ptr<const Avatar> spare = Figure()
                                                  .remove(kChest)
                                                  .remove(kUpperChest)
                                                  .remove(kNeck)
                                                  .remove(kLeftShoulder)
                                                  .remove(kRightShoulder)
                                                  .avatar();
  const glm::dquat bow = turn_about(kLeftward, to_radians(60));
  const Footage bowing = still(*spare, [&](Stance& stance) {
    stance.rotate(kSpine, bow);
    stance.rotate(kHead, glm::conjugate(bow));
  });
  const RetargetOptions options{.scaling = Scaling::kLegLength};
  const Footage spread = retarget(bowing, spare, full, options);
  const Stance stance = stance_at(spread, *full, 0.0);
  const auto degrees = [&](HumanBone bone) { return degrees_between(stance.turn(bone), kNoTurn); };
  EXPECT_GT(degrees(kSpine), 5.0);
  EXPECT_GT(degrees(kChest), degrees(kSpine) + 10.0);
  EXPECT_NEAR(degrees(kUpperChest), 60.0, 0.01);
  EXPECT_NEAR(degrees(kLeftShoulder), 60.0, 0.01);
  EXPECT_NEAR(degrees(kNeck), 40.0, 0.5) << "Its middle is a third of the way to the head's.";
  EXPECT_NEAR(degrees(kHead), 0.0, 0.01);
  EXPECT_LT(degrees_between(stance_at(retarget(spread, full, spare, options), *spare, 0.0).turn(kSpine), bow),
            0.01);
}

TEST_F(Retarget, SharesAWristsTwistWithTheForearm) {
  const Footage wrung =
      still(*dwarf_, [](Stance& stance) { stance.rotate(kLeftHand, turn_about(kLeftward, 1.6)); });
  const Stance stance = stance_at(retarget(wrung, dwarf_, mannequin_, {}), *mannequin_, 0.0);
  EXPECT_NEAR(twist_about(kLeftward, stance.turn(kLeftLowerArm)), 0.8, 0.01);
  EXPECT_NEAR(twist_about(kLeftward, stance.turn(kLeftHand)), 1.6, 0.01);
}

TEST_F(Retarget, ScalesRootMotionByTheBodyOrByTheLegs) {
  const double speed = measure_travel(baked(walk_, *mannequin_)).speed;
  const auto ratio = [&](Scaling scaling) {
    return measure_travel(baked(retarget(walk_, mannequin_, dwarf_, {.scaling = scaling}), *dwarf_)).speed /
           speed;
  };
  EXPECT_NEAR(ratio(Scaling::kHumanScale), dwarf_->human_scale() / mannequin_->human_scale(), 1e-4);
  EXPECT_NEAR(ratio(Scaling::kLegLength), dwarf_->leg_length() / mannequin_->leg_length(), 1e-4);
}

TEST_F(Retarget, KeepsPlantedFeetStill) {
  for (const Scaling scaling : {Scaling::kHumanScale, Scaling::kLegLength}) {
    const double loose = slide(dwarf_, {.scaling = scaling});
    const double planted = slide(dwarf_, {.plant_feet = true, .scaling = scaling});
    RecordProperty(scaling == Scaling::kLegLength ? "by_legs" : "by_human_scale",
                   std::to_string(loose) + " m, and planted " + std::to_string(planted));
    EXPECT_GT(loose, 0.02);
    EXPECT_LT(planted, 0.003);
  }
}

TEST_F(Retarget, NeverSinksAFootOrSnapsAKnee) {
  const Footage footage = retarget(walk_, mannequin_, dwarf_, {.plant_feet = true});
  const auto knee = [](const Stance& stance) {
    return degrees_between(stance.reach(kLeftLowerLeg), stance.reach(kLeftFoot));
  };
  constexpr double kStep = 1.0 / 240.0;
  for (int step = 0; step * kStep < walk_.end - kStep; ++step) {
    const double time = step * kStep;
    const Stance stance = stance_at(footage, *dwarf_, time);
    EXPECT_GT(stance.lowest_sole(), -0.002) << time;
    // Its strides are too long for it, so plain IK would lock the knee.
    EXPECT_GT(knee(stance), 0.25 * knee(stance_at(walk_, *mannequin_, time))) << time;
    EXPECT_NEAR(knee(stance_at(footage, *dwarf_, time + kStep)), knee(stance), 5.0) << time;
  }
}

TEST_F(Retarget, LiftsAFootOutOfTheGroundEvenWithoutPlanting) {
  const std::shared_ptr<const Avatar> clown = Figure().stretch(kLeftToes, 2.0f).avatar();
  const Footage footage = retarget(walk_, mannequin_, clown, {});
  for (const double time : walk_.frame_times())
    EXPECT_GT(stance_at(footage, *clown, time).lowest_sole(), -0.015);
  const Footage hanging = still(*mannequin_, [](Stance& stance) { stance.move(-0.5 * kUpward); });
  EXPECT_LT(stance_at(retarget(hanging, mannequin_, clown, {}), *clown, 0.0).lowest_sole(), -0.4);
}

TEST_F(Retarget, BendsLongToesThatWouldDigIntoTheGround) {
  Figure figure;
  const auto tip = static_cast<Index>(figure.skeleton.size());
  figure.skeleton.push_back(
      {"Tip", index_by_name(figure.skeleton, name_of(kLeftToes)), {.translation = {0.0f, 0.0f, 0.1f}}});
  const std::shared_ptr<const Avatar> clown = figure.avatar();
  const auto tip_height = [&](double lift) {
    const Footage pointing = still(*mannequin_, [&](Stance& stance) {
      stance.rotate(kLeftToes, turn_about(kLeftward, to_radians(30)));
      stance.move(lift * kUpward);
    });
    const LocalPose pose = retarget(pointing, mannequin_, clown, {}).sample(clown->skeleton(), 0.0);
    return position_of(model_matrix(clown->skeleton(), pose, tip)).y -
           Stance(*clown, pose).position(kLeftToes).y;
  };
  EXPECT_NEAR(tip_height(0.5), -0.05, 0.001);
  EXPECT_GT(tip_height(0.0), -0.025);
}

TEST_F(Retarget, FindsTheGroundOfACaptureInItsTake) {
  // Its hips rest at the origin and its toes point up. In the take it stands flat, 60 cm under the ground.
  Figure figure;
  figure.bend(kLeftFoot, kLeftward, -15).bend(kRightFoot, kLeftward, -15).move({0.0f, -0.98f, 0.0f});
  const std::shared_ptr<const Avatar> capture = figure.avatar();
  const Footage standing = still(*capture, [](Stance& stance) {
    for (const HumanBone foot : {kLeftFoot, kRightFoot})
      stance.rotate(foot, turn_about(kLeftward, to_radians(15)));
    stance.move(-0.6 * kUpward);
  });
  const Stance stance = stance_at(retarget(standing, capture, dwarf_, {.plant_feet = true}), *dwarf_, 0.0);
  EXPECT_NEAR(stance.sole(kLeftFoot).y, 0.0, 0.002);
  EXPECT_LT(degrees_between(stance.turn(kLeftFoot), kNoTurn), 0.1);
}

TEST_F(Retarget, MirrorsThePoseAndThePath) {
  const Footage turning = still(*dwarf_, [](Stance& stance) {
    stance.rotate(kLeftUpperArm, turn_about(kUpward, -1.0));
    stance.rotate(kHips, turn_about(kUpward, 0.5));
    stance.move({1.0, 0.0, 2.0});
  });
  const Stance plain = stance_at(retarget(turning, dwarf_, mannequin_, {}), *mannequin_, 0.0);
  const Stance image = stance_at(retarget(turning, dwarf_, mannequin_, {.mirror = true}), *mannequin_, 0.0);
  for (const HumanBone bone : {kHead, kLeftHand, kRightHand, kLeftToes}) {
    EXPECT_LT(glm::distance(image.position(bone), reflected(plain.position(opposite(bone)))), 1e-5)
        << name_of(bone);
  }
}

TEST_F(Retarget, MirrorsABakedClip) {
  Clip clip = baked(walk_, *mannequin_);
  clip.root.back() = {{1.0, 2.0, 3.0}, 0.5};
  const Clip image = mirror_clip(clip, mannequin_);
  EXPECT_EQ(image.root.back(), (RootDelta{{-1.0, 2.0, 3.0}, -0.5}));
  const Stance before(*mannequin_, pose_at_key(file_->skeleton, clip, 5));
  const Stance after(*mannequin_, pose_at_key(file_->skeleton, image, 5));
  EXPECT_LT(glm::distance(after.position(kLeftToes), reflected(before.position(kRightToes))), 1e-5);
}

}  // namespace
}  // namespace footfall
