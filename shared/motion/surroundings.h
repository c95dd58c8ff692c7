#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include "shared/motion/level.h"

namespace footfall {

/// All that one entity's step knows of the world. A replay needs the same again.
struct Surroundings {
  // NOLINTNEXTLINE(*-explicit-*): a level with nobody else in it is the usual case.
  Surroundings(const Level& where = Level::flat()) : level(where) {}

  const Level& level;
  std::optional<glm::dvec3> target;  ///< Metres, world space: the root of the entity that is locked on to.
  glm::dvec2 push{0.0};  ///< Metres along the world's X and Z that others push it in this tick. Walls resist.
};

}  // namespace footfall
