#include "tools/import/humanoid/mirror.h"

#include "tools/import/bake/measure.h"
#include "tools/import/bake/tracks.h"
#include "tools/import/humanoid/retargeter.h"

namespace footfall {

Clip mirror_clip(Clip clip, const std::shared_ptr<const Avatar>& avatar) {
  const Skeleton& skeleton = avatar->skeleton();
  const Retargeter mirror(avatar, avatar, {.mirror = true});
  std::vector<LocalPose> poses;
  for (std::size_t key = 0; key < clip.key_count; ++key)
    poses.push_back(mirror.apply(pose_at_key(skeleton, clip, key)));
  std::vector<AnimatedChannels> animated(skeleton.size());
  for (const JointTrack& track : clip.tracks) {
    animated[track.joint] = {!track.translations.empty(), !track.rotations.empty(), !track.scales.empty()};
  }
  clip.tracks = make_tracks(skeleton, poses, mirror.apply(animated));
  for (RootDelta& root : clip.root) root = {reflected(root.translation), -root.yaw};
  return clip;
}

}  // namespace footfall
