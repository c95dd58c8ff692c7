#pragma once

#include <span>
#include <string_view>

#include "tools/import/rules/fields.h"

// The keys that take options from other keys of their rule: face, cross_fade and match.

namespace footfall::rules {

struct Command {
  std::string_view key;
  std::span<const std::string_view> options;
  void (*compile)(const RuleField& field, const Fields& rule, Compilation& program);
};

[[nodiscard]] std::span<const Command> commands();

/// Ends the rule unless the state that its `match` names is playing.
void compile_match_condition(const RuleField& match, const Fields& rule, Compilation& program);

}  // namespace footfall::rules
