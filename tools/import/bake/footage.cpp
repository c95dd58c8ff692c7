#include "tools/import/bake/footage.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/asset/curve.h"

namespace footfall {
namespace {

constexpr double kSameFrame = 0.01;  // Frames. Files keep times as floats, or in whole milliseconds.

bool is_keyed(const VectorCurve& curve) {
  return !curve[0].empty();
}

glm::vec3 value_at(const VectorCurve& curve, double phase) {
  // Keys keep their phases as floats, and a sample that falls on a step must not come just short of it.
  const auto rounded = static_cast<float>(phase);
  if (std::ranges::binary_search(curve[0], rounded, {}, &CurveKey::phase)) phase = rounded;
  return glm::dvec3(evaluate_curve(curve[0], phase), evaluate_curve(curve[1], phase),
                    evaluate_curve(curve[2], phase));
}

}  // namespace

LocalPose Footage::sample(const Skeleton& skeleton, double time) const {
  LocalPose pose = rest_pose(file ? file->skeleton : skeleton);
  if (file) {
    file->sample(take, time, pose);
    if (binding) pose = binding->apply(pose);
  }
  const double phase = seconds() > 0.0 ? (time - start) / seconds() : 0.0;
  for (const KeyedJoint& keys : keyed) {
    Transform& local = pose[keys.joint];
    if (is_keyed(keys.position)) local.translation = value_at(keys.position, phase);
    if (is_keyed(keys.rotation)) local.rotation = from_euler(value_at(keys.rotation, phase));
    if (is_keyed(keys.scale)) local.scale = value_at(keys.scale, phase);
  }
  return pose;
}

std::vector<AnimatedChannels> Footage::animated(const Skeleton& skeleton) const {
  std::vector<AnimatedChannels> channels(skeleton.size());
  if (file) channels = binding ? binding->apply(file->takes[take].animated) : file->takes[take].animated;
  for (const KeyedJoint& keys : keyed) {
    channels[keys.joint].translation |= is_keyed(keys.position);
    channels[keys.joint].rotation |= is_keyed(keys.rotation);
    channels[keys.joint].scale |= is_keyed(keys.scale);
  }
  return channels;
}

std::vector<double> Footage::frame_times() const {
  // Frames count from the take's start, which a glTF file may put between two frames of its time line.
  const double origin = file ? file->takes[take].start : 0.0;
  const double first = std::floor((start - origin) * frame_rate + kSameFrame) + 1.0;
  const double between = std::ceil((end - origin) * frame_rate - kSameFrame - first);
  std::vector<double> times{start};
  for (int i = 0; i < static_cast<int>(between); ++i) times.push_back(origin + (first + i) / frame_rate);
  times.push_back(end);
  return times;
}

Footage whole_take(std::shared_ptr<const SourceFile> file, std::size_t take,
                   std::shared_ptr<const Binding> binding) {
  const Take& whole = file->takes[take];
  return {std::move(file), std::move(binding), take, whole.start, whole.end, whole.frame_rate};
}

}  // namespace footfall
