#include "tools/import/rules/compile.h"

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/rules/builtins.h"
#include "tools/import/rules/rule.h"

namespace footfall {
namespace rules {
namespace {

double read_signed_number(Scanner& scanner) {
  const bool is_negative = scanner.accept("-");
  const std::optional<double> number = scanner.number();
  if (!number) scanner.fail_expecting("a first value, such as 0, false, vec(0, 0) or place()");
  return is_negative ? -*number : *number;
}

std::pair<Type, RuleValue> read_literal(Scanner& scanner) {
  const std::string_view text = scanner.text_from(scanner.offset());
  if (const std::optional<bool> truth = spelled_bool(text)) {
    scanner.expect(text);
    return {Type::kBool, {*truth ? 1.0 : 0.0, 0.0}};
  }
  if (scanner.accept("place()")) return {Type::kPlace, {0.0, 0.0}};
  if (!scanner.accept("vec")) return {Type::kNumber, {read_signed_number(scanner), 0.0}};
  scanner.expect("(");
  const double x = read_signed_number(scanner);
  scanner.expect(",");
  const double y = read_signed_number(scanner);
  scanner.expect(")");
  return {Type::kVector, {x, y}};
}

void declare_variable(const RuleField& field, Compilation& program) {
  const auto refuse = [&](std::string_view cause) {
    fail_at(field.key_place, fmt::format("a variable cannot be named '{}': {}", field.key, cause));
  };
  const Builtin* builtin = find_function(field.key);
  if (!is_identifier(field.key)) refuse("use letters, digits and _, and start with a letter");
  if (index_by_name(program.controls.variables, field.key) != kNone) refuse("it is given twice");
  if (index_by_name(program.character.controller.parameters, field.key) != kNone)
    refuse("a parameter has that name");
  const bool is_literal = field.key == "true" || field.key == "false";
  if (is_literal || (builtin && builtin->is_value()) || std::ranges::count(builtin_keys(), field.key) > 0)
    refuse("that name is built in");

  Scanner scanner(field.value, field.value_place);
  const auto [type, initial] = read_literal(scanner);
  if (!scanner.text_from(scanner.offset()).empty()) {
    scanner.fail(scanner.offset(),
                 "a variable's first value is a plain number, true, false, vec(x, y) or place()");
  }
  program.controls.variables.push_back({field.key, type, initial});
  if (type == Type::kPlace) program.controls.variables.emplace_back();
  if (program.controls.variables.size() > kMaxVariables) {
    fail_at(field.key_place, fmt::format("this passes the limit of {} variables", kMaxVariables));
  }
}

std::vector<std::string> declare_names(const Fields& fields, std::size_t limit, std::string_view kinds) {
  if (fields.size() > limit) {
    fail_at(fields[limit].key_place, fmt::format("this passes the limit of {} {}", limit, kinds));
  }
  check_keys_differ(fields);
  std::vector<std::string> names;
  for (const RuleField& field : fields) {
    if (field.key.empty()) fail_at(field.key_place, "this name is empty");
    names.push_back(field.key);
  }
  return names;
}

}  // namespace
}  // namespace rules

Controls compile_controls(const ControlsSource& source, const Character& character) {
  rules::Compilation program{.character = character,
                             .are_buttons_declared = !source.buttons.empty(),
                             .are_axes_declared = !source.axes.empty()};
  program.controls.buttons = rules::declare_names(source.buttons, kMaxButtons, "buttons");
  program.controls.axes = rules::declare_names(source.axes, kMaxAxes, "axes");
  for (const RuleField& variable : source.variables) rules::declare_variable(variable, program);
  for (const rules::Fields& rule : source.rules) rules::compile_rule(rule, program);
  return std::move(program.controls);
}

}  // namespace footfall
