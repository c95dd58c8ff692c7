#pragma once

#include <string>
#include <vector>

#include "shared/animator/output.h"
#include "shared/asset/bundle.h"
#include "shared/asset/character.h"

namespace footfall {

/// A character as the wire sees it: the names behind the indices, and how finely values are sent.
/// It comes with the welcome, so a client decodes snapshots with no bundle.
struct Schema {
  struct LayerInfo {
    std::string name;
    std::vector<std::string> states;
  };

  struct ClipInfo {
    std::string name;
    bool loop = false;
    std::vector<ClipEvent> events;  ///< Without their phases.
  };

  std::string name;
  BundleHash bundle_hash = 0;
  std::vector<std::string> buttons;
  std::vector<Parameter> parameters;  ///< Without their initial values.
  std::vector<std::string> curves;
  std::vector<LayerInfo> layers;
  std::vector<ClipInfo> clips;
  std::vector<std::string> ik_chains;
  std::size_t joint_count = 0;
  RecipePrecision precision;

  /// Whether every index in `event` is in range.
  [[nodiscard]] bool holds(const AnimatorEvent& event) const;

  /// The name of the clip event, or of the state that was entered or left.
  [[nodiscard]] const std::string& name_of(const AnimatorEvent& event) const;

  /// The bit of `Input::buttons` for a button. Throws Error if the character has none of that name.
  [[nodiscard]] std::uint32_t button(std::string_view button_name) const;
};

[[nodiscard]] Schema schema_of(const Character& character, BundleHash bundle_hash);

/// Whether recipes that are valid for `schema` are safe to pose with `character`.
[[nodiscard]] bool describes(const Schema& schema, const Character& character);

}  // namespace footfall
