#include "tools/cli/character_argument.h"

#include <chrono>
#include <iostream>

#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr std::chrono::milliseconds kQuietTime(500);  // Before the first line of progress, and between two.

}  // namespace

void add_unity_options(Subcommand& command, LoadOptions& options) {
  command
      .text("--model", options.model,
            "The model that Unity's clips play on, where it cannot be inferred; or one to retarget a "
            "lone file to")
      .type("FILE");
  command
      .text("--project", options.project, "Where the .meta files are, if no Assets folder encloses the file")
      .type("DIR");
  command.flag("--strict", options.strict,
               "Fail if a clip, or anything else that Unity's files name, is missing");
}

void add_character_options(Subcommand& command, LoadOptions& options) {
  add_unity_options(command, options);
  command.text("--clip", options.clip, "The take that a lone animation file loops; by default its first");
  command.number("--unit", options.unit, 1e-6, 1e3, "Metres in one unit of a lone animation file");
}

void add_character_argument(Subcommand& command, CharacterArgument& character) {
  command.text("CHARACTER", character.name, kCharacterHelp).show_default();
  add_character_options(command, character.options);
}

LoadedCharacter load_with_progress(const CharacterArgument& argument,
                                   const std::function<void(std::string_view)>& show) {
  auto last_line = std::chrono::steady_clock::now();
  LoadOptions options = argument.options;
  options.progress = [&](std::string_view text) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_line < kQuietTime) return;
    last_line = now;
    if (show) return show(text);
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
