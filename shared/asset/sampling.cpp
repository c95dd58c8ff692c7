#include "shared/asset/sampling.h"

#include <algorithm>
#include <cstdint>

namespace footfall {
namespace {

/// Blends the two of `keys` that lie around `phase`. There are two or more.
template <typename Key, typename Blend>
inline Key interpolate(const std::vector<Key>& keys, double phase, Blend blend) {
  const auto segments = static_cast<std::int64_t>(keys.size()) - 1;
  const double position = phase * static_cast<double>(segments);
  const std::int64_t before = std::min(static_cast<std::int64_t>(position), segments - 1);
  const auto key = keys.begin() + before;
  return blend(key[0], key[1], position - static_cast<double>(before));
}

inline RootDelta root_at(const Clip& clip, double phase) {
  return interpolate(clip.root, phase, [](const RootDelta& a, const RootDelta& b, double t) {
    return RootDelta{a.translation + (b.translation - a.translation) * t, a.yaw + (b.yaw - a.yaw) * t};
  });
}

RootDelta within_cycle(const Clip& clip, double from, double to) {
  const RootDelta start = root_at(clip, from);
  const RootDelta end = root_at(clip, to);
  const glm::dvec3 offset = end.translation - start.translation;
  return {start.yaw == 0.0 ? offset : rotate_by_yaw(offset, -start.yaw), end.yaw - start.yaw};
}

/// `cycle`, `count` times over, by repeated doubling.
RootDelta repeated(RootDelta cycle, double count) {
  constexpr double kMostCycles = 0x1p53;
  RootDelta total;
  for (auto left = static_cast<std::uint64_t>(std::min(count, kMostCycles)); left != 0; left >>= 1) {
    if ((left & 1) != 0) total = compose(total, cycle);
    cycle = compose(cycle, cycle);
  }
  return total;
}

template <typename Key, typename Blend>
Key sample_channel(const std::vector<Key>& keys, double phase, const Key& fallback, Blend blend) {
  if (keys.empty()) return fallback;
  if (keys.size() == 1) return keys.front();
  return interpolate(
      keys, phase, [&](const Key& a, const Key& b, double t) { return blend(a, b, static_cast<float>(t)); });
}

}  // namespace

RootDelta root_travel(const Clip& clip, double from, double to) {
  if (clip.root.empty()) return {};
  if (!clip.loop) return within_cycle(clip, std::clamp(from, 0.0, 1.0), std::clamp(to, 0.0, 1.0));
  if (to < from) return inverse(root_travel(clip, to, from));

  const double first = whole_cycles(from);
  if (to - first <= 1.0) return within_cycle(clip, from - first, to - first);
  const double last = whole_cycles(to);
  const RootDelta whole = repeated(within_cycle(clip, 0.0, 1.0), last - first - 1.0);
  return compose(compose(within_cycle(clip, from - first, 1.0), whole), within_cycle(clip, 0.0, to - last));
}

Transform sample_joint(const Clip& clip, Index joint, double phase, const Transform& fallback) {
  const auto track = std::ranges::lower_bound(clip.tracks, joint, {}, &JointTrack::joint);
  if (track == clip.tracks.end() || track->joint != joint) return fallback;
  const auto lerp = [](const glm::vec3& a, const glm::vec3& b, float t) { return a + (b - a) * t; };
  return {sample_channel(track->translations, phase, fallback.translation, lerp),
          sample_channel(track->rotations, phase, fallback.rotation, nlerp),
          sample_channel(track->scales, phase, fallback.scale, lerp)};
}

}  // namespace footfall
