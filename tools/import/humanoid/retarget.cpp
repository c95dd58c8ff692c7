#include "tools/import/humanoid/retarget.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/math/elementary.h"
#include "tools/import/humanoid/human_footage.h"
#include "tools/import/humanoid/retargeter.h"

namespace footfall {
namespace {

/// The height at which the soles mostly come to rest in a take, for a rig whose rest pose does not tell.
double find_ground(const Footage& footage, const Avatar& avatar) {
  if (avatar.knows_ground() || !footage.file) return 0.0;
  constexpr std::size_t kSamples = 64;
  const Take& take = footage.file->takes[footage.take];
  std::array<double, kSamples> heights{};
  for (std::size_t i = 0; i < kSamples; ++i) {
    const double time = std::lerp(take.start, take.end, (static_cast<double>(i) + 0.5) / kSamples);
    heights[i] = Stance(avatar, footage.sample(avatar.skeleton(), time)).lowest_sole();
  }
  std::ranges::sort(heights);
  const double ground = heights[kSamples / 6];
  return ground < 0.2 * avatar.leg_length() ? ground : 0.0;  // Else it swims, flies or hangs throughout.
}

}  // namespace

Footage retarget(const Footage& footage, std::shared_ptr<const Avatar> from, std::shared_ptr<const Avatar> to,
                 const RetargetOptions& options) {
  const Retargeter retargeter(from, to, options, find_ground(footage, *from));
  // As in Unity, a humanoid's clip has the whole body, and so covers what a layer below it plays.
  std::vector<AnimatedChannels> animated = footage.animated(from->skeleton());
  for (const Index joint : from->human_joints()) animated[joint].rotation = true;
  animated[from->joint(HumanBone::kHips)].translation = true;
  return human_footage(footage, std::move(to), retargeter.apply(animated),
                       [retargeter, footage, from = std::move(from)](double time) {
                         return retargeter.apply(footage.sample(from->skeleton(), time));
                       });
}

RootSettings body_root(RootSettings root, const BodyOffsets& offsets, const Avatar& avatar) {
  root.joint = avatar.joint(HumanBone::kHips);
  root.yaw_offset = -to_radians(offsets.orientation);  // Unity's yaw runs the other way.
  root.y_offset = offsets.level * avatar.human_scale();
  return root;
}

}  // namespace footfall
