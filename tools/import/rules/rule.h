#pragma once

#include <string>
#include <vector>

#include "tools/import/rules/fields.h"

namespace footfall::rules {

/// Adds one rule of the file to the program.
void compile_rule(const Fields& fields, Compilation& program);

/// The keys that mean something in any rule.
[[nodiscard]] std::vector<std::string> builtin_keys();

}  // namespace footfall::rules
