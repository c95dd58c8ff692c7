#include "tools/import/unity/clips/anim_footage.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/curve.h"
#include "tools/import/humanoid/turns.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/clips/paths.h"

namespace footfall::unity {
namespace {

constexpr double kCaptureRate = 30.0;     // Keys a second, for curves that have a key on most frames.
constexpr double kSplineRate = 60.0;      // For curves that bend between a few keys.
constexpr double kStepRate = 240.0;       // For steps: a ramp then lasts one tick at the highest rate.
constexpr double kMostSamples = 1 << 21;  // Keys times joints. Clips that serve as timers last for hours.
constexpr double kMostKeys = 1 << 16;

double phase_at(double time, double seconds) {
  // Keys keep their phases as floats, and a sample that falls on a step must not come just short of it.
  constexpr double kRounding = 2e-7;
  return TimeSpan{.length = seconds}.phase_at(time) * (1.0 + kRounding);
}

double value_at(const std::vector<CurveKey>& keys, double phase, double fallback = 0.0) {
  return keys.empty() ? fallback : evaluate_curve(keys, phase);
}

template <typename Curves>
glm::dvec3 vector_at(const Curves& curves, double phase) {
  return {value_at(curves[0], phase), value_at(curves[1], phase), value_at(curves[2], phase)};
}

glm::dquat quaternion_at(const QuaternionCurve& curves, double phase) {
  return glm::normalize(glm::dquat(value_at(curves[3], phase, 1.0), vector_at(curves, phase)));
}

glm::dquat euler_at(const TransformCurves& curves, double phase) {
  constexpr std::array<std::string_view, 6> kOrders = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  const glm::dvec3 degrees = vector_at(curves.euler, phase);
  glm::dquat rotation(1.0, 0.0, 0.0, 0.0);
  for (const char name : kOrders[curves.euler_order]) {
    glm::dvec3 axis(0.0);
    axis[name - 'x'] = 1.0;
    rotation = glm::angleAxis(glm::radians(glm::dot(degrees, axis)), axis) * rotation;
  }
  return rotation;
}

AnimatedChannels keyed_channels(const TransformCurves& curves) {
  return {!curves.position[0].empty(), !curves.rotation[0].empty() || !curves.euler[0].empty(),
          !curves.scale[0].empty()};
}

class AnimFile final : public SourceFile {
 public:
  AnimFile(std::shared_ptr<const AnimClip> clip, const Rig& rig) : clip_(std::move(clip)) {
    skeleton = rig.skeleton;
    takes.push_back({.end = clip_->seconds,
                     .frame_rate = clip_->sample_rate,
                     .animated = std::vector<AnimatedChannels>(skeleton.size())});
  }

  void bind(const std::string& path, Index joint, const Rig& rig) {
    Bound bound{joint, &clip_->transforms.at(path), {.translation = glm::vec3(1.0f)}};
    rig.fold(joint, bound.units);
    takes.front().animated[joint] = keyed_channels(*bound.curves);
    bound_.push_back(bound);
  }

  void sample(std::size_t /*take*/, double seconds, std::span<Transform> locals) const override {
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) locals[joint] = skeleton[joint].rest;
    const double phase = phase_at(seconds, clip_->seconds);
    for (const auto& [joint, curves, units] : bound_) {
      const AnimatedChannels keyed = keyed_channels(*curves);
      Transform& local = locals[joint];
      if (keyed.translation)
        local.translation = units.translation * glm::vec3(reflected(vector_at(curves->position, phase)));
      if (keyed.scale) local.scale = units.scale * glm::vec3(vector_at(curves->scale, phase));
      if (keyed.rotation) {
        local.rotation = glm::quat(reflected(curves->euler[0].empty() ? quaternion_at(curves->rotation, phase)
                                                                      : euler_at(*curves, phase)));
      }
    }
  }

 private:
  struct Bound {
    Index joint;
    const TransformCurves* curves;
    Transform units;  ///< What one of Unity's is, in translation and in scale.
  };

  std::shared_ptr<const AnimClip> clip_;
  std::vector<Bound> bound_;
};

/// 0 for a curve that stands still.
double rate_needed(const std::vector<CurveKey>& keys, double frames) {
  double rate = 0.0;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const CurveKey& from = keys[i - 1];
    const CurveKey& to = keys[i];
    const bool steps = std::isinf(from.out_slope) || std::isinf(to.in_slope);
    if (steps && from.value != to.value) return kStepRate;
    if (!steps && (from.value != to.value || from.out_slope != 0.0f || to.in_slope != 0.0f))
      rate = kSplineRate;
  }
  return rate > 0.0 && 2.0 * static_cast<double>(keys.size()) > frames ? kCaptureRate : rate;
}

}  // namespace

Footage anim_footage(const ClipSource& source, const Rig& rig, Report& report) {
  const auto file = std::make_shared<AnimFile>(source.anim, rig);
  if (source.anim->transforms.contains("")) file->bind("", rig.object, rig);

  const std::vector<std::string> paths = source.paths();
  const BoundPaths bound = bind_paths(rig.skeleton, paths);
  std::vector<std::string> lost;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (bound.joints[i] == kNone) {
      lost.emplace_back(leaf_of(paths[i]));
    } else {
      file->bind(paths[i], bound.joints[i], rig);
    }
  }
  if (!lost.empty()) {
    report.ignore(
        source.place, source.subject(),
        fmt::format("the model lacks these nodes, so their curves do nothing: {}", listed_briefly(lost)));
  }
  if (bound.by_name) {
    report.warn(
        source.place, source.subject(),
        "its paths are not the model's, so its curves go by their nodes' names; if it looks wrong, name "
        "the model that it was made for with --model");
  } else if (lost.size() < paths.size() && rig.model != nullptr && rig.model->meta.bakes_axes()) {
    report.warn(
        {rig.model->path}, "",
        "Bake Axis Conversion is not reproduced, so .anim curves may turn its joints about other axes; "
        "use the clips in the model's own files");
  }
  return whole_take(file, 0);
}

std::function<Anchor(double)> curve_path(
    const std::map<std::string, std::vector<CurveKey>, std::less<>>& curves, std::string_view stem,
    double seconds) {
  const auto read = [&](char kind) {
    QuaternionCurve components;
    for (std::size_t i = 0; i < components.size(); ++i) {
      const auto found = curves.find(fmt::format("{}{}.{}", stem, kind, "xyzw"[i]));
      if (found != curves.end()) components[i] = found->second;
    }
    return components;
  };
  return [position = read('T'), rotation = read('Q'), seconds](double time) {
    const double phase = phase_at(time, seconds);
    return Anchor{reflected(vector_at(position, phase)), reflected(quaternion_at(rotation, phase))};
  };
}

double key_rate(const AnimClip& clip, std::size_t joints) {
  // Compression thins a capture's quiet curves, so the fullest curve tells a capture from a spline.
  bool captured = false;
  double needed = 0.0;
  const auto consider = [&](const std::vector<CurveKey>& keys) {
    const double rate = rate_needed(keys, clip.seconds * clip.sample_rate);
    captured |= rate == kCaptureRate;
    needed = std::max(needed, rate);
  };
  for (const auto& [path, curves] : clip.transforms) {
    for (const VectorCurve* vector : {&curves.position, &curves.scale, &curves.euler})
      std::ranges::for_each(*vector, consider);
    std::ranges::for_each(curves.rotation, consider);
  }
  for (const auto* floats : {&clip.human, &clip.motion}) {
    for (const auto& [name, keys] : *floats) consider(keys);
  }
  if (captured && needed == kSplineRate) needed = kCaptureRate;
  const double most_keys =
      std::min(kMostKeys, kMostSamples / static_cast<double>(std::max<std::size_t>(joints, 1)));
  return std::min(clip.sample_rate * std::ceil(needed / clip.sample_rate),
                  most_keys / TimeSpan{.length = clip.seconds}.unit());
}

}  // namespace footfall::unity
