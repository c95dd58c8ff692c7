#pragma once

#include <span>
#include <vector>

#include "shared/asset/character.h"

namespace footfall {

/// What each state of a layer plays; kNone for an empty one.
[[nodiscard]] std::vector<Index> motions_of_layer(const Controller& controller, std::size_t layer);

/// Every clip that these motions can play, with any override, mirrored or not. They rise.
[[nodiscard]] std::vector<Index> clips_played_by(const Character& character, std::span<const Index> motions);

}  // namespace footfall
