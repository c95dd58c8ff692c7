#pragma once

#include "shared/motion/geometry.h"

namespace footfall {

/// A place to stand, for a level that names none: on the floor that is nearest to height 0, in the open if it
/// can be, and then nearest to the origin. Throws Error if there is none.
[[nodiscard]] Root default_spawn(const Geometry& geometry);

}  // namespace footfall
