#include "shared/motion/input.h"

#include <cmath>

#include <glm/geometric.hpp>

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
  return std::isfinite(input.move.x) && std::isfinite(input.move.y) && std::isfinite(input.look);
}

Input clamped(const Input& input) {
  glm::vec2 move(finite_or_zero(input.move.x), finite_or_zero(input.move.y));
  if (is_too_long(move)) move = glm::dvec2(move) / glm::length(glm::dvec2(move));
  // Rounding to floats can leave it a hair too long.
  while (is_too_long(move)) move = {std::nextafter(move.x, 0.0f), std::nextafter(move.y, 0.0f)};

  const float look = std::remainder(finite_or_zero(input.look), 360.0f);  // Exact, by IEEE 754.
  return {.move = move, .look = look == -180.0f ? 180.0f : look, .buttons = input.buttons};
}

}  // namespace footfall
