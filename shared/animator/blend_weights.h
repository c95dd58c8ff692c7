#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "shared/asset/controller.h"

namespace footfall::anim {

/// The children of a 1D or 2D blend tree, with their geometry worked out in advance.
class BlendSpace {
 public:
  /// Clips and direct trees have no geometry, and give an empty space.
  explicit BlendSpace(const Motion& tree);

  /// Writes one weight for each child, of which there is at least one. They lie in [0, 1] and sum to 1.
  void weigh(glm::dvec2 point, std::span<double> weights) const;

 private:
  struct Child {
    glm::dvec2 position{0.0};
    double radius = 0.0;
    double angle = 0.0;  ///< Radians from +X.
  };

  /// How fast a child's influence falls toward another child, per unit of each coordinate of the offset
  /// from it: x and y, or radius and angle.
  struct Band {
    double first = 0.0;
    double second = 0.0;
    double either_way = 0.0;  ///< In place of `second` between opposite children: per unit of its magnitude.
  };

  [[nodiscard]] Band band(std::size_t from, std::size_t to) const;
  [[nodiscard]] double steepest_fall(std::size_t child, double first, double second) const;

  void weigh_linear(double x, std::span<double> weights) const;
  void weigh_simple_directional(glm::dvec2 point, std::span<double> weights) const;
  void weigh_freeform_cartesian(glm::dvec2 point, std::span<double> weights) const;
  void weigh_freeform_directional(glm::dvec2 point, std::span<double> weights) const;

  MotionKind kind_;
  std::vector<Child> children_;
  std::size_t centre_;       ///< The child at the origin; past the last if there is none.
  std::vector<Band> bands_;  ///< For each pair, unless there are too many.
};

/// Turns the parameter values of a direct tree's children into their weights.
void weigh_direct(bool normalise, std::span<double> values);

}  // namespace footfall::anim
