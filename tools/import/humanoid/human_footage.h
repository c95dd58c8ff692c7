#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "tools/import/bake/footage.h"
#include "tools/import/humanoid/avatar.h"

namespace footfall {

/// Footage on an avatar's skeleton that is posed by a function of time, and anchored to the body.
/// It has the times and named curves of `source`.
[[nodiscard]] Footage human_footage(const Footage& source, std::shared_ptr<const Avatar> avatar,
                                    std::vector<AnimatedChannels> animated,
                                    std::function<LocalPose(double)> pose_at);

}  // namespace footfall
