#pragma once

#include "shared/asset/character.h"

namespace footfall {

/// Chosen only when nothing coarser is enough, and it may not be either.
inline constexpr RecipePrecision kFinestPrecision{22, 16};

/// The fewest bits with which quantising a recipe moves no joint by more than 2 mm.
[[nodiscard]] RecipePrecision choose_precision(const Character& character);

}  // namespace footfall
