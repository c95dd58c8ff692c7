#include "shared/motion/nearest.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace footfall {
namespace {

/// Metres, well over the rounding at the world's edge. Nothing slips between two triangles that share a side.
constexpr double kSeam = 1e-9;

double share(double part, double whole) {
  return whole > 0.0 ? std::clamp(part / whole, 0.0, 1.0) : 0.0;
}

double squared(const glm::dvec3& vector) {
  return glm::dot(vector, vector);
}

}  // namespace

Nearest nearest(const Segment& first, const Segment& second) {
  const glm::dvec3 u = first.to - first.from;
  const glm::dvec3 v = second.to - second.from;
  const glm::dvec3 w = first.from - second.from;
  const double uu = squared(u);
  const double vv = squared(v);
  const double uv = glm::dot(u, v);
  const double uw = glm::dot(u, w);
  const double vw = glm::dot(v, w);

  // The best of the two lines, held to the first segment; then each segment's answer to the other's point.
  const double guess = share(uv * vw - vv * uw, uu * vv - uv * uv);
  const double on_second = share(uv * guess + vw, vv);
  const double on_first = share(uv * on_second - uw, uu);
  return {second.from + v * on_second, w + u * on_first - v * on_second};
}

bool is_over(const Triangle& triangle, const glm::dvec3& point) {
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::dvec3 side = triangle.corners[(i + 1) % 3] - triangle.corners[i];
    const double inward = glm::dot(glm::cross(side, point - triangle.corners[i]), triangle.normal);
    if (inward < 0.0 && inward * inward > kSeam * kSeam * squared(side)) return false;
  }
  return true;
}

Nearest nearest(const Segment& segment, const Triangle& triangle) {
  const auto& [corners, normal] = triangle;
  const double from_height = glm::dot(segment.from - corners[0], normal);
  const double to_height = glm::dot(segment.to - corners[0], normal);
  if (from_height * to_height < 0.0) {
    const glm::dvec3 crossing =
        segment.from + (segment.to - segment.from) * (from_height / (from_height - to_height));
    if (is_over(triangle, crossing)) return {crossing};
  } else {
    const bool is_from = std::abs(from_height) <= std::abs(to_height) + kSeam;
    const glm::dvec3& end = is_from ? segment.from : segment.to;
    const glm::dvec3 offset = normal * (is_from ? from_height : to_height);
    if (is_over(triangle, end)) return {end - offset, offset};
  }

  Nearest best = nearest(segment, Segment{corners[2], corners[0]});
  for (std::size_t i = 0; i < 2; ++i) {
    const Nearest side = nearest(segment, Segment{corners[i], corners[i + 1]});
    if (squared(side.offset) < squared(best.offset)) best = side;
  }
  return best;
}

}  // namespace footfall
