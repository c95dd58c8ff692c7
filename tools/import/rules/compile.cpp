#include "tools/import/rules/compile.h"

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/rules/builtins.h"
#include "tools/import/rules/expression.h"
#include "tools/import/rules/references.h"

namespace footfall {
namespace rules {
namespace {

using Fields = std::vector<RuleField>;

constexpr std::string_view kKeywords[] = {"when", "face", "rate", "true", "false"};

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

double read_signed_number(Scanner& scanner) {
  const bool is_negative = scanner.accept("-");
  const std::optional<double> number = scanner.number();
  if (!number) scanner.fail_expecting("a first value, such as 0, false or vec(0, 0)");
  return is_negative ? -*number : *number;
}

std::pair<Type, RuleValue> read_literal(Scanner& scanner) {
  if (scanner.accept("true")) return {Type::kBool, {1.0, 0.0}};
  if (scanner.accept("false")) return {Type::kBool, {0.0, 0.0}};
  if (!scanner.accept("vec")) return {Type::kNumber, {read_signed_number(scanner), 0.0}};
  scanner.expect("(");
  const double x = read_signed_number(scanner);
  scanner.expect(",");
  const double y = read_signed_number(scanner);
  scanner.expect(")");
  return {Type::kVector, {x, y}};
}

void declare_variable(const RuleField& field, Program& program) {
  const auto refuse = [&](std::string_view cause) {
    fail_at(field.key_place, fmt::format("a variable cannot be named '{}': {}", field.key, cause));
  };
  const Builtin* builtin = find_function(field.key);
  if (!is_identifier(field.key)) refuse("use letters, digits and _, and start with a letter");
  if (index_by_name(program.character.controller.parameters, field.key) != kNone)
    refuse("a parameter has that name");
  if ((builtin && builtin->is_value()) || std::ranges::count(kKeywords, field.key) > 0)
    refuse("that name is built in");

  Scanner scanner(field.value, field.value_place);
  const auto [type, initial] = read_literal(scanner);
  if (!scanner.text_from(scanner.offset()).empty()) {
    scanner.fail(scanner.offset(), "a variable's first value is a plain number, true, false or vec(x, y)");
  }
  program.controls.variables.push_back({field.key, type, initial});
}

/// The instruction that takes a key's value, and the type that it takes.
struct Target {
  Op op = Op::kRequire;
  Index operand = 0;
  Type type = Type::kBool;
};

Target parameter_target(Index parameter, const RuleField& field, const Character& character) {
  const Parameter& written = character.controller.parameters[parameter];
  if (std::ranges::count(character.curves, parameter, &Curve::parameter) > 0) {
    fail_at(field.key_place,
            fmt::format("a clip curve drives '{}', so a rule cannot set it; rename one of the two",
                        written.name));
  }
  return {Op::kSetParameter, parameter, type_of(written)};
}

/// A key of the form `parameter(Name)` or `weight(Layer)`.
std::optional<Target> bracketed_target(const RuleField& field, const Character& character) {
  Scanner scanner(field.key, field.key_place);
  Target target;
  if (scanner.accept("parameter(")) {
    target = parameter_target(read_name_of("parameter", character.controller.parameters, scanner), field,
                              character);
  } else if (scanner.accept("weight(")) {
    target = {Op::kSetLayerWeight, read_name_of("layer", character.controller.layers, scanner),
              Type::kNumber};
    if (target.operand == 0) fail_at(field.key_place, "the first layer always weighs 1");
  } else {
    return std::nullopt;
  }
  scanner.expect(")");
  scanner.expect_end();
  return target;
}

Target target_of(const RuleField& field, const Program& program) {
  const Character& character = program.character;
  if (field.key == "velocity.y") return {Op::kSetVerticalVelocity, 0, Type::kNumber};
  if (const Index variable = index_by_name(program.controls.variables, field.key); variable != kNone) {
    return {Op::kSetVariable, variable, program.controls.variables[variable].type};
  }
  if (const Index parameter = index_by_name(character.controller.parameters, field.key); parameter != kNone) {
    return parameter_target(parameter, field, character);
  }
  if (const std::optional<Target> target = bracketed_target(field, character)) return *target;

  std::vector<std::string> known{"when", "face", "rate", "velocity.y"};
  for (const Parameter& parameter : character.controller.parameters) known.push_back(parameter.name);
  for (const Variable& variable : program.controls.variables) known.push_back(variable.name);
  fail_at(field.key_place, unknown_name("key, parameter or variable", field.key, known));
}

Type compile_value(const RuleField& field, Program& program) {
  Scanner scanner(field.value, field.value_place);
  if (scanner.offset() == field.value.size()) {
    fail_at(field.key_place,
            fmt::format("'{}' has no value; put one that starts with ! in quotes", field.key));
  }
  return compile_expression(Emitter(program, scanner));
}

void compile_value_of_type(Type wanted, const RuleField& field, Program& program) {
  const Type type = compile_value(field, program);
  if (type == wanted) return;
  fail_at(field.value_place,
          fmt::format("'{}' takes {}, and this is {}", field.key, describe(wanted), describe(type)));
}

void compile_write(const Target& target, const RuleField& field, Program& program) {
  compile_value_of_type(target.type, field, program);
  Scanner key(field.key, field.key_place);
  Emitter(program, key).emit(target.op, target.operand);
}

void compile_face(const RuleField& face, const RuleField* rate, Program& program) {
  const Type type = compile_value(face, program);
  if (type == Type::kBool)
    fail_at(face.value_place, "'face' takes a vector or a yaw in degrees, and this is a bool");
  Scanner key(face.key, face.key_place);
  const Emitter out(program, key);
  if (rate) {
    compile_value_of_type(Type::kNumber, *rate, program);
  } else {
    out.emit_constant(kMaxRuleMagnitude);
  }
  out.emit(type == Type::kVector ? Op::kFaceDirection : Op::kFaceYaw);
}

void compile_rule(const Fields& fields, Program& program) {
  if (fields.empty()) return;
  check_keys_differ(fields);
  const RuleField* when = find_field(fields, "when");
  const RuleField* rate = find_field(fields, "rate");
  if (rate && !find_field(fields, "face")) {
    fail_at(rate->key_place, "'rate' needs 'face' in the same rule; for a parameter, write parameter(rate)");
  }
  program.controls.rules.emplace_back();
  if (when) compile_write({.op = Op::kRequire, .type = Type::kBool}, *when, program);
  if (when && fields.size() == 1) {
    fail_at(when->key_place,
            "this rule has a condition and does nothing; put its effects in the same list item");
  }
  for (const RuleField& field : fields) {
    if (field.key == "face") {
      compile_face(field, rate, program);
    } else if (&field != when && &field != rate) {
      compile_write(target_of(field, program), field, program);
    }
  }
}

}  // namespace
}  // namespace rules

Controls compile_controls(const ControlsSource& source, const Character& character) {
  if (source.variables.size() > kMaxVariables) {
    fail_at(source.variables[kMaxVariables].key_place,
            fmt::format("this passes the limit of {} variables", kMaxVariables));
  }
  rules::check_keys_differ(source.variables);
  rules::Program program{.character = character};
  for (const RuleField& variable : source.variables) rules::declare_variable(variable, program);
  for (const rules::Fields& rule : source.rules) rules::compile_rule(rule, program);
  return std::move(program.controls);
}

}  // namespace footfall
