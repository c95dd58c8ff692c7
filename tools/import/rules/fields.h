#pragma once

#include <string_view>
#include <vector>

#include "tools/import/rules/compile.h"
#include "tools/import/rules/emitter.h"

// Compiles the value of one key of a rule.

namespace footfall::rules {

using Fields = std::vector<RuleField>;

/// Null if there is none.
[[nodiscard]] const RuleField* find_field(const Fields& fields, std::string_view key);

void check_keys_differ(const Fields& fields);

/// Leaves the value on the stack. A bool that is true uses up the buffered presses in it.
[[nodiscard]] Type compile_value(const RuleField& field, Compilation& program);

void compile_value_of_type(Type wanted, const RuleField& field, Compilation& program);

/// The value that was just compiled, if it is a plain number.
[[nodiscard]] std::optional<double> plain_number(const Compilation& program);

/// Refuses a plain number below zero as the value just compiled. `meaning` says what it would be.
void refuse_negative(std::string_view meaning, const RuleField& field, const Compilation& program);

/// Ends the rule unless the value is true, as soon as any side of an `&&` shows that it is not.
void compile_condition(const RuleField& field, Compilation& program);

[[noreturn]] void fail_type(std::string_view wanted, Type given, const RuleField& field);

}  // namespace footfall::rules
