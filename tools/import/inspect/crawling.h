#pragma once

#include <string>
#include <vector>

#include "shared/asset/character.h"

namespace footfall {

/// A blend lasts as long as its children do on average, so a long one slows the moving ones beside it.
/// Adds one warning for each clip that does so.
void warn_of_crawling(const Character& character, std::vector<std::string>& warnings);

}  // namespace footfall
