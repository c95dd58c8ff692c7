#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "shared/asset/index.h"
#include "shared/math/elementary.h"

// The geometry of freeform blend trees, after Rune Skovbo Johansen's gradient band interpolation. A child's
// influence is 1 at its own position, and falls linearly to 0 at each other child. The steepest fall counts.

namespace footfall::anim {

/// Radians within which two directions are the same, or opposite. Positions are only floats.
inline constexpr double kAngleTolerance = 1e-6;

/// A child of a blend tree.
struct BlendPoint {
  glm::dvec2 position{0.0};
  double radius = 0.0;
  double angle = 0.0;  ///< Radians from +X.

  /// The fall per unit of offset toward the other children, in x and y or in radius and angle. Only those
  /// that are ever the steepest are kept, which is a handful however large the tree.
  std::vector<glm::dvec2> slopes;

  [[nodiscard]] double fall_at(glm::dvec2 offset) const {
    double steepest = 0.0;
    for (const glm::dvec2& slope : slopes)
      steepest = std::max(offset.x * slope.x + offset.y * slope.y, steepest);
    return steepest;
  }
};

/// In [-pi, pi], for two angles in that range or just beyond it.
[[nodiscard]] inline double turn_between(double from, double to) {
  const double turn = to - from;
  if (turn > kPi) return turn - kTwoPi;
  return turn < -kPi ? turn + kTwoPi : turn;
}

/// A child at the origin borrows the direction of the point, `turn` away from this child's. The edge between
/// the two is then (2, turn), and this is the radius at which the point has gone all the way along it.
[[nodiscard]] inline double reach_from_centre(const BlendPoint& child, double turn) {
  return child.radius * (1.0 + 0.25 * turn * turn);
}

void add_cartesian_slopes(std::span<BlendPoint> points);

/// Pairs that include the origin get none: see `reach_from_centre`.
void add_polar_slopes(std::span<BlendPoint> points);

/// Which children of a freeform directional tree can matter, in each wedge of the plane.
class WedgeIndex {
 public:
  WedgeIndex() = default;
  explicit WedgeIndex(std::span<const BlendPoint> points);

  /// Rising. A child that is left out has no influence at this point, and no effect on the centre's.
  [[nodiscard]] std::span<const Index> children_at(double radius, double angle) const {
    if (radius == 0.0 || radius > radius_) return all_;
    return wedges_[std::min(static_cast<std::size_t>((angle + kPi) * (kWedges / kTwoPi)), kWedges - 1)];
  }

 private:
  static constexpr std::size_t kWedges = 64;

  double radius_ = 0.0;  ///< Of the wedges.
  std::vector<std::vector<Index>> wedges_;
  std::vector<Index> all_;
};

}  // namespace footfall::anim
