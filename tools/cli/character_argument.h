#pragma once

#include <optional>
#include <string>

#include "tools/import/character/load_character.h"

namespace footfall {

/// The flags that go with a CHARACTER.
struct CharacterOptions {
  std::optional<std::string> clip;
  std::optional<double> unit;  ///< Metres.
};

struct CharacterArgument {
  std::string name = "mannequin";
  CharacterOptions options;
};

/// Loads it, with progress on standard error once that takes long. Throws Error.
[[nodiscard]] LoadedCharacter load_with_progress(const CharacterArgument& argument);

/// The same, with its warnings on standard error too.
[[nodiscard]] Character load_and_warn(const CharacterArgument& argument);

}  // namespace footfall
