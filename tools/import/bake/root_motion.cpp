#include "tools/import/bake/root_motion.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "shared/asset/error.h"
#include "shared/math/elementary.h"
#include "tools/import/bake/tracks.h"
#include "tools/import/source/decompose.h"

namespace footfall {
namespace {

/// Hips sway by up to 10 degrees in a straight walk, so a clip cut anywhere in one ends within this.
constexpr double kLeastRealTurn = to_radians(15.0);

/// A vault or a sprint start may end with its hips twisted this far, and still be meant to go straight on.
constexpr double kLeastTurnOnStraightPath = to_radians(45.0);
constexpr double kLeastStride = 0.25;  // Metres: less has no direction to speak of.

/// Hips cannot twist further than this over a foot that stays put.
constexpr double kMostTwist = to_radians(90.0);

/// The least y^2 + w^2 of a rotation whose yaw means anything: a tilt of 120 degrees.
constexpr double kLeastUpright = 0.25;

// Shares of the height at which the root's anchor starts.
constexpr double kHighestBob = 0.15;
constexpr double kLeastRealRise = 0.03;

/// Unwrapped. Through a somersault, where yaw is undefined, it runs evenly from one side to the other.
std::vector<double> yaws_of(std::span<const Anchor> anchors) {
  std::vector<double> yaws(anchors.size());
  std::optional<std::size_t> last;
  for (std::size_t key = 0; key < anchors.size(); ++key) {
    const glm::dquat& turn = anchors[key].rotation;
    if (turn.y * turn.y + turn.w * turn.w < kLeastUpright) {
      yaws[key] = last ? yaws[*last] : 0.0;
      continue;
    }
    const double from = last ? yaws[*last] : yaw_of(turn);
    const double step = wrap_angle(yaw_of(turn) - from);
    const std::size_t first = last.value_or(0);
    yaws[first] = from;
    for (std::size_t i = first + 1; i <= key; ++i) {
      yaws[i] = from + step * static_cast<double>(i - first) / static_cast<double>(key - first);
    }
    last = key;
  }
  return yaws;
}

std::vector<RootDelta> follow(std::span<const Anchor> anchors) {
  const std::vector<double> yaws = yaws_of(anchors);
  std::vector<RootDelta> path(anchors.size());
  for (std::size_t key = 0; key < path.size(); ++key) path[key] = {anchors[key].position, yaws[key]};
  return path;
}

std::vector<RootDelta> follow(const Skeleton& skeleton, Index joint, const std::vector<LocalPose>& poses) {
  const glm::dquat rest(decompose(model_matrix(skeleton, rest_pose(skeleton), joint)).rotation);
  std::vector<Anchor> anchors;
  for (const LocalPose& pose : poses) {
    const glm::dmat4 matrix = model_matrix(skeleton, pose, joint);
    anchors.push_back({position_of(matrix), glm::dquat(decompose(matrix).rotation) * glm::conjugate(rest)});
  }
  return follow(anchors);
}

void follow_feet(const Skeleton& skeleton, const Anatomy& body, std::span<const Anchor> anchors,
                 const std::vector<LocalPose>& poses, std::vector<RootDelta>& path) {
  for (std::size_t key = 0; key < anchors.size(); ++key) path[key].translation.y = anchors[key].feet;
  if (!anchors.empty()) return;
  if (body.legs[0].tip == kNone || body.legs[1].tip == kNone) {
    throw Error(
        "its height is based upon the feet, but no left and right foot were found; use body or original");
  }
  const std::vector<bool> left = subtree(skeleton, body.legs[0].tip);
  const std::vector<bool> right = subtree(skeleton, body.legs[1].tip);
  for (std::size_t key = 0; key < poses.size(); ++key) {
    const std::vector<glm::dmat4> matrices = model_matrices(skeleton, poses[key]);
    double lowest = std::numeric_limits<double>::infinity();
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
      if (left[joint] || right[joint]) lowest = std::min(lowest, position_of(matrices[joint]).y);
    }
    path[key].translation.y = lowest;
  }
}

bool runs_straight(const std::vector<RootDelta>& path) {
  const glm::dvec3 early = path[path.size() / 2].translation - path.front().translation;
  const glm::dvec3 late = path.back().translation - path[path.size() / 2].translation;
  const auto strides = [](const glm::dvec3& half) {
    return glm::length(glm::dvec2(half.x, half.z)) > kLeastStride;
  };
  // On an arc, the chords of the two halves differ by half of the whole turn.
  const double bend = 2.0 * wrap_angle(arc_tangent(late.x, late.z) - arc_tangent(early.x, early.z));
  return strides(early) && strides(late) && std::abs(bend) < kLeastRealTurn;
}

bool really_turns(const std::vector<RootDelta>& path) {
  const double least = runs_straight(path) ? kLeastTurnOnStraightPath : kLeastRealTurn;
  const auto turn_from = [&](std::size_t key) { return std::abs(path.back().yaw - path[key].yaw); };
  // Many captures open with one frame of T-pose, which faces anywhere.
  constexpr std::size_t kFewKeys = 16;
  return turn_from(0) > least && (path.size() < kFewKeys || turn_from(1) > 0.9 * least);
}

/// Whether hips that stay in place leave a foot behind as they turn, as they do in taking up a stance.
bool only_twists(const Skeleton& skeleton, const Anatomy& body, const std::vector<LocalPose>& poses,
                 const std::vector<RootDelta>& hips) {
  const double turn = hips.back().yaw - hips.front().yaw;
  const auto strays = [&](const RootDelta& key) {
    const glm::dvec3 shift = key.translation - hips.front().translation;
    return glm::length(glm::dvec2(shift.x, shift.z)) > kLeastStride;
  };
  if (std::abs(turn) > kMostTwist || std::ranges::any_of(hips, strays)) return false;
  return std::ranges::any_of(body.legs, [&](const Limb& leg) {
    if (leg.tip == kNone) return false;
    const std::vector<RootDelta> foot = follow(skeleton, leg.tip, {poses.front(), poses.back()});
    return (foot.back().yaw - foot.front().yaw) / turn < 0.5;
  });
}

/// Whether a path only bobs or dips, as a walk or a swing of a sword does, and ends as high as it began. As
/// root motion, the ground would refuse its dips, and each cross-fade out of it would leave some height
/// behind.
bool only_bobs(const std::vector<RootDelta>& path, double stature) {
  const auto rise = [&](const RootDelta& key) { return key.translation.y - path.front().translation.y; };
  return std::abs(rise(path.back())) < kLeastRealRise * stature &&
         rise(std::ranges::max(path, {}, rise)) < kHighestBob * stature;
}

double component(double now, double first, bool baked, BasedUpon basis) {
  return (baked ? first : now) - (basis == BasedUpon::kOriginal ? first : 0.0);
}

bool moves(const std::vector<LocalPose>& poses, std::size_t joint) {
  const Transform& first = poses.front()[joint];
  return std::ranges::any_of(poses, [&](const LocalPose& pose) {
    const Transform& local = pose[joint];
    return !same_key(local.translation, first.translation) || !same_key(local.rotation, first.rotation) ||
           !same_key(local.scale, first.scale);
  });
}

/// Moves a joint, whose ancestors stand still, from the file's space into the root's.
void rebase(const Skeleton& skeleton, Index joint, const std::vector<RootDelta>& roots,
            std::vector<LocalPose>& poses) {
  const glm::dmat4 parent = model_matrix(skeleton, poses.front(), skeleton[joint].parent);
  if (glm::determinant(parent) == 0.0) return;  // Hidden by a scale of 0.
  const glm::dmat4 into_parent = glm::inverse(parent);
  for (std::size_t key = 0; key < poses.size(); ++key) {
    const RootDelta undo = inverse(roots[key]);
    glm::dmat4 into_root = to_matrix({.rotation = yaw_rotation(undo.yaw)});
    into_root[3] = glm::dvec4(undo.translation, 1.0);
    const glm::dmat4 change = into_parent * into_root * parent;
    Transform& local = poses[key][joint];
    local.translation = change * glm::dvec4(local.translation, 1.0);
    if (undo.yaw != 0.0) local.rotation = glm::normalize(decompose(change).rotation * local.rotation);
  }
}

}  // namespace

double yaw_of(const glm::dquat& rotation) {
  return wrap_angle(2.0 * arc_tangent(rotation.y, rotation.w));
}

RootSettings unprojected_root(Index joint) {
  return {joint, false, false, false, BasedUpon::kBody, BasedUpon::kBody, BasedUpon::kBody};
}

RootPath extract_root(const Skeleton& skeleton, const Anatomy& body, const RootSettings& settings,
                      std::span<const Anchor> anchors, std::vector<LocalPose>& poses) {
  RootPath path{std::vector<RootDelta>(poses.size()), std::vector<bool>(skeleton.size())};
  if (settings.joint == kNone && anchors.empty()) return path;

  std::vector<RootDelta> followed =
      !anchors.empty() ? follow(anchors) : follow(skeleton, settings.joint, poses);
  const double stature = followed.front().translation.y;
  if (settings.y_basis == BasedUpon::kFeet) follow_feet(skeleton, body, anchors, poses, followed);
  const RootDelta& first = followed.front();

  path.rotation_baked = settings.bake_rotation.value_or(
      !really_turns(followed) ||
      (settings.joint == body.hips && only_twists(skeleton, body, poses, followed)));
  const bool holds_height = settings.bake_y || (settings.joint != kNone && only_bobs(followed, stature));
  for (std::size_t key = 0; key < poses.size(); ++key) {
    const glm::dvec3& at = followed[key].translation;
    path.roots[key] = {
        {component(at.x, first.translation.x, settings.bake_xz, settings.xz_basis),
         component(at.y, first.translation.y, holds_height, settings.y_basis) + settings.y_offset,
         component(at.z, first.translation.z, settings.bake_xz, settings.xz_basis)},
        component(followed[key].yaw, first.yaw, path.rotation_baked, settings.rotation_basis) +
            settings.yaw_offset};
  }

  if (settings.joint == kNone) return path;

  // A still top node must not take the change: it would slide back under hips that run forward, and a blend
  // of two such large, opposed movements does not cancel.
  for (Index joint = 0; joint < static_cast<Index>(skeleton.size()); ++joint) {
    const Index parent = skeleton[joint].parent;
    const bool follows_parent = parent != kNone && path.carried[parent];
    path.carried[joint] = follows_parent || joint == settings.joint || moves(poses, joint);
    if (path.carried[joint] && !follows_parent) rebase(skeleton, joint, path.roots, poses);
  }
  return path;
}

}  // namespace footfall
