#include "shared/motion/foot_planter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "shared/asset/limits.h"
#include "shared/motion/geometry.h"

// A foot follows the ground as sampled on a grid that is fixed in the world. Between samples that is exact
// on a slope, and turns a stair's edge into a ramp, so nothing jumps as a foot passes over.

namespace footfall {
namespace {

// Metres at scale 1.
constexpr double kPlantedCell = 0.08;   ///< Fine, so that a foot that stands lies on its tread.
constexpr double kSwingingCell = 0.4;   ///< Coarse, so that one that swings rises steadily.
constexpr double kPlantedLift = 0.01;   ///< An ankle this far over its standing height starts to swing,
constexpr double kSwingingLift = 0.09;  ///< and from here it does.
constexpr double kAirborneFrom = 0.05;  ///< The capsule's clearance, over which the whole effect fades.
constexpr double kAirborneAt = 0.35;
constexpr double kUsualAnkle = 0.08;  ///< For a skeleton whose rest pose does not stand on the ground.
constexpr double kHighestAnkle = 0.25;

constexpr double kLeastUpward = 0.6;  ///< Of the normal of a face that a sole lies flat on.

/// The ground under a foot, relative to level ground through the root.
struct Footing {
  double rise = 0.0;     ///< Metres.
  glm::dvec3 tilt{0.0};  ///< Its normal, less straight up.

  void add(const Footing& other, double weight) {
    rise += other.rise * weight;
    tilt += other.tilt * weight;
  }
};

double ramp(double value, double from, double to) {
  return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

/// Ground past `reach` counts for less and less, so that a foot over a drop stays as it was animated.
Footing sample(const Geometry& geometry, const glm::dvec3& at, double reach) {
  const std::optional<Hit> hit = geometry.ray(at + kUp * (2.0 * reach), kDown, 4.0 * reach);
  if (!hit) return {};
  const double rise = hit->point.y - at.y;
  const double weight = 1.0 - ramp(std::abs(rise), reach, 2.0 * reach);
  return {std::clamp(rise, -reach, reach) * weight,
          hit->normal.y >= kLeastUpward ? (hit->normal - kUp) * weight : glm::dvec3(0.0)};
}

Footing between_samples(const Geometry& geometry, const glm::dvec3& at, double cell, double reach) {
  const glm::dvec3 corner{std::floor(at.x / cell) * cell, at.y, std::floor(at.z / cell) * cell};
  const glm::dvec3 share = (at - corner) / cell;
  Footing footing;
  for (const double x : {0.0, 1.0}) {
    for (const double z : {0.0, 1.0}) {
      footing.add(sample(geometry, corner + glm::dvec3(x, 0.0, z) * cell, reach),
                  std::abs(1.0 - x - share.x) * std::abs(1.0 - z - share.z));
    }
  }
  return footing;
}

/// 1 on the ground, and 0 well clear of it.
double groundedness(const Geometry& geometry, const glm::dvec3& feet, double radius, double scale) {
  const double lift = kAirborneFrom * scale;  // An interpolated root may cut into a stair.
  const Pill ball = Pill::ball(feet + kUp * lift, std::max(radius * scale, kMinRadius));
  const std::optional<Hit> ground = geometry.sweep(ball, kDown, lift + kAirborneAt * scale);
  return ground ? 1.0 - ramp((ground->distance - lift) / scale, kAirborneFrom, kAirborneAt) : 0.0;
}

}  // namespace

FootPlanter::FootPlanter(const Character& character)
    : reach_(character.foot_ik.reach), radius_(character.capsule.radius) {
  const auto& [hips, legs, reach] = character.foot_ik;
  if (legs.empty() || reach <= 0.0f) return;
  const Skeleton& skeleton = character.skeleton;
  std::vector<Index> joints(skeleton.size());
  std::iota(joints.begin(), joints.end(), Index{0});
  for (const Index joint : joints) {
    if (joint == hips || descends_from(skeleton, joint, hips)) with_hips_.push_back(joint);
  }
  const std::vector<glm::dmat4> rest = model_matrices(skeleton, rest_pose(skeleton));
  for (const Leg& leg : legs) {
    const double height = rest[leg.ankle][3].y;
    feet_.push_back(
        {posing::make_limb(skeleton, {.upper = leg.hip, .middle = leg.knee, .tip = leg.ankle}, joints),
         height >= 0.0 && height <= kHighestAnkle ? height : kUsualAnkle});
  }
}

void FootPlanter::plant(const Level& level, const Root& root, double scale,
                        std::span<JointPose> joints) const {
  const Geometry* geometry = level.geometry();
  if (geometry == nullptr || feet_.empty() || !(scale > 0.0)) return;
  const double weight = groundedness(*geometry, root.position, radius_, scale);
  if (weight == 0.0) return;

  std::array<IkGoal, kMaxLegs> goals;
  double lowest = 0.0;
  bool is_level = true;
  for (std::size_t i = 0; i < feet_.size(); ++i) {
    const JointPose& ankle = joints[feet_[i].leg.tip];
    const glm::dvec3 under = to_world(root, glm::dvec3(ankle.position.x, 0.0, ankle.position.z) * scale);
    if (!std::isfinite(under.x + under.z)) return;
    const double swing = ramp(ankle.position.y - feet_[i].ankle_height, kPlantedLift, kSwingingLift);
    Footing footing;
    for (const auto& [cell, share] : {std::pair(kPlantedCell, 1.0 - swing), {kSwingingCell, swing}}) {
      if (share > 0.0)
        footing.add(between_samples(*geometry, under, cell * scale, reach_ * scale), share * weight);
    }

    const glm::dvec3 normal = glm::normalize(kUp + rotate_by_yaw(footing.tilt, -root.yaw));
    const glm::dquat tilt = glm::normalize(glm::dquat(1.0 + normal.y, glm::cross(kUp, normal)));
    const double rise = footing.rise / scale + feet_[i].ankle_height * (1.0 / normal.y - 1.0);
    goals[i] = {.target = {.position = ankle.position + glm::vec3(kUp * rise),
                           .rotation = glm::quat(tilt) * ankle.rotation},
                .position_weight = 1.0f,
                .rotation_weight = 1.0f};
    lowest = std::min(lowest, rise);
    is_level = is_level && std::abs(rise) <= kSlop && footing.tilt == glm::dvec3(0.0);
  }
  if (is_level) return;

  for (const Index joint : with_hips_) joints[joint].position.y += static_cast<float>(lowest);
  for (std::size_t i = 0; i < feet_.size(); ++i) posing::solve_two_bone(feet_[i].leg, goals[i], {}, joints);
}

}  // namespace footfall
