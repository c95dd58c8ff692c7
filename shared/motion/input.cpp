#include "shared/motion/input.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "shared/math/elementary.h"

namespace footfall {
namespace {

float finite_or_zero(float value) {
  return std::isfinite(value) ? value : 0.0f;
}

bool is_too_long(const glm::dvec2& stick) {
  return glm::dot(stick, stick) > 1.0;
}

}  // namespace

bool is_finite(const Input& input) {
  const auto finite = [](float value) { return std::isfinite(value); };
  return finite(input.move.x) && finite(input.move.y) && finite(input.look) && finite(input.pitch) &&
         std::ranges::all_of(input.axes, finite);
}

Input clamped(const Input& input) {
  glm::vec2 move(finite_or_zero(input.move.x), finite_or_zero(input.move.y));
  if (is_too_long(move)) move = glm::dvec2(move) / glm::length(glm::dvec2(move));
  // Rounding to floats can leave it a hair too long.
  while (is_too_long(move)) move = {std::nextafter(move.x, 0.0f), std::nextafter(move.y, 0.0f)};

  Input result = input;
  result.move = move;
  result.look = static_cast<float>(wrap_degrees(finite_or_zero(input.look)));
  result.pitch = std::clamp(finite_or_zero(input.pitch), -90.0f, 90.0f);
  for (float& axis : result.axes) axis = std::clamp(finite_or_zero(axis), -1.0f, 1.0f);
  return result;
}

}  // namespace footfall
