#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

namespace footfall {

/// A k-d tree, for the distance to the nearest of many points on a plane. Once grown, it allocates nothing.
class PointTree {
 public:
  /// Reorders `points`, which are finite, not empty, and must last until the next call.
  void rebuild(std::span<glm::dvec2> points);

  /// The least squared distance from `place` to a point, or `limit` if none is nearer. The search ends at the
  /// first that is `enough` or less.
  [[nodiscard]] double least_square(const glm::dvec2& place, double limit, double enough) const;

 private:
  struct Box {
    glm::dvec2 low{0.0};
    glm::dvec2 high{0.0};

    [[nodiscard]] double square_to(const glm::dvec2& place) const;
  };

  struct Search {
    glm::dvec2 place{0.0};
    double least = 0.0;
    double enough = 0.0;
  };

  void split(std::size_t node, std::span<glm::dvec2> points);
  void descend(std::size_t node, std::span<const glm::dvec2> points, Search& search) const;

  std::span<const glm::dvec2> points_;
  std::vector<Box> boxes_;  ///< Node 1 holds all the points, and the halves of node n are 2n and 2n + 1.
};

}  // namespace footfall
