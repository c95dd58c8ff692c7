#include "tools/import/level/triangulate.h"

#include <algorithm>

#include <glm/geometric.hpp>

namespace footfall {

void triangulate(std::span<const glm::dvec3> vertices, std::vector<std::uint32_t> corners,
                 std::vector<std::array<std::uint32_t, 3>>& triangles) {
  const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return glm::cross(vertices[b] - vertices[a], vertices[c] - vertices[a]);
  };
  glm::dvec3 normal{0.0};
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) normal += turn(corners[0], corners[i], corners[i + 1]);

  const auto triangle_at = [&](std::size_t i) {
    return std::array{corners[i], corners[(i + 1) % corners.size()], corners[(i + 2) % corners.size()]};
  };
  // An ear is a convex corner whose triangle holds no other corner.
  const auto is_ear = [&](const std::array<std::uint32_t, 3>& ear) {
    const auto is_held = [&](std::uint32_t other) {
      for (std::size_t i = 0; i < 3; ++i) {
        if (vertices[other] == vertices[ear[i]]) return false;
        if (glm::dot(turn(ear[i], ear[(i + 1) % 3], other), normal) < 0.0) return false;
      }
      return true;
    };
    return glm::dot(turn(ear[0], ear[1], ear[2]), normal) > 0.0 && std::ranges::none_of(corners, is_held);
  };

  while (corners.size() >= 3) {
    std::size_t i = 0;
    while (i + 1 < corners.size() && !is_ear(triangle_at(i))) ++i;  // One that crosses itself has none.
    triangles.push_back(triangle_at(i));
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>((i + 1) % corners.size()));
  }
}

}  // namespace footfall
