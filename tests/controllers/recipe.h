#pragma once

#include <memory>
#include <string>

#include "shared/asset/character.h"

namespace footfall {

/// A small character whose rules are those under `heading` in docs/controls.md.
///
/// Move blends by Speed: still at 0, and clips of 1.5 and 4 m/s. With `strafes` it blends clips of 3 m/s by
/// MoveX and MoveY instead. Attack leads to Swing, which is Busy for 1 s. Vault goes 3 m in 1 s.
[[nodiscard]] std::shared_ptr<const Character> recipe_character(const std::string& heading,
                                                                bool strafes = false);

}  // namespace footfall
