#pragma once

#include <memory>
#include <string_view>

#include "tools/import/source/source_file.h"

namespace footfall {

/// The word that names the mannequin, both as a character and as a model in a character file.
inline constexpr std::string_view kMannequin = "mannequin";

/// The built-in humanoid and its takes, generated.
[[nodiscard]] std::unique_ptr<SourceFile> make_mannequin_source();

/// The text of examples/mannequin.yaml.
[[nodiscard]] std::string_view mannequin_character_file();

}  // namespace footfall
