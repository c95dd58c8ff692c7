#pragma once

#include "shared/motion/level.h"

namespace footfall {

/// A walled yard with one of each thing that the motor handles. docs/levels.md says where they are.
[[nodiscard]] Level demo_level();

}  // namespace footfall
