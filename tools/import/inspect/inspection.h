#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/import/bake/measure.h"
#include "tools/import/character/load_character.h"

namespace footfall {

struct ClipMeasures {
  Travel travel;
  Seam seam;
};

/// What `footfall inspect` shows.
struct Inspection {
  const Character& character;
  const UnityOrigin& origin;
  Index hips = kNone;
  std::vector<ClipMeasures> clips;
  std::vector<std::string> warnings;  ///< Those of loading, then of settings that will drift or snap back.
  std::optional<std::vector<glm::dvec3>> pose;  ///< Each joint's position in model space.
};

/// `loaded` outlives the result.
[[nodiscard]] Inspection inspect(const LoadedCharacter& loaded);

/// Each joint's model-space position in a clip or take (by default the first clip), with root motion still in
/// it. `seconds` is on the source file's time line or, in a bundle, from the clip's start. Throws Error.
[[nodiscard]] std::vector<glm::dvec3> source_positions(const LoadedCharacter& loaded,
                                                       const std::optional<std::string>& clip,
                                                       double seconds);

/// Sets the inspection's pose to `source_positions`, with a warning if there is no source to take it from.
void add_pose(Inspection& inspection, const LoadedCharacter& loaded, const std::optional<std::string>& clip,
              double seconds);

[[nodiscard]] std::string to_text(const Inspection& inspection);
[[nodiscard]] std::string to_json(const Inspection& inspection);

/// The layers, states and transitions, in the DOT language of Graphviz.
[[nodiscard]] std::string to_dot(const Character& character);

/// As a character file spells it.
[[nodiscard]] std::string_view to_string(ParameterType type);

}  // namespace footfall
