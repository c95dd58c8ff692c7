#pragma once

#include <string>

#include "tools/cli/command_line.h"
#include "tools/import/character/load_character.h"

namespace footfall {

inline constexpr const char* kCharacterHelp =
    "The word mannequin, a character file (.yaml), a bundle (.ffb), a Unity .controller or "
    ".overrideController, or a lone .fbx, .glb, .gltf, .bvh or .anim";

struct CharacterArgument {
  std::string name = "mannequin";
  LoadOptions options;
};

// Each of these has the options of the one before it too.
void add_unity_options(Subcommand& command, LoadOptions& options);
void add_character_options(Subcommand& command, LoadOptions& options);
void add_character_argument(Subcommand& command, CharacterArgument& character);

/// Loads it, with progress on standard error once that takes long, unless there is `show` for it. Throws
/// Error.
[[nodiscard]] LoadedCharacter load_with_progress(const CharacterArgument& argument,
                                                 const std::function<void(std::string_view)>& show = {});

/// The same, with its warnings on standard error too.
[[nodiscard]] LoadedCharacter load_and_warn(const CharacterArgument& argument);

}  // namespace footfall
