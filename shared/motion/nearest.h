#pragma once

#include <array>

#include <glm/vec3.hpp>

// Nearest points of the shapes that levels and characters are made of. Bullet finds them too, by iteration
// and with whatever rounding it was built with; these are exact, and have the same bits everywhere.

namespace footfall {

struct Segment {
  glm::dvec3 from{0.0};
  glm::dvec3 to{0.0};
};

struct Triangle {
  std::array<glm::dvec3, 3> corners{};
  glm::dvec3 normal{0.0};  ///< Unit length; the corners run anticlockwise about it.
};

struct Nearest {
  glm::dvec3 point{0.0};   ///< On the second shape.
  glm::dvec3 offset{0.0};  ///< From there to the first; zero if they cross.
};

[[nodiscard]] Nearest nearest(const Segment& first, const Segment& second);

/// Where the two are parallel, it favours `segment.from`.
[[nodiscard]] Nearest nearest(const Segment& segment, const Triangle& triangle);

/// Whether `point` lies over the triangle, its edges included.
[[nodiscard]] bool is_over(const Triangle& triangle, const glm::dvec3& point);

}  // namespace footfall
