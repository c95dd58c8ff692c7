#include "shared/animator/blend_weights.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "shared/math/elementary.h"

namespace footfall::anim {
namespace {

/// The table of bands grows with the square of this. A larger tree works them out as it goes.
constexpr std::size_t kMaxTabledChildren = 64;

/// Radians within which two directions are the same, or opposite. Positions are only floats.
constexpr double kAngleTolerance = 1e-6;

/// How much a radian counts against a relative change of radius, between two children away from the origin.
/// Unity's value is known to be 1 only for pairs that include the origin.
constexpr double kAngleEmphasis = 1.0;

double cross(glm::dvec2 a, glm::dvec2 b) {
  return a.x * b.y - a.y * b.x;
}

/// In [-pi, pi], for two angles in that range.
double turn_between(double from, double to) {
  const double turn = to - from;
  if (turn > kPi) return turn - kTwoPi;
  return turn < -kPi ? turn + kTwoPi : turn;
}

double sum_of(std::span<const double> weights) {
  double sum = 0.0;
  for (const double weight : weights) sum += weight;
  return sum;
}

/// Influences become shares. If there is none at all, the children share evenly.
void share_out(std::span<double> influences) {
  const double sum = sum_of(influences);
  if (sum <= 0.0) {
    std::ranges::fill(influences, 1.0 / static_cast<double>(influences.size()));
    return;
  }
  for (double& influence : influences) influence /= sum;
}

double influence_after(double fall) {
  return std::max(1.0 - fall, 0.0);
}

}  // namespace

BlendSpace::BlendSpace(const Motion& tree) : kind_(tree.kind), centre_(tree.children.size()) {
  if (kind_ == MotionKind::kClip || kind_ == MotionKind::kDirect) return;
  for (const BlendChild& child : tree.children) {
    const glm::dvec2 position = child.position;
    if (position == glm::dvec2(0.0)) centre_ = std::min(centre_, children_.size());
    children_.push_back({position, glm::length(position), arc_tangent(position.y, position.x)});
  }
  const bool freeform = kind_ == MotionKind::kFreeformCartesian || kind_ == MotionKind::kFreeformDirectional;
  if (!freeform || children_.size() > kMaxTabledChildren) return;
  for (std::size_t from = 0; from < children_.size(); ++from) {
    for (std::size_t to = 0; to < children_.size(); ++to) bands_.push_back(band(from, to));
  }
}

void BlendSpace::weigh(glm::dvec2 point, std::span<double> weights) const {
  if (children_.size() == 1) {
    weights[0] = 1.0;
    return;
  }
  switch (kind_) {
    case MotionKind::kLinear: return weigh_linear(point.x, weights);
    case MotionKind::kSimpleDirectional: return weigh_simple_directional(point, weights);
    case MotionKind::kFreeformCartesian: return weigh_freeform_cartesian(point, weights);
    case MotionKind::kFreeformDirectional: return weigh_freeform_directional(point, weights);
    case MotionKind::kClip:
    case MotionKind::kDirect: return;
  }
}

void BlendSpace::weigh_linear(double x, std::span<double> weights) const {
  std::ranges::fill(weights, 0.0);
  const auto above =
      std::ranges::upper_bound(children_, x, {}, [](const Child& child) { return child.position.x; });
  if (above == children_.begin()) {
    weights.front() = 1.0;
  } else if (above == children_.end()) {
    weights.back() = 1.0;
  } else {
    const auto upper = static_cast<std::size_t>(above - children_.begin());
    const double low = children_[upper - 1].position.x;
    weights[upper] = (x - low) / (above->position.x - low);
    weights[upper - 1] = 1.0 - weights[upper];
  }
}

void BlendSpace::weigh_simple_directional(glm::dvec2 point, std::span<double> weights) const {
  std::ranges::fill(weights, 0.0);
  const double angle = arc_tangent(point.y, point.x);
  std::size_t left = 0;  // The nearest child each way round, and how far round it is.
  std::size_t right = 0;
  double to_left = 2.0 * kTwoPi;
  double to_right = 2.0 * kTwoPi;
  for (std::size_t i = 0; i < children_.size(); ++i) {
    if (children_[i].radius == 0.0) continue;
    const double turn = turn_between(angle, children_[i].angle);
    const double anticlockwise = turn < 0.0 ? turn + kTwoPi : turn;
    if (anticlockwise < to_left) {
      to_left = anticlockwise;
      left = i;
    }
    if (kTwoPi - anticlockwise < to_right) {
      to_right = kTwoPi - anticlockwise;
      right = i;
    }
  }

  // Across a gap of half a turn or more, only a child's own ray belongs to it; the rest is the centre's.
  if (std::min(to_left, to_right) < kAngleTolerance) {
    const std::size_t nearest = to_left < to_right ? left : right;
    weights[nearest] = glm::length(point) / children_[nearest].radius;
  } else if (to_left + to_right < kPi - kAngleTolerance) {
    const double area = cross(children_[right].position, children_[left].position);
    weights[right] = std::max(cross(point, children_[left].position) / area, 0.0);
    weights[left] = std::max(cross(children_[right].position, point) / area, 0.0);
  }

  const double rest = 1.0 - sum_of(weights);
  if (rest < 0.0) {
    share_out(weights);
  } else if (centre_ < children_.size()) {
    weights[centre_] = rest;
  } else {
    for (double& weight : weights) weight += rest / static_cast<double>(weights.size());
  }
}

BlendSpace::Band BlendSpace::band(std::size_t from, std::size_t to) const {
  const Child& a = children_[from];
  const Child& b = children_[to];
  if (a.position == b.position) return {};
  if (kind_ == MotionKind::kFreeformCartesian) {
    const glm::dvec2 edge = b.position - a.position;
    const glm::dvec2 slope = edge / glm::dot(edge, edge);
    return {slope.x, slope.y};
  }
  if (a.radius == 0.0 || b.radius == 0.0) return {};  // These depend on the point's direction.

  const double mean_radius = 0.5 * (a.radius + b.radius);
  const double turn = turn_between(a.angle, b.angle);
  const glm::dvec2 edge{(b.radius - a.radius) / mean_radius, kAngleEmphasis * turn};
  if (edge == glm::dvec2(0.0)) return {};
  const glm::dvec2 slope = edge / glm::dot(edge, edge) * glm::dvec2(1.0 / mean_radius, kAngleEmphasis);
  if (std::abs(turn) > kPi - kAngleTolerance) return {.first = slope.x, .either_way = std::abs(slope.y)};
  return {slope.x, slope.y};
}

double BlendSpace::steepest_fall(std::size_t child, double first, double second) const {
  const std::size_t count = children_.size();
  const double magnitude = std::abs(second);
  double steepest = 0.0;
  const auto descend = [&](const Band& slope) {
    steepest = std::max(steepest, first * slope.first + second * slope.second + magnitude * slope.either_way);
  };
  if (bands_.empty()) {
    for (std::size_t other = 0; other < count && steepest < 1.0; ++other) descend(band(child, other));
  } else {
    std::ranges::for_each(std::span(bands_).subspan(child * count, count), descend);
  }
  return steepest;
}

void BlendSpace::weigh_freeform_cartesian(glm::dvec2 point, std::span<double> weights) const {
  for (std::size_t i = 0; i < children_.size(); ++i) {
    const glm::dvec2 offset = point - children_[i].position;
    weights[i] = influence_after(steepest_fall(i, offset.x, offset.y));
  }
  share_out(weights);
}

void BlendSpace::weigh_freeform_directional(glm::dvec2 point, std::span<double> weights) const {
  const bool has_centre = centre_ < children_.size();
  const double radius = glm::length(point);
  std::ranges::fill(weights, 0.0);
  if (has_centre && radius == 0.0) {
    weights[centre_] = 1.0;
    return;
  }

  const double angle = arc_tangent(point.y, point.x);
  double centre_fall = 0.0;
  for (std::size_t i = 0; i < children_.size(); ++i) {
    const Child& child = children_[i];
    if (child.radius == 0.0) continue;
    const double turn = radius == 0.0 ? 0.0 : turn_between(child.angle, angle);
    double fall = steepest_fall(i, radius - child.radius, turn);
    if (has_centre) {
      // The centre borrows the point's direction, so the edge between the two is (2, turn). The point lies
      // this far along it from the centre, and the rest of the way from the child.
      const double along = 4.0 * radius / (child.radius * (4.0 + turn * turn));
      centre_fall = std::max(centre_fall, along);
      fall = std::max(fall, 1.0 - along);
    }
    weights[i] = influence_after(fall);
  }
  if (has_centre) weights[centre_] = influence_after(centre_fall);
  share_out(weights);
}

void weigh_direct(bool normalise, std::span<double> values) {
  for (double& value : values) value = std::max(value, 0.0);
  if (normalise && sum_of(values) > 1.0) share_out(values);
}

}  // namespace footfall::anim
