#pragma once

#include <algorithm>
#include <cmath>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace footfall {

/// Within `limit` either way; 0 for a NaN.
[[nodiscard]] inline double bounded(double value, double limit) {
  return std::isnan(value) ? 0.0 : std::clamp(value, -limit, limit);
}

[[nodiscard]] inline glm::dvec2 bounded(const glm::dvec2& vector, double limit) {
  return {bounded(vector.x, limit), bounded(vector.y, limit)};
}

[[nodiscard]] inline glm::dvec3 bounded(const glm::dvec3& vector, double limit) {
  return {bounded(vector.x, limit), bounded(vector.y, limit), bounded(vector.z, limit)};
}

[[nodiscard]] inline double finite_or_zero(double value) {
  return std::isfinite(value) ? value : 0.0;
}

}  // namespace footfall
