#pragma once

#include <string>
#include <string_view>

#include "shared/asset/character.h"

// The protobuf message inside a bundle.

namespace footfall::bundle {

[[nodiscard]] std::string write_message(const Character& character);

/// Not yet validated. Throws Error.
[[nodiscard]] Character read_message(std::string_view bytes);

}  // namespace footfall::bundle
