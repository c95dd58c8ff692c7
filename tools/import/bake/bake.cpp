#include "tools/import/bake/bake.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/limits.h"
#include "tools/import/bake/tracks.h"
#include "tools/import/source/limits.h"

namespace footfall {
namespace {

constexpr double kMillimetre = 0.001;
constexpr double kFaithful = 0.0009;  // Metres: 1 mm, less room for a player's rounding.

/// Even keys turn a step into a ramp. It may last this many seconds: one tick at the highest rate.
constexpr double kStepSeconds = 1.0 / 240.0;

/// The moments at which joints are keyed by hand, and the last at which each step must still hold.
std::vector<double> key_times(const Footage& footage) {
  std::vector<double> times;
  for (const KeyedJoint& joint : footage.keyed) {
    for (const VectorCurve* curve : {&joint.position, &joint.rotation, &joint.scale}) {
      bool steps = false;
      for (const CurveKey& key : curve->front()) {
        times.push_back(footage.start + key.phase * footage.seconds());
        if (steps) times.push_back(times.back() - kStepSeconds);
        steps = std::isinf(key.out_slope);
      }
    }
  }
  std::erase_if(times, [&](double time) { return time < footage.start || time > footage.end; });
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

/// Evenly timed poses, with the root taken out.
struct Samples {
  std::vector<LocalPose> poses;
  RootPath path;
};

class Resampler {
 public:
  Resampler(const Footage& footage, const Skeleton& skeleton, const Anatomy& body, const RootSettings& root)
      : footage_(footage), skeleton_(skeleton), body_(body), root_(root), key_times_(key_times(footage)) {}

  [[nodiscard]] Samples at_rate(double rate) {
    const double intervals = intervals_at(rate);
    if (!fits(intervals)) {
      throw Error(
          fmt::format("{:g} s of {} joints at {:g} keys a second is too much for one clip; give fewer "
                      "'frames' or a lower 'rate'",
                      footage_.seconds(), skeleton_.size(), rate));
    }
    return sample(static_cast<std::size_t>(intervals));
  }

  /// Keys on the source's frames. A range that starts or ends between frames needs more, to catch each of
  /// them, and so does a joint that is keyed between frames.
  [[nodiscard]] Samples faithful() {
    Samples samples = at_rate(footage_.frame_rate);
    for (const double multiple : {2.0, 4.0, 5.0, 10.0, 20.0}) {
      const double rate = footage_.frame_rate * multiple;
      if (!fits(intervals_at(rate)) || within(samples, kFaithful)) break;
      samples = at_rate(rate);
    }
    return samples;
  }

  /// The error does not fall steadily with the count of keys, so this cannot bisect.
  [[nodiscard]] Samples lowered(Samples dense, double tolerance) {
    for (std::size_t intervals = 1; intervals + 1 < dense.poses.size(); intervals += 1 + intervals / 10) {
      Samples samples = sample(intervals);
      if (within(samples, tolerance)) return samples;
    }
    return dense;
  }

  /// A warning of the key that `samples` miss by most, if that is over 1 mm.
  [[nodiscard]] std::optional<std::string> missed_key(const Samples& samples) const {
    if (footage_.seconds() <= 0.0) return std::nullopt;
    std::pair<double, double> worst{0.0, 0.0};
    for (const double time : key_times_) worst = std::max(worst, {error(samples, time), time});
    if (worst.first <= kMillimetre) return std::nullopt;
    return fmt::format(
        "its keyed joints are {:.1f} mm off at {:.4g} s, even at {:.0f} keys a second; put the keys on "
        "multiples of 0.01 s, or give a higher 'rate'",
        worst.first / kMillimetre, worst.second - footage_.start,
        static_cast<double>(samples.poses.size() - 1) / footage_.seconds());
  }

 private:
  [[nodiscard]] double intervals_at(double rate) const {
    return std::max(1.0, std::round(footage_.seconds() * rate));
  }

  [[nodiscard]] bool fits(double intervals) const {
    const std::size_t most = kMaxClipSamples / std::max<std::size_t>(1, skeleton_.size());
    return intervals < static_cast<double>(std::min(kMaxKeys, most));
  }

  [[nodiscard]] Samples sample(std::size_t intervals) {
    Samples samples;
    std::vector<Anchor> anchors;
    for (std::size_t key = 0; key <= intervals; ++key) {
      const double phase = static_cast<double>(key) / static_cast<double>(intervals);
      const double time = std::lerp(footage_.start, footage_.end, phase);
      samples.poses.push_back(footage_.sample(skeleton_, time));
      if (footage_.anchor) anchors.push_back(footage_.anchor(time, samples.poses.back()));
    }
    samples.path = extract_root(skeleton_, body_, root_, anchors, samples.poses);
    root_.bake_rotation = samples.path.rotation_baked;  // Fewer keys could miss a turn.
    return samples;
  }

  /// Whether playing `samples` keeps every joint this near to the source, at each frame and key.
  [[nodiscard]] bool within(const Samples& samples, double metres) const {
    if (footage_.seconds() <= 0.0) return true;
    const auto is_near = [&](double time) { return error(samples, time) <= metres; };
    return std::ranges::all_of(key_times_, is_near) && std::ranges::all_of(footage_.frame_times(), is_near);
  }

  [[nodiscard]] double error(const Samples& samples, double time) const {
    const std::size_t intervals = samples.poses.size() - 1;
    const double position = (time - footage_.start) / footage_.seconds() * static_cast<double>(intervals);
    const std::size_t key = std::min(static_cast<std::size_t>(position), intervals - 1);
    const double fraction = position - static_cast<double>(key);
    const RootDelta& from = samples.path.roots[key];
    const RootDelta& to = samples.path.roots[key + 1];
    const Root root{glm::mix(from.translation, to.translation, fraction),
                    std::lerp(from.yaw, to.yaw, fraction)};

    const std::vector<glm::dmat4> source = model_matrices(skeleton_, footage_.sample(skeleton_, time));
    const std::vector<glm::dmat4> played = model_matrices(
        skeleton_, mix(samples.poses[key], samples.poses[key + 1], static_cast<float>(fraction)));
    double worst = 0.0;
    for (std::size_t joint = 0; joint < skeleton_.size(); ++joint) {
      // The point is 1 cm off the joint on each axis, so that the turning of a joint with no children counts.
      const glm::dvec4 point(glm::dvec3(0.01 / mean_scale(source[joint])), 1.0);
      for (const glm::dvec4& local : {glm::dvec4(0.0, 0.0, 0.0, 1.0), point}) {
        const glm::dvec3 model = played[joint] * local;
        const glm::dvec3 world = samples.path.carried[joint] ? to_world(root, model) : model;
        worst = std::max(worst, glm::distance(world, glm::dvec3(source[joint] * local)));
      }
    }
    return worst;
  }

  const Footage& footage_;
  const Skeleton& skeleton_;
  const Anatomy& body_;
  RootSettings root_;
  std::vector<double> key_times_;
};

void loop_pose(std::vector<LocalPose>& poses) {
  for (std::size_t joint = 0; joint < poses.front().size(); ++joint) {
    const Transform first = poses.front()[joint];
    const Transform last = poses.back()[joint];
    glm::quat turn = glm::conjugate(last.rotation) * first.rotation;
    if (turn.w < 0.0f) turn = -turn;
    for (std::size_t key = 1; key + 1 < poses.size(); ++key) {
      const float phase = static_cast<float>(key) / static_cast<float>(poses.size() - 1);
      Transform& local = poses[key][joint];
      local.translation += phase * (first.translation - last.translation);
      local.rotation *= glm::normalize(glm::quat(turn.w, phase * turn.x, phase * turn.y, phase * turn.z));
      local.scale += phase * (first.scale - last.scale);
    }
  }
  poses.back() = poses.front();
}

/// Empty if the root stands still.
std::vector<RootDelta> relative_to_first(std::vector<RootDelta> roots) {
  const RootDelta first = roots.front();
  bool moves = false;
  for (RootDelta& root : roots) {
    root = {rotate_by_yaw(root.translation - first.translation, -first.yaw), root.yaw - first.yaw};
    moves = moves || glm::length(root.translation) > 1e-6 || std::abs(root.yaw) > 1e-6;
  }
  return moves ? roots : std::vector<RootDelta>();
}

bool varies(const JointTrack& track) {
  return std::max({track.translations.size(), track.rotations.size(), track.scales.size()}) > 1;
}

}  // namespace

Clip bake_clip(const Footage& footage, const BakeSettings& settings, const Skeleton& skeleton,
               const Anatomy& body) {
  Resampler resampler(footage, skeleton, body, settings.root);
  Samples samples = settings.rate ? resampler.at_rate(*settings.rate) : resampler.faithful();
  if (settings.warn && !settings.rate && !settings.tolerance) {
    if (const std::optional<std::string> miss = resampler.missed_key(samples)) settings.warn(*miss);
  }
  if (settings.tolerance) samples = resampler.lowered(std::move(samples), *settings.tolerance);
  if (settings.loop_pose) loop_pose(samples.poses);

  Clip clip{.seconds = footage.seconds()};
  clip.tracks = make_tracks(skeleton, samples.poses, footage.animated(skeleton));
  clip.root = relative_to_first(std::move(samples.path.roots));
  clip.height_baked = (settings.root.joint == kNone && !footage.anchor) || settings.root.bake_y;
  if (!clip.root.empty() || std::ranges::any_of(clip.tracks, varies)) {
    clip.key_count = static_cast<std::uint32_t>(samples.poses.size());
  }
  return clip;
}

void bake_curves(const Footage& footage, Clip& clip, std::vector<Curve>& curves) {
  if (!footage.file || footage.file->takes[footage.take].curves.empty()) return;
  const std::vector<std::string>& names = footage.file->takes[footage.take].curves;
  if (footage.seconds() * footage.frame_rate * static_cast<double>(names.size()) > kMaxClipSamples) {
    throw Error(fmt::format("{:g} s of {} curves is too much for one clip; give fewer 'frames'",
                            footage.seconds(), names.size()));
  }
  std::vector<float> phases;
  std::vector<std::vector<float>> values(names.size());
  std::vector<float> frame(names.size());
  for (const double time : footage.frame_times()) {
    const float phase = phases.empty() || footage.seconds() <= 0.0
                            ? 0.0f
                            : static_cast<float>((time - footage.start) / footage.seconds());
    if (!phases.empty() && phase <= phases.back()) continue;
    phases.push_back(phase);
    footage.file->sample_curves(footage.take, time, frame);
    for (std::size_t curve = 0; curve < names.size(); ++curve) values[curve].push_back(frame[curve]);
  }
  for (std::size_t curve = 0; curve < names.size(); ++curve) {
    set_curve(clip, {add_curve(curves, names[curve]), make_curve(phases, values[curve])});
  }
}

Index add_curve(std::vector<Curve>& curves, const std::string& name) {
  if (const Index known = index_by_name(curves, name); known != kNone) return known;
  if (curves.size() == kMaxCurves) throw Error(fmt::format("a character has at most {} curves", kMaxCurves));
  curves.push_back({.name = name});
  return static_cast<Index>(curves.size() - 1);
}

void set_curve(Clip& clip, CurveTrack track) {
  const auto place = std::ranges::lower_bound(clip.curves, track.curve, {}, &CurveTrack::curve);
  if (place != clip.curves.end() && place->curve == track.curve) {
    *place = std::move(track);
  } else {
    clip.curves.insert(place, std::move(track));
  }
}

}  // namespace footfall
