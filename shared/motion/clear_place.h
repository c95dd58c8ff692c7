#pragma once

#include <optional>

#include "shared/motion/geometry.h"

namespace footfall {

/// Where the feet of `pill` can be with nothing in its way: where they are, or else as near as a search
/// finds, over a floor.
[[nodiscard]] std::optional<glm::dvec3> clear_place_near(const Geometry& geometry, const Pill& pill);

}  // namespace footfall
