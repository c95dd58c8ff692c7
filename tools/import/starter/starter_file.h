#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tools/import/character/load_character.h"

namespace footfall {

struct StarterPaths {
  std::filesystem::path file;  ///< Where the character file will be, which its paths are relative to.
  std::filesystem::path controller;
  std::optional<std::filesystem::path> project;
};

/// The text of a commented character file that wraps a Unity controller, which `loaded` was loaded from.
[[nodiscard]] std::string starter_file(const LoadedCharacter& loaded, const StarterPaths& paths);

}  // namespace footfall
