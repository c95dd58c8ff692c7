#pragma once

#include <vector>

#include "shared/asset/shapes.h"
#include "tools/import/humanoid/avatar.h"

namespace footfall {

/// Seventeen capsules for a person of ordinary build with this skeleton, named as Unity names the bones.
[[nodiscard]] std::vector<Hitbox> humanoid_hitboxes(const Avatar& avatar);

}  // namespace footfall
