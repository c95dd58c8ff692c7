#pragma once

#include "shared/asset/clip.h"
#include "shared/math/transform.h"

namespace footfall {

/// How the root moves while a clip plays from `from` to `to`. Both count cycles and are not wrapped, so any
/// number of loops may lie between them, in either direction. A clip that does not loop stands still
/// outside [0, 1].
[[nodiscard]] RootDelta root_travel(const Clip& clip, double from, double to);

/// One joint's local transform at `phase` in [0, 1], with `fallback` in the channels that the clip lacks.
/// For a few joints; whole poses are the poser's job.
[[nodiscard]] Transform sample_joint(const Clip& clip, Index joint, double phase, const Transform& fallback);

}  // namespace footfall
