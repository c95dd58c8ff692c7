#pragma once

#include <string>
#include <vector>

#include "shared/asset/character.h"
#include "tools/import/source/place.h"

namespace footfall {

/// One `key: value` of a rule, as written.
struct RuleField {
  std::string key;
  std::string value;
  Place key_place;
  Place value_place;  ///< Of the value's first character, inside any quotes.
};

struct ControlsSource {
  std::vector<RuleField> variables;           ///< Each name, and its initial value.
  std::vector<std::vector<RuleField>> rules;  ///< Each rule's fields, in the order written.

  /// Names, each in a field's key. Where there are none, they are declared by use.
  std::vector<RuleField> buttons;
  std::vector<RuleField> axes;
};

/// Compiles rules against the character's controller and curves. Throws an Error with line and column.
[[nodiscard]] Controls compile_controls(const ControlsSource& source, const Character& character);

}  // namespace footfall
