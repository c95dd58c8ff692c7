#pragma once

#include <memory>

#include "shared/asset/clip.h"
#include "tools/import/humanoid/avatar.h"

namespace footfall {

/// A baked clip with left and right swapped, in its pose and its root motion. All else is as it was.
[[nodiscard]] Clip mirror_clip(Clip clip, const std::shared_ptr<const Avatar>& avatar);

}  // namespace footfall
