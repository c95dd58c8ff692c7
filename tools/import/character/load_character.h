#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/asset/character.h"
#include "tools/import/unity/text/report.h"

namespace footfall {

struct LoadOptions {
  std::optional<std::string> clip;  ///< The take that a lone animation file loops, in place of its first.
  std::optional<double> unit;       ///< Metres in one unit of a lone animation file.
  std::function<void(std::string_view)> progress;  ///< Told what is being read, a line at a time.

  // For Unity's files.
  std::optional<std::string> model;    ///< The skeleton's file, where it cannot be inferred.
  std::optional<std::string> project;  ///< Where the .meta files are, if no Assets folder encloses the file.
  bool strict = false;                 ///< Whatever is missing is an error.
};

/// The local transforms of a clip or a take, with root motion still in them, at a time on its file's own time
/// line. Throws Error.
using SourcePose = std::function<std::vector<Transform>(const std::string& clip, double seconds)>;

/// What the Unity importer has to say; empty if it had no part.
struct UnityOrigin {
  std::string model;
  std::vector<unity::Note> notes;
  std::size_t clip_count = 0;  ///< The first clips are its own, with settings that their author saw in Unity.
};

/// The file that a character's skeleton came from.
struct ModelFile {
  std::string path;
  std::optional<double> unit;  ///< As it was read with.
};

struct LoadedCharacter {
  Character character;                ///< Validated.
  std::vector<std::string> warnings;  ///< The origin's notes are among them.
  SourcePose source_pose;  ///< Keeps the source files in memory. Empty for a bundle, which has none.
  UnityOrigin origin;
  std::optional<ModelFile> model;  ///< None for a bundle, and for a model that the Unity importer chose.
};

/// Loads the word `mannequin`, a character file, a bundle, a Unity controller, or a lone animation file.
/// Throws Error.
[[nodiscard]] LoadedCharacter load_character(const std::string& name, const LoadOptions& options = {});

/// Loads the text of a character file. `file` names it in messages, and its paths are relative to that.
[[nodiscard]] LoadedCharacter load_character_text(std::string_view text, const std::string& file,
                                                  const LoadOptions& options = {});

/// Whether `name` is a lone animation file, the one kind that a `clip` and a `unit` apply to.
[[nodiscard]] bool is_lone_file(const std::string& name);

}  // namespace footfall
