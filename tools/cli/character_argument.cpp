#include "tools/cli/character_argument.h"

#include <chrono>
#include <iostream>

#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr std::chrono::milliseconds kQuietTime(500);  // Before the first line of progress, and between two.

}  // namespace

LoadedCharacter load_with_progress(const CharacterArgument& argument) {
  auto last_line = std::chrono::steady_clock::now();
  LoadOptions options = argument.options;
  options.progress = [&](std::string_view text) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_line < kQuietTime) return;
    last_line = now;
    std::cerr << printable(text) << '\n';
  };
  return load_character(argument.name, options);
}

LoadedCharacter load_and_warn(const CharacterArgument& argument) {
  LoadedCharacter loaded = load_with_progress(argument);
  for (const std::string& warning : loaded.warnings) std::cerr << "warning: " << printable(warning) << '\n';
  return loaded;
}

}  // namespace footfall
