#pragma once

#include "shared/asset/character.h"

namespace footfall {

/// Checks every limit, index and invariant that the runtime relies on, so that the runtime need not.
/// Throws an Error that names the clip, or the layer and state, at fault.
void validate(const Character& character);

}  // namespace footfall
