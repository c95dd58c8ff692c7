#include <cmath>

#include "shared/asset/checker.h"
#include "shared/asset/limits.h"

namespace footfall::validation {
namespace {

constexpr double kRounding = 1e-4;  // What an importer's arithmetic may leave of an exact zero.

void check_track(const JointTrack& track, std::size_t key_count, const Checker& check) {
  for (const std::size_t keys : {track.translations.size(), track.rotations.size(), track.scales.size()}) {
    check.require(keys <= 1 || keys == key_count, "a channel must have no key, one, or as many as the clip");
  }
  for (const glm::vec3& translation : track.translations) check.vector(translation, "a translation key");
  for (const glm::vec3& scale : track.scales) check.vector(scale, "a scale key");
  for (std::size_t i = 0; i < track.rotations.size(); ++i) {
    check.rotation(track.rotations[i], "a rotation key");
    check.require(i == 0 || glm::dot(track.rotations[i - 1], track.rotations[i]) >= -kRounding,
                  "each rotation key must be in the hemisphere of the one before");
  }
}

void check_curve_keys(const std::vector<CurveKey>& keys, const Checker& check) {
  check.require(!keys.empty(), "it has no key");
  check.at_most(keys.size(), kMaxKeys, "keys");
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const CurveKey& key = keys[i];
    check.number(key.phase, "a key's time");
    check.require(i == 0 || key.phase >= keys[i - 1].phase, "its keys are out of order");
    check.number(key.value, "a key's value");
    for (const float slope : {key.in_slope, key.out_slope}) {
      if (!std::isinf(slope)) check.number(slope, "a key's slope");
    }
    for (const float weight : {key.in_weight, key.out_weight}) check.between(weight, 0, 1, "a key's weight");
  }
}

void check_events(const std::vector<ClipEvent>& events, const Checker& clip) {
  clip.at_most(events.size(), kMaxListSize, "events");
  for (std::size_t i = 0; i < events.size(); ++i) {
    const ClipEvent& event = events[i];
    const Checker check = clip.within("event", event.name);
    check.between(event.phase, 0, 1, "its phase");
    check.require(i == 0 || event.phase >= events[i - 1].phase, "it is out of order");
    check.require(std::isfinite(event.float_value), "its float is not a finite number");
    check.text(event.string_value, "its string");
    check.text(event.object_name, "its object name");
  }
}

void check_root(const Clip& clip, const Checker& check) {
  if (clip.root.empty()) return;
  check.require(clip.root.size() == clip.key_count, "the root track must have as many keys as the clip");
  for (const RootDelta& key : clip.root) {
    check.vector(key.translation, "a root position");
    check.number(key.yaw, "a root yaw");
  }
  const RootDelta& first = clip.root.front();
  check.require(glm::length(first.translation) <= kRounding && std::abs(first.yaw) <= kRounding,
                "the root track must start at the origin");
}

void check_clip(const Character& character, const Clip& clip, const Checker& check) {
  if (clip.seconds != 0.0)
    check.between(clip.seconds, kMinClipSeconds, kMaxMagnitude, "the length in seconds");
  check.number(clip.cycle_offset, "the cycle offset");
  check.require(clip.key_count >= 2, "it needs two or more keys");
  check.at_most(clip.key_count, kMaxKeys, "keys");
  check.index_or_none(clip.mirrored, character.clips.size(), "mirrored clip");
  check.index_or_none(clip.reference_clip, character.clips.size(), "reference clip");
  check.between(clip.reference_phase, 0, 1, "the reference phase");

  std::vector<Index> joints;
  for (const JointTrack& track : clip.tracks) joints.push_back(track.joint);
  check.rising(joints, character.skeleton.size(), "joint");
  for (const JointTrack& track : clip.tracks) {
    check_track(track, clip.key_count, check.within("joint", character.skeleton[track.joint].name));
  }

  std::vector<Index> curves;
  for (const CurveTrack& track : clip.curves) curves.push_back(track.curve);
  check.rising(curves, character.curves.size(), "curve");
  for (const CurveTrack& track : clip.curves) {
    check_curve_keys(track.keys, check.within("curve", character.curves[track.curve].name));
  }

  check_events(clip.events, check);
  check_root(clip, check);
}

}  // namespace

void check_clips(const Character& character) {
  for (const Clip& clip : character.clips) check_clip(character, clip, Checker("").within("clip", clip.name));
}

}  // namespace footfall::validation
