#pragma once

#include <string>

#include "shared/asset/character.h"

namespace footfall::starter {

/// The `controls` of a character file, with comments, guessed from the parameters and blend trees.
[[nodiscard]] std::string guess_controls(const Character& character);

}  // namespace footfall::starter
