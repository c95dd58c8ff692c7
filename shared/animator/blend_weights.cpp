#include "shared/animator/blend_weights.h"

#include <algorithm>
#include <limits>

#include <glm/geometric.hpp>

namespace footfall::anim {
namespace {

double cross(glm::dvec2 a, glm::dvec2 b) {
  return a.x * b.y - a.y * b.x;
}

double sum_of(std::span<const ChildWeight> weights) {
  double sum = 0.0;
  for (const ChildWeight& each : weights) sum += each.weight;
  return sum;
}

/// Influences become shares. If there is none at all, these children share evenly.
void share_out(std::span<ChildWeight> influences) {
  const double sum = sum_of(influences);
  for (ChildWeight& each : influences) {
    each.weight = sum > 0.0 ? each.weight / sum : 1.0 / static_cast<double>(influences.size());
  }
}

/// Moves the children that have weight to the front, without a branch for each, and counts them.
std::size_t keep_weighted(std::span<ChildWeight> weights) {
  std::size_t count = 0;
  for (const ChildWeight each : weights) {
    weights[count] = each;
    count += static_cast<std::size_t>(each.weight > 0.0);
  }
  return count;
}

double influence_after(double fall) {
  return 1.0 - std::min(fall, 1.0);
}

std::size_t give_all_to(std::size_t child, std::span<ChildWeight> room) {
  room[0] = {child, 1.0};
  return 1;
}

}  // namespace

BlendSpace::BlendSpace(const Motion& tree) : kind_(tree.kind), centre_(tree.children.size()) {
  if (kind_ == MotionKind::kClip || kind_ == MotionKind::kDirect) return;
  for (const BlendChild& child : tree.children) {
    const glm::dvec2 position = child.position;
    if (position == glm::dvec2(0.0)) centre_ = std::min(centre_, points_.size());
    points_.push_back({position, glm::length(position), arc_tangent(position.y, position.x)});
  }
  if (kind_ == MotionKind::kFreeformCartesian) add_cartesian_slopes(points_);
  if (kind_ == MotionKind::kFreeformDirectional) {
    add_polar_slopes(points_);
    wedges_ = WedgeIndex(points_);
  }
}

std::span<ChildWeight> BlendSpace::weigh(glm::dvec2 point, std::span<ChildWeight> room) const {
  if (points_.size() == 1) return room.first(give_all_to(0, room));
  std::size_t count = 0;
  switch (kind_) {
    case MotionKind::kLinear: count = weigh_linear(point.x, room); break;
    case MotionKind::kSimpleDirectional: count = weigh_simple_directional(point, room); break;
    case MotionKind::kFreeformCartesian: count = weigh_freeform_cartesian(point, room); break;
    default: count = weigh_freeform_directional(point, room);
  }
  return room.first(keep_weighted(room.first(count)));
}

std::size_t BlendSpace::weigh_linear(double x, std::span<ChildWeight> room) const {
  const auto above =
      std::ranges::upper_bound(points_, x, {}, [](const BlendPoint& child) { return child.position.x; });
  const auto upper = static_cast<std::size_t>(above - points_.begin());
  if (upper == 0) return give_all_to(0, room);
  if (upper == points_.size()) return give_all_to(upper - 1, room);
  const double low = points_[upper - 1].position.x;
  const double share = (x - low) / (above->position.x - low);
  room[0] = {upper - 1, 1.0 - share};
  room[1] = {upper, share};
  return 2;
}

std::optional<BlendSpace::Sector> BlendSpace::sector_at(double angle) const {
  Sector sector;
  double to_left = kTwoPi;
  double to_right = kTwoPi;
  for (std::size_t i = 0; i < points_.size(); ++i) {
    if (points_[i].radius == 0.0) continue;
    const double turn = turn_between(angle, points_[i].angle);
    const double anticlockwise = turn < 0.0 ? turn + kTwoPi : turn;
    if (anticlockwise < to_left) {
      to_left = anticlockwise;
      sector.left = i;
    }
    if (kTwoPi - anticlockwise < to_right) {
      to_right = kTwoPi - anticlockwise;
      sector.right = i;
    }
  }
  const double width = to_left + to_right;
  if (width < kAngleTolerance || width > kPi - kAngleTolerance) return std::nullopt;
  return sector;
}

std::size_t BlendSpace::weigh_simple_directional(glm::dvec2 point, std::span<ChildWeight> room) const {
  const std::span<ChildWeight> weights = room.first(points_.size());
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = {i, 0.0};

  // A child's own ray borders on two sectors, and either will do. Without one, all is the centre's.
  const double angle = arc_tangent(point.y, point.x);
  std::optional<Sector> sector = sector_at(angle + kAngleTolerance);
  if (!sector) sector = sector_at(angle - kAngleTolerance);
  if (sector) {
    const glm::dvec2 left = points_[sector->left].position;
    const glm::dvec2 right = points_[sector->right].position;
    const double area = cross(right, left);
    weights[sector->right].weight = std::max(cross(point, left) / area, 0.0);
    weights[sector->left].weight = std::max(cross(right, point) / area, 0.0);
  }

  const double rest = 1.0 - sum_of(weights);
  if (rest < 0.0) {
    share_out(weights);
  } else if (centre_ < weights.size()) {
    weights[centre_].weight = rest;
  } else {
    for (ChildWeight& each : weights) each.weight += rest / static_cast<double>(weights.size());
  }
  return weights.size();
}

std::size_t BlendSpace::weigh_freeform_cartesian(glm::dvec2 point, std::span<ChildWeight> room) const {
  for (std::size_t i = 0; i < points_.size(); ++i) {
    room[i] = {i, influence_after(points_[i].fall_at(point - points_[i].position))};
  }
  share_out(room.first(points_.size()));
  return points_.size();
}

std::size_t BlendSpace::weigh_freeform_directional(glm::dvec2 point, std::span<ChildWeight> room) const {
  const bool has_centre = centre_ < points_.size();
  const double radius = glm::length(point);
  if (has_centre && radius == 0.0) return give_all_to(centre_, room);

  const double angle = arc_tangent(point.y, point.x);
  ChildWeight* centre = nullptr;
  double centre_fall = 0.0;
  std::size_t count = 0;
  for (const Index index : wedges_.children_at(radius, angle)) {
    const BlendPoint& child = points_[index];
    ChildWeight& own = room[count++] = {index, 0.0};
    if (child.radius == 0.0) {
      centre = &own;
      continue;
    }
    const double turn = radius == 0.0 ? 0.0 : turn_between(child.angle, angle);
    const double from_centre = has_centre ? radius / reach_from_centre(child, turn) : 1.0;
    centre_fall = std::max(from_centre, centre_fall);
    own.weight = influence_after(std::max(child.fall_at({radius - child.radius, turn}), 1.0 - from_centre));
  }
  if (centre != nullptr) centre->weight = influence_after(centre_fall);
  share_out(room.first(count));
  return count;
}

void weigh_direct(bool normalise, std::span<ChildWeight> values) {
  for (ChildWeight& each : values) each.weight = std::max(each.weight, 0.0);
  if (normalise && sum_of(values) > 1.0) share_out(values);
}

}  // namespace footfall::anim
