#include "tools/import/humanoid/retarget.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/math/elementary.h"
#include "tools/import/humanoid/human_footage.h"
#include "tools/import/humanoid/retargeter.h"

namespace footfall {
namespace {

/// Poses from all over a take, so that each stretch of it is measured alike.
std::vector<LocalPose> survey(const Footage& footage, const Skeleton& skeleton) {
  constexpr int kSamples = 64;
  const Take& take = footage.file->takes[footage.take];
  std::vector<LocalPose> poses(kSamples);
  for (int i = 0; i < kSamples; ++i) {
    poses[static_cast<std::size_t>(i)] =
        footage.sample(skeleton, std::lerp(take.start, take.end, (i + 0.5) / kSamples));
  }
  return poses;
}

/// Radians that the feet point down, against the T-pose, while their ankles are lowest and so they lie flat.
double pitch_of_flat_feet(const std::vector<LocalPose>& poses, const Avatar& avatar) {
  std::vector<std::pair<double, double>> steps;  // An ankle's height, and its foot's pitch.
  for (const LocalPose& pose : poses) {
    const Stance stance(avatar, pose);
    for (const HumanBone foot : {HumanBone::kLeftFoot, HumanBone::kRightFoot}) {
      steps.emplace_back(stance.position(foot).y,
                         angle_between(stance.turn(foot) * kForward, kUpward) - kPi / 2.0);
    }
  }
  std::ranges::sort(steps);
  steps.resize(steps.size() / 8);
  std::ranges::sort(steps, {}, &std::pair<double, double>::second);
  const double pitch = steps[steps.size() / 2].second;
  return std::abs(pitch) < to_radians(30.0) ? pitch : 0.0;  // Else it never stands on them.
}

/// The height at which the soles come to rest.
double height_of_ground(const std::vector<LocalPose>& poses, const Avatar& avatar) {
  std::vector<double> heights;
  heights.reserve(poses.size());
  for (const LocalPose& pose : poses) heights.push_back(Stance(avatar, pose).lowest_sole());
  std::ranges::sort(heights);
  const double ground = heights[heights.size() / 12];
  return ground < 0.2 * avatar.leg_length() ? ground : 0.0;  // Else it swims, flies or hangs throughout.
}

/// The rest pose of a motion capture seldom stands on the ground, so the take must show how its feet do.
Retargeter calibrated(const Footage& footage, const std::shared_ptr<const Avatar>& from,
                      const std::shared_ptr<const Avatar>& to, const RetargetOptions& options) {
  if (from->knows_ground() || !footage.file || same_rig(*from, *to)) return {from, to, options};
  const std::vector<LocalPose> poses = survey(footage, from->skeleton());
  const auto flat = std::make_shared<const Avatar>(from->with_feet_pitched(pitch_of_flat_feet(poses, *from)));
  return {flat, to, options, height_of_ground(poses, *flat)};
}

}  // namespace

Footage retarget(const Footage& footage, std::shared_ptr<const Avatar> from, std::shared_ptr<const Avatar> to,
                 const RetargetOptions& options) {
  const Retargeter retargeter = calibrated(footage, from, to, options);
  // As in Unity, a humanoid's clip has the whole body, and so covers what a layer below it plays.
  std::vector<AnimatedChannels> animated = footage.animated(from->skeleton());
  for (const Index joint : from->human_joints()) animated[joint].rotation = true;
  animated[from->joint(HumanBone::kHips)].translation = true;
  const auto source = [footage, from = std::move(from)](double time) {
    return footage.sample(from->skeleton(), time);
  };
  return human_footage(
      footage, std::move(to), retargeter.apply(animated),
      [retargeter, source](double time) { return retargeter.apply(source(time)); },
      [retargeter, source](double time) { return retargeter.feet_height(source(time)); });
}

RootSettings body_root(RootSettings root, const BodyOffsets& offsets, const Avatar& avatar) {
  root.joint = avatar.joint(HumanBone::kHips);
  root.yaw_offset = -to_radians(offsets.orientation);  // Unity's yaw runs the other way.
  root.y_offset = offsets.level * avatar.human_scale();
  return root;
}

}  // namespace footfall
