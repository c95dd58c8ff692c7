#include "shared/animator/gradient_bands.h"

#include <cmath>
#include <limits>
#include <utility>

#include <glm/geometric.hpp>

namespace footfall::anim {
namespace {

/// How much a radian counts against a relative change of radius, between two children away from the origin.
/// Unity's value is known to be 1 only for pairs that include the origin.
constexpr double kAngleEmphasis = 1.0;

/// The corners of the convex hull of these slopes and zero, less zero: no other is steepest anywhere.
std::vector<glm::dvec2> outermost(std::vector<glm::dvec2> slopes) {
  slopes.emplace_back(0.0);
  std::ranges::sort(slopes, {}, [](const glm::dvec2& slope) { return std::pair(slope.x, slope.y); });
  std::vector<glm::dvec2> hull;
  for (int half = 0; half < 2; ++half) {  // Andrew's monotone chain.
    const std::size_t start = hull.size();
    for (const glm::dvec2& slope : slopes) {
      while (hull.size() >= start + 2) {
        const glm::dvec2 edge = hull.back() - hull[hull.size() - 2];
        const glm::dvec2 onward = slope - hull.back();
        if (edge.x * onward.y > edge.y * onward.x) break;
        hull.pop_back();
      }
      hull.push_back(slope);
    }
    hull.pop_back();
    std::ranges::reverse(slopes);
  }
  std::erase(hull, glm::dvec2(0.0));
  return hull;
}

/// The least and the greatest turn from a child's direction into a wedge. Where the wedge holds the opposite
/// direction, that is the whole range.
std::pair<double, double> turns_into(const BlendPoint& child, double from, double to) {
  const double least = turn_between(child.angle, from);
  const double greatest = turn_between(child.angle, to);
  return least < greatest ? std::pair(least, greatest) : std::pair(-kPi, kPi);
}

/// Whether one slope takes all of a child's influence between two turns. A fall is linear, so it is least at
/// a corner.
bool falls_away(const BlendPoint& child, double radius, double least, double greatest) {
  return std::ranges::any_of(child.slopes, [&](const glm::dvec2& slope) {
    const double by_radius = std::min(-child.radius * slope.x, (radius - child.radius) * slope.x);
    return by_radius + std::min(least * slope.y, greatest * slope.y) >= 1.0;
  });
}

std::vector<Index> children_in_wedge(std::span<const BlendPoint> points, double radius, double from,
                                     double to) {
  const double middle = 0.5 * (from + to);
  const double half_width = 0.5 * (to - from);
  const auto turn_to_middle = [&](const BlendPoint& child) {
    return std::abs(turn_between(child.angle, middle));
  };
  double centre_reach = std::numeric_limits<double>::infinity();  // At most, anywhere in the wedge.
  for (const BlendPoint& child : points) {
    if (child.radius == 0.0) continue;
    centre_reach = std::min(centre_reach, reach_from_centre(child, turn_to_middle(child) + half_width));
  }

  std::vector<Index> children;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const BlendPoint& child = points[i];
    const double nearest = std::max(turn_to_middle(child) - half_width, 0.0);
    const auto [least, greatest] = turns_into(child, from, to);
    const bool is_behind = greatest - least > kPi;
    const bool is_silent =
        is_behind ? falls_away(child, radius, nearest, kPi) && falls_away(child, radius, -kPi, -nearest)
                  : falls_away(child, radius, least, greatest);
    if (!is_silent || reach_from_centre(child, nearest) <= centre_reach)
      children.push_back(static_cast<Index>(i));
  }
  return children;
}

}  // namespace

void add_cartesian_slopes(std::span<BlendPoint> points) {
  for (BlendPoint& from : points) {
    for (const BlendPoint& to : points) {
      const glm::dvec2 edge = to.position - from.position;
      if (edge != glm::dvec2(0.0)) from.slopes.push_back(edge / glm::dot(edge, edge));
    }
    from.slopes = outermost(std::move(from.slopes));
  }
}

void add_polar_slopes(std::span<BlendPoint> points) {
  for (BlendPoint& from : points) {
    for (const BlendPoint& to : points) {
      if (from.radius == 0.0 || to.radius == 0.0) continue;
      const double mean_radius = 0.5 * (from.radius + to.radius);
      const double turn = turn_between(from.angle, to.angle);
      const glm::dvec2 edge{(to.radius - from.radius) / mean_radius, kAngleEmphasis * turn};
      if (edge == glm::dvec2(0.0)) continue;
      const glm::dvec2 slope = edge / glm::dot(edge, edge) * glm::dvec2(1.0 / mean_radius, kAngleEmphasis);
      from.slopes.push_back(slope);
      // An opposite child lies both ways round.
      if (std::abs(turn) > kPi - kAngleTolerance) from.slopes.emplace_back(slope.x, -slope.y);
    }
    from.slopes = outermost(std::move(from.slopes));
  }
}

WedgeIndex::WedgeIndex(std::span<const BlendPoint> points) {
  for (const BlendPoint& point : points) {
    radius_ = std::max(radius_, 2.0 * point.radius);
    all_.push_back(static_cast<Index>(all_.size()));
  }
  constexpr double kWidth = kTwoPi / kWedges;
  for (std::size_t wedge = 0; wedge < kWedges; ++wedge) {
    const double from = static_cast<double>(wedge) * kWidth - kPi;
    wedges_.push_back(
        children_in_wedge(points, radius_, from - kAngleTolerance, from + kWidth + kAngleTolerance));
  }
}

}  // namespace footfall::anim
