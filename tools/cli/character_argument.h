#pragma once

#include <string>

#include "tools/import/character/load_character.h"

namespace footfall {

struct CharacterArgument {
  std::string name = "mannequin";
  LoadOptions options;
};

/// Loads it, with progress on standard error once that takes long. Throws Error.
[[nodiscard]] LoadedCharacter load_with_progress(const CharacterArgument& argument);

/// The same, with its warnings on standard error too.
[[nodiscard]] LoadedCharacter load_and_warn(const CharacterArgument& argument);

}  // namespace footfall
