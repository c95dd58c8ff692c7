#pragma once

#include <cstdint>

#include "shared/asset/clip.h"
#include "shared/math/transform.h"

namespace footfall {

/// The floor of a number below 2^63 in size. Baseline x86-64 has no instruction for std::floor.
[[nodiscard]] inline double whole_cycles(double cycles) {
  const auto truncated = static_cast<std::int64_t>(cycles);
  return static_cast<double>(truncated - (static_cast<double>(truncated) > cycles ? 1 : 0));
}

/// How the root moves while a clip plays from `from` to `to`. Both count cycles and are not wrapped, so any
/// number of loops may lie between them, in either direction. A clip that does not loop stands still
/// outside [0, 1].
[[nodiscard]] RootDelta root_travel(const Clip& clip, double from, double to);

/// One joint's local transform at `phase` in [0, 1], with `fallback` in the channels that the clip lacks.
/// For a few joints; whole poses are the poser's job.
[[nodiscard]] Transform sample_joint(const Clip& clip, Index joint, double phase, const Transform& fallback);

}  // namespace footfall
