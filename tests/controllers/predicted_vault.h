#pragma once

#include <string_view>

#include "shared/asset/character.h"

namespace footfall {

/// A predicting client runs at a box over a jittery link, and presses `jump`. Expects it to enter `state`
/// once and before the server does, to get over, and to be corrected by less than 1 mm.
void expect_predicted_vault(const Character& character, std::string_view state);

}  // namespace footfall
