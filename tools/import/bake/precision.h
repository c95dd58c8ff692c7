#pragma once

#include "shared/asset/character.h"

namespace footfall {

/// The fewest bits with which quantising a recipe moves no joint by more than 2 mm.
[[nodiscard]] RecipePrecision choose_precision(const Character& character);

}  // namespace footfall
