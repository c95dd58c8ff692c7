#pragma once

#include <string>

#include "shared/motion/level.h"

namespace footfall {

/// `flat`, `demo`, or the path of a .yaml, .gltf, .glb or .obj file. Throws Error.
[[nodiscard]] Level load_level(const std::string& name);

}  // namespace footfall
