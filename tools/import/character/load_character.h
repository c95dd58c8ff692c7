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

/// The local transforms of a clip or a take, with root motion still in them, at a time on its file's own time
/// line. Throws Error.
using SourcePose = std::function<std::vector<Transform>(const std::string& clip, double seconds)>;

struct LoadedCharacter {
  Character character;  ///< Validated.
  std::vector<std::string> warnings;
  SourcePose source_pose;  ///< Keeps the source files in memory. Empty for a bundle, which has none.
};

/// Loads the word `mannequin`, a character file, a bundle, or a lone FBX, glTF or BVH file. Throws Error.
[[nodiscard]] LoadedCharacter load_character(const std::string& name, const LoadOptions& options = {});

/// Loads the text of a character file. `file` names it in messages, and its paths are relative to that.
[[nodiscard]] LoadedCharacter load_character_text(std::string_view text, const std::string& file,
                                                  const LoadOptions& options = {});

/// Whether `name` is a lone animation file, the one kind that a `clip` and a `unit` apply to.
[[nodiscard]] bool is_lone_file(const std::string& name);

}  // namespace footfall
