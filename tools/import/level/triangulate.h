#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace footfall {

/// Appends the triangles of a polygon, which may be concave. It takes time as the cube of the corners, at
/// worst.
void triangulate(std::span<const glm::dvec3> vertices, std::vector<std::uint32_t> corners,
                 std::vector<std::array<std::uint32_t, 3>>& triangles);

}  // namespace footfall
