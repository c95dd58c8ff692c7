#include "shared/pose/channel_use.h"

#include <algorithm>

namespace footfall::posing {
namespace {

/// Exporters leave rounding noise on channels that stand still. This much of it is 0.01 mm on a metre of
/// bone.
constexpr float kNoise = 1e-5f;

bool differs(const glm::vec3& key, const glm::vec3& rest) {
  return glm::distance(key, rest) > kNoise * glm::length(rest);
}

bool differs(const glm::quat& key, const glm::quat& rest) {
  return std::min(glm::length(key + -rest), glm::length(key + rest)) > 0.5f * kNoise;
}

template <typename Value>
bool leaves(const std::vector<Value>& keys, const Value& rest) {
  return std::any_of(keys.begin(), keys.end(), [&](const Value& key) { return differs(key, rest); });
}

bool is_uniform(const glm::vec3& scale) {
  return scale.x > 0.0f && !differs(glm::vec3(scale.x), scale);
}

}  // namespace

std::vector<ChannelUse> find_channel_use(const Character& character) {
  const Skeleton& skeleton = character.skeleton;
  std::vector<ChannelUse> uses(skeleton.size());
  for (const Clip& clip : character.clips) {
    for (const JointTrack& track : clip.tracks) {
      const Transform& rest = skeleton[track.joint].rest;
      ChannelUse& use = uses[track.joint];
      use.rotates = use.rotates || leaves(track.rotations, rest.rotation);
      use.translates = use.translates || leaves(track.translations, rest.translation);
      use.scales = use.scales || leaves(track.scales, rest.scale);
    }
  }
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    ChannelUse& use = uses[joint];
    use.stretched = use.scales || !is_uniform(skeleton[joint].rest.scale);
    const Index parent = skeleton[joint].parent;
    if (parent == kNone) continue;
    if (uses[parent].stretched) {
      use.stretched = true;
    } else {
      use.fold = uses[parent].fold * skeleton[parent].rest.scale.x;
    }
  }
  return uses;
}

}  // namespace footfall::posing
