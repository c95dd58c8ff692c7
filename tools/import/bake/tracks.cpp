#include "tools/import/bake/tracks.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

namespace footfall {
namespace {

constexpr float kRounding = 2e-6f;       // Relative: some 16 units in the last place of a float.
constexpr float kScaleRounding = 2e-5f;  // Scales that were recovered from matrices are noisier.
constexpr double kCurveTolerance = 1e-5;

template <typename Value>
std::vector<Value> channel(std::span<const LocalPose> poses, std::size_t joint, Value Transform::*member,
                           const Transform& rest, bool animated) {
  std::vector<Value> keys;
  keys.reserve(poses.size());
  for (const LocalPose& pose : poses) keys.push_back(pose[joint].*member);
  const auto stays_at = [&](const Value& value) {
    return std::ranges::all_of(keys, [&](const Value& key) {
      if constexpr (std::is_same_v<Value, glm::vec3>) {
        if (member == &Transform::scale)
          return glm::distance(key, value) <= kScaleRounding * glm::length(value);
      }
      return same_key(key, value);
    });
  };
  if (stays_at(rest.*member)) return std::vector<Value>(animated ? 1 : 0, rest.*member);
  if (stays_at(keys.front())) return {keys.front()};
  return keys;
}

void align_hemispheres(std::vector<glm::quat>& rotations, glm::quat before) {
  for (glm::quat& rotation : rotations) {
    if (glm::dot(before, rotation) < 0.0f) rotation = -rotation;
    before = rotation;
  }
}

template <typename Value>
void drop_idle(Character& character, std::vector<Value> JointTrack::*keys, Value Transform::*member) {
  std::vector<bool> moved(character.skeleton.size());
  for (const Clip& clip : character.clips) {
    for (const JointTrack& track : clip.tracks) {
      const Value& rest = character.skeleton[track.joint].rest.*member;
      if (std::ranges::any_of(track.*keys, [&](const Value& key) { return key != rest; })) {
        moved[track.joint] = true;
      }
    }
  }
  for (Clip& clip : character.clips) {
    for (JointTrack& track : clip.tracks) {
      if (!moved[track.joint]) (track.*keys).clear();
    }
  }
}

bool is_empty(const JointTrack& track) {
  return track.translations.empty() && track.rotations.empty() && track.scales.empty();
}

}  // namespace

bool same_key(const glm::vec3& a, const glm::vec3& b) {
  constexpr float kLeastLength = 0.1f;
  return glm::distance(a, b) <= kRounding * std::max(glm::length(b), kLeastLength);
}

bool same_key(const glm::quat& a, const glm::quat& b) {
  return std::min(glm::length(a - b), glm::length(a + b)) <= kRounding;
}

std::vector<JointTrack> make_tracks(const Skeleton& skeleton, std::span<const LocalPose> poses,
                                    std::span<const AnimatedChannels> animated) {
  std::vector<JointTrack> tracks;
  for (Index joint = 0; joint < static_cast<Index>(skeleton.size()); ++joint) {
    const Transform& rest = skeleton[joint].rest;
    JointTrack track{joint, channel(poses, joint, &Transform::translation, rest, animated[joint].translation),
                     channel(poses, joint, &Transform::rotation, rest, animated[joint].rotation),
                     channel(poses, joint, &Transform::scale, rest, animated[joint].scale)};
    align_hemispheres(track.rotations, rest.rotation);
    if (!is_empty(track)) tracks.push_back(std::move(track));
  }
  return tracks;
}

std::vector<CurveKey> make_curve(std::span<const float> phases, std::span<const float> values) {
  std::vector<CurveKey> keys{{.phase = phases.front(), .value = values.front()}};
  if (std::ranges::all_of(values, [&](float value) { return value == values.front(); })) return keys;

  const auto slope_to = [&](std::size_t sample, double margin) {
    return (values[sample] + margin - keys.back().value) / (phases[sample] - keys.back().phase);
  };
  // The slopes from the last key that pass within the tolerance of every sample since.
  constexpr double kAny = std::numeric_limits<double>::infinity();
  double least = -kAny;
  double most = kAny;
  for (std::size_t i = 1; i < values.size(); ++i) {
    least = std::max(least, slope_to(i, -kCurveTolerance));
    most = std::min(most, slope_to(i, kCurveTolerance));
    if (i + 1 < values.size() && slope_to(i + 1, 0.0) >= least && slope_to(i + 1, 0.0) <= most) continue;
    const auto slope = static_cast<float>(slope_to(i, 0.0));
    keys.back().out_slope = slope;
    keys.push_back({.phase = phases[i], .value = values[i], .in_slope = slope});
    least = -kAny;
    most = kAny;
  }
  return keys;
}

void drop_idle_channels(Character& character) {
  drop_idle(character, &JointTrack::translations, &Transform::translation);
  drop_idle(character, &JointTrack::rotations, &Transform::rotation);
  drop_idle(character, &JointTrack::scales, &Transform::scale);
  for (Clip& clip : character.clips) std::erase_if(clip.tracks, is_empty);
}

void drive_parameters(Character& character) {
  const std::vector<Parameter>& parameters = character.controller.parameters;
  for (Curve& curve : character.curves) {
    const Index index = index_by_name(parameters, curve.name);
    if (index == kNone || parameters[index].type != ParameterType::kFloat) continue;
    curve.parameter = index;
    curve.rest = static_cast<float>(parameters[index].initial);
  }
}

std::vector<std::size_t> moving_takes(const SourceFile& file) {
  const auto is_keyed = [](const AnimatedChannels& keyed) {
    return keyed.translation || keyed.rotation || keyed.scale;
  };
  std::vector<std::size_t> moving;
  for (std::size_t take = 0; take < file.takes.size(); ++take) {
    if (std::ranges::any_of(file.takes[take].animated, is_keyed) || !file.takes[take].curves.empty())
      moving.push_back(take);
  }
  return moving;
}

}  // namespace footfall
