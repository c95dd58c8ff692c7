#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tools/import/rules/compile.h"

namespace footfall {

using RuleText = std::vector<std::pair<std::string, std::string>>;

/// Rules as if rule N stood on line N of "hero.yaml", with keys at column 1 and values at column 101.
/// Variables stand on line 100.
inline ControlsSource controls_source(const std::vector<RuleText>& rules, const RuleText& variables = {}) {
  const auto fields_on_line = [](const RuleText& text, int line) {
    std::vector<RuleField> fields;
    for (const auto& [key, value] : text) {
      fields.push_back({key, value, {"hero.yaml", line, 1}, {"hero.yaml", line, 101}});
    }
    return fields;
  };
  ControlsSource source{.variables = fields_on_line(variables, 100)};
  int line = 0;
  for (const RuleText& rule : rules) source.rules.push_back(fields_on_line(rule, ++line));
  return source;
}

}  // namespace footfall
