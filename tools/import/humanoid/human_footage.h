#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "tools/import/bake/footage.h"
#include "tools/import/humanoid/avatar.h"

namespace footfall {

/// Footage on an avatar's skeleton that is posed by a function of time, and anchored to the body.
/// It has the times and named curves of `source`. `feet_at` gives the height of the source's lower sole,
/// which a root that is based upon the feet follows in place of the avatar's own. It may be empty.
[[nodiscard]] Footage human_footage(const Footage& source, std::shared_ptr<const Avatar> avatar,
                                    std::vector<AnimatedChannels> animated,
                                    std::function<LocalPose(double)> pose_at,
                                    std::function<double(double)> feet_at = nullptr);

}  // namespace footfall
