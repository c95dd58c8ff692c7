#include "tools/import/bake/measure.h"

#include <algorithm>
#include <cmath>

#include "shared/asset/curve.h"
#include "shared/math/elementary.h"

namespace footfall {
namespace {

constexpr double kStill = 1e-3;  // Metres, radians or scale.

template <typename Value>
void read_key(const std::vector<Value>& keys, std::size_t key, Value& value) {
  if (!keys.empty()) value = keys[std::min(key, keys.size() - 1)];
}

struct Gap {
  double metres = 0.0;
  double radians = 0.0;
  double scale = 0.0;  ///< Relative to the larger.

  void widen(const Gap& other) {
    *this = {std::max(metres, other.metres), std::max(radians, other.radians), std::max(scale, other.scale)};
  }
};

struct Allowance {
  Gap gap;       ///< For a skeleton up to 2 m tall.
  double share;  ///< Of the clip's widest gap, so that a button pressed by 1 cm does not pass.
};

// Many published gaits stop a frame short of their start, which is 10 cm off in a walk and more in a sprint.
constexpr Allowance kUnnoticed{{0.03, to_radians(15.0), 0.02}, 0.5};
constexpr Allowance kCareless{{0.12, to_radians(30.0), 0.05}, 0.5};
constexpr Allowance kRough{{0.4, to_radians(45.0), 0.05}, 0.75};

bool is_within(const Gap& gap, const Allowance& allowance, const Gap& widest, double height) {
  const auto small = [&](double value, double most, double movement) {
    return value <= std::max(kStill, std::min(most, allowance.share * movement));
  };
  const Gap& limit = allowance.gap;
  return small(gap.metres, limit.metres * std::max(1.0, height / 2.0), widest.metres) &&
         small(gap.radians, limit.radians, widest.radians) && small(gap.scale, limit.scale, widest.scale);
}

Gap gap_between(const Skeleton& skeleton, const LocalPose& a, const LocalPose& b) {
  const std::vector<glm::dmat4> from = model_matrices(skeleton, a);
  const std::vector<glm::dmat4> to = model_matrices(skeleton, b);
  Gap gap;
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    const float larger = std::max({glm::length(a[joint].scale), glm::length(b[joint].scale), 1e-9f});
    gap.widen({glm::distance(position_of(from[joint]), position_of(to[joint])),
               angle_between(a[joint].rotation, b[joint].rotation),
               glm::distance(a[joint].scale, b[joint].scale) / larger});
  }
  return gap;
}

double height_of(const Skeleton& skeleton, const LocalPose& pose) {
  double height = 0.0;
  for (const glm::dmat4& matrix : model_matrices(skeleton, pose)) height = std::max(height, matrix[3].y);
  return height;
}

bool curves_meet(const Clip& clip) {
  return std::ranges::all_of(clip.curves, [](const CurveTrack& track) {
    return std::abs(evaluate_curve(track.keys, 1.0) - evaluate_curve(track.keys, 0.0)) <= kStill;
  });
}

}  // namespace

LocalPose pose_at_key(const Skeleton& skeleton, const Clip& clip, std::size_t key) {
  LocalPose pose = rest_pose(skeleton);
  for (const JointTrack& track : clip.tracks) {
    read_key(track.translations, key, pose[track.joint].translation);
    read_key(track.rotations, key, pose[track.joint].rotation);
    read_key(track.scales, key, pose[track.joint].scale);
  }
  return pose;
}

Travel measure_travel(const Clip& clip) {
  if (clip.root.empty() || clip.seconds <= 0.0) return {};
  const glm::dvec3 velocity = clip.root.back().translation / clip.seconds;
  return {velocity, glm::length(glm::dvec2(velocity.x, velocity.z)), clip.root.back().yaw / clip.seconds};
}

Seam measure_seam(const Skeleton& skeleton, const Clip& clip) {
  const LocalPose first = pose_at_key(skeleton, clip, 0);
  const Gap ends = gap_between(skeleton, first, pose_at_key(skeleton, clip, clip.key_count - 1));
  Gap widest = ends;
  const std::size_t stride = std::max(1U, clip.key_count / 32);
  for (std::size_t key = stride; key < clip.key_count; key += stride) {
    widest.widen(gap_between(skeleton, first, pose_at_key(skeleton, clip, key)));
  }
  // A gait may carry a curve that ramps once a cycle, so curves decide only where no joint moves.
  if (std::max({widest.metres, widest.radians, widest.scale}) <= kStill) {
    const bool meet = curves_meet(clip);
    return {.matches = meet, .near = meet, .returns = meet};
  }
  const double height = height_of(skeleton, first);
  return {ends.metres, ends.radians, is_within(ends, kUnnoticed, widest, height),
          is_within(ends, kCareless, widest, height), is_within(ends, kRough, widest, height)};
}

bool starts_with_stray_pose(const Skeleton& skeleton, const Clip& clip) {
  constexpr double kLeastJump = 0.2;  // Metres.
  constexpr double kTimesNextStep = 10.0;
  if (clip.key_count < 4) return false;
  const auto step_from = [&](std::size_t key) {
    return gap_between(skeleton, pose_at_key(skeleton, clip, key), pose_at_key(skeleton, clip, key + 1))
        .metres;
  };
  return step_from(0) > std::max(kLeastJump, kTimesNextStep * step_from(1));
}

}  // namespace footfall
