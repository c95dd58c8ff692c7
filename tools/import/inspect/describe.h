#pragma once

#include <string>

#include "shared/asset/character.h"

// Parts of a controller in a few words.

namespace footfall {

/// As "clip Walk", or "blend of 3 by Speed".
[[nodiscard]] std::string describe_motion(const Character& character, Index index);

/// As a character file would have them: "Speed > 0.1 && !Grounded".
[[nodiscard]] std::string describe_conditions(const Controller& controller, const Route& route);

/// Its name, with its mode, weight, mask and source where it has them.
[[nodiscard]] std::string describe_layer(const Controller& controller, Index index);

}  // namespace footfall
