#include "tools/import/rules/emitter.h"

#include <fmt/core.h>

#include "shared/asset/limits.h"

namespace footfall::rules {

std::string_view describe(Type type) {
  if (type == Type::kNumber) return "a number";
  return type == Type::kBool ? "a bool" : "a vector";
}

Type type_of(const Parameter& parameter) {
  const bool is_number = parameter.type == ParameterType::kFloat || parameter.type == ParameterType::kInt;
  return is_number ? Type::kNumber : Type::kBool;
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

}  // namespace footfall::rules
