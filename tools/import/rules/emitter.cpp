#include "tools/import/rules/emitter.h"

#include <fmt/core.h>

namespace footfall::rules {

std::string_view describe(Type type) {
  constexpr std::string_view kNames[] = {"a number", "a bool", "a vector", "a place"};
  return kNames[static_cast<std::size_t>(type)];
}

Type type_of(const Parameter& parameter) {
  const bool is_number = parameter.type == ParameterType::kFloat || parameter.type == ParameterType::kInt;
  return is_number ? Type::kNumber : Type::kBool;
}

void add_variable_names(const Compilation& program, std::vector<std::string>& names) {
  for (const Variable& variable : program.controls.variables) {
    if (!variable.name.empty()) names.push_back(variable.name);
  }
}

void Emitter::append(const Instruction& instruction) const {
  const OpShape shape = shape_of(instruction.op);
  program_.depth += shape.pushes - shape.pops;
  if (static_cast<std::size_t>(program_.depth) > kMaxRuleStack) {
    scanner_.fail(
        scanner_.offset(),
        fmt::format("this expression holds more than {} values at once; put part of it in a variable",
                    kMaxRuleStack));
  }
  if (++program_.instructions > kMaxRuleCode) {
    scanner_.fail(scanner_.offset(),
                  fmt::format("the rules pass the limit of {} instructions", kMaxRuleCode));
  }
  code().push_back(instruction);
}

void Emitter::hoist(std::size_t start) const {
  Rule hoisted{{code().begin() + static_cast<std::ptrdiff_t>(start), code().end()}};
  code().resize(start);
  program_.controls.rules.insert(program_.controls.rules.end() - 1, std::move(hoisted));
}

Index Emitter::add_hidden_variable(double initial) const {
  std::vector<Variable>& variables = program_.controls.variables;
  if (variables.size() == kMaxVariables) {
    scanner_.fail(scanner_.offset(), fmt::format("this passes the limit of {} variables", kMaxVariables));
  }
  variables.push_back({.initial = {initial, 0.0}});
  return static_cast<Index>(variables.size() - 1);
}

}  // namespace footfall::rules
