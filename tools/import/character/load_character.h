#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/asset/character.h"

namespace footfall {

struct LoadOptions {
  std::optional<std::string> clip;  ///< The take that a lone animation file loops, in place of its first.
  std::optional<double> unit;       ///< Metres in one unit of a lone animation file.
  std::function<void(std::string_view)> progress;  ///< Told what is being read, a line at a time.
};

struct LoadedCharacter {
  Character character;  ///< Validated.
  std::vector<std::string> warnings;
};

/// Loads the word `mannequin`, a character file, a bundle, or a lone FBX, glTF or BVH file. Throws Error.
[[nodiscard]] LoadedCharacter load_character(const std::string& name, const LoadOptions& options = {});

}  // namespace footfall
