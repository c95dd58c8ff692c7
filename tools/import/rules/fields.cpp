#include "tools/import/rules/fields.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "tools/import/rules/expression.h"

namespace footfall::rules {
namespace {

Type compile_text(const RuleField& field, const Emitter& out) {
  if (out.scanner().offset() == field.value.size()) {
    fail_at(field.key_place,
            fmt::format("'{}' has no value; put one that starts with ! in quotes", field.key));
  }
  return compile_expression(out);
}

void use_presses(const Emitter& out) {
  for (const Instruction& use : std::exchange(out.program().press_uses, {})) out.append(use);
}

/// Turns `a b and` into `a require b`, all along a chain, so that a probe in `b` costs nothing while `a` is
/// false. The code ends with a bool.
void short_circuit(std::vector<Instruction>& code) {
  for (auto end = code.end(); end[-1].op == Op::kMin;) {
    const auto conjunction = end - 1;
    auto right = conjunction;
    for (int missing = 1; missing > 0;) {
      const OpShape shape = shape_of((--right)->op);
      missing += shape.pops - shape.pushes;
    }
    conjunction->op = Op::kRequire;
    std::rotate(right, conjunction, end);
    end = right;
  }
}

}  // namespace

const RuleField* find_field(const Fields& fields, std::string_view key) {
  const auto found = std::ranges::find(fields, key, &RuleField::key);
  return found == fields.end() ? nullptr : &*found;
}

void check_keys_differ(const Fields& fields) {
  for (const RuleField& field : fields) {
    if (find_field(fields, field.key) != &field)
      fail_at(field.key_place, fmt::format("'{}' is given twice", field.key));
  }
}

Type compile_value(const RuleField& field, Compilation& program) {
  Scanner scanner(field.value, field.value_place);
  const Emitter out(program, scanner);
  const Type type = compile_text(field, out);
  if (type != Type::kBool && !program.press_uses.empty()) {
    fail_at(field.value_place, "nothing would use this buffered press up; test it in the rule's 'when'");
  }
  use_presses(out);
  return type;
}

void compile_value_of_type(Type wanted, const RuleField& field, Compilation& program) {
  if (const Type type = compile_value(field, program); type != wanted)
    fail_type(describe(wanted), type, field);
}

std::optional<double> plain_number(const Compilation& program) {
  const Instruction& last = program.controls.rules.back().code.back();
  return last.op == Op::kConstant ? std::optional(last.constant) : std::nullopt;
}

void refuse_negative(std::string_view meaning, const RuleField& field, const Compilation& program) {
  if (plain_number(program).value_or(0.0) >= 0.0) return;
  fail_at(field.value_place, fmt::format("'{}' is {}, and cannot be negative", field.key, meaning));
}

void compile_condition(const RuleField& field, Compilation& program) {
  Scanner scanner(field.value, field.value_place);
  const Emitter out(program, scanner);
  if (const Type type = compile_text(field, out); type != Type::kBool) fail_type("a bool", type, field);
  short_circuit(out.code());
  use_presses(out);
  out.emit(Op::kRequire);
}

void fail_type(std::string_view wanted, Type given, const RuleField& field) {
  fail_at(field.value_place,
          fmt::format("'{}' takes {}, and this is {}", field.key, wanted, describe(given)));
}

}  // namespace footfall::rules
