#pragma once

#include "footfall/v1/play.pb.h"
#include "shared/motion/input.h"

namespace footfall {

/// Fills the fields that say what the player holds, and leaves the rest.
void write_input(const Input& input, v1::PlayerInput& message);

/// Neither checked nor clamped. Axes past `kMaxAxes` are left out.
[[nodiscard]] Input read_input(const v1::PlayerInput& message);

}  // namespace footfall
