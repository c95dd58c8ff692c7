#include "tools/import/rules/rule.h"

#include <algorithm>

#include <fmt/core.h>

#include "tools/import/rules/commands.h"
#include "tools/import/rules/references.h"

namespace footfall::rules {
namespace {

/// The instruction that takes a key's value, and the type that it takes.
struct Target {
  Op op{};
  Type type{};
  Index operand = 0;
};

constexpr std::pair<std::string_view, Target> kSettings[] = {
    {"turn", {Op::kTurn, Type::kNumber}},
    {"velocity.y", {Op::kSetVerticalVelocity, Type::kNumber}},
    {"ground_velocity", {Op::kSetGroundVelocity, Type::kVector}},
    {"gravity", {Op::kSetGravity, Type::kNumber}},
    {"collision", {Op::kSetCollision, Type::kBool}},
    {"capsule_height", {Op::kSetCapsuleHeight, Type::kNumber}},
    {"root_motion", {Op::kSetRootMotion, Type::kBool}},
    {"animator_speed", {Op::kSetAnimatorSpeed, Type::kNumber}},
};

Target parameter_target(Index parameter, const RuleField& field, const Character& character) {
  const Parameter& written = character.controller.parameters[parameter];
  if (std::ranges::count(character.curves, parameter, &Curve::parameter) > 0) {
    fail_at(field.key_place,
            fmt::format("a clip curve drives '{}', so a rule cannot set it; rename one of the two",
                        written.name));
  }
  return {Op::kSetParameter, type_of(written), parameter};
}

/// A key of the form `parameter(Name)` or `weight(Layer)`.
std::optional<Target> bracketed_target(const RuleField& field, const Character& character) {
  Scanner scanner(field.key, field.key_place);
  Target target;
  if (scanner.accept("parameter(")) {
    target = parameter_target(read_name_of("parameter", character.controller.parameters, scanner), field,
                              character);
  } else if (scanner.accept("weight(")) {
    target = {Op::kSetLayerWeight, Type::kNumber,
              read_name_of("layer", character.controller.layers, scanner)};
    if (target.operand == 0) fail_at(field.key_place, "the first layer always weighs 1");
  } else {
    return std::nullopt;
  }
  scanner.expect(")");
  scanner.expect_end();
  return target;
}

bool has_option(const Command& command, std::string_view key) {
  return std::ranges::count(command.options, key) > 0;
}

[[noreturn]] void fail_unknown_key(const RuleField& field, const Fields& rule, const Compilation& program) {
  if (field.key == "if") fail_at(field.key_place, "unknown key 'if'; did you mean 'when'?");
  if (field.key == "else") {
    fail_at(field.key_place, "unknown key 'else'; write a second rule, or a value such as \"test ? a : b\"");
  }
  if (field.key == "velocity") {
    fail_at(field.key_place, "unknown key 'velocity'; did you mean 'velocity.y' or 'ground_velocity'?");
  }
  std::vector<std::string> known = names_of(program.character.controller.parameters);
  add_variable_names(program, known);
  for (const Command& command : commands()) {
    if (has_option(command, field.key)) {
      fail_at(field.key_place, fmt::format("'{}' needs '{}' in the same rule", field.key, command.key));
    }
    if (find_field(rule, command.key))
      known.insert(known.end(), command.options.begin(), command.options.end());
  }
  std::ranges::move(builtin_keys(), std::back_inserter(known));
  fail_at(field.key_place, unknown_name("key, parameter or variable", field.key, known));
}

Target target_of(const RuleField& field, const Fields& rule, const Compilation& program) {
  const Character& character = program.character;
  const Index parameter = index_by_name(character.controller.parameters, field.key);
  for (const auto& [key, target] : kSettings) {
    if (field.key != key && field.key != std::string(key) + "()") continue;
    if (parameter == kNone) return target;
    fail_at(field.key_place,
            fmt::format("'{0}' is both a parameter and a built-in key; write parameter({0}) or {0}()", key));
  }
  if (parameter != kNone) return parameter_target(parameter, field, character);
  const Index variable = field.key.empty() ? kNone : index_by_name(program.controls.variables, field.key);
  if (variable != kNone) return {Op::kSetVariable, program.controls.variables[variable].type, variable};
  if (const std::optional<Target> target = bracketed_target(field, character)) return *target;
  fail_unknown_key(field, rule, program);
}

void compile_write(const Target& target, const RuleField& field, Compilation& program) {
  const Type type = compile_value(field, program);
  const bool is_switch = target.op == Op::kSetGravity && type == Type::kBool;
  if (type != target.type && !is_switch) fail_type(describe(target.type), type, field);
  if (target.op == Op::kSetGravity) refuse_negative("a multiple of the level's gravity", field, program);
  if (target.op == Op::kSetCapsuleHeight) refuse_negative("in metres", field, program);
  Scanner key(field.key, field.key_place);
  const Emitter out(program, key);
  if (type == Type::kPlace) out.emit(target.op, static_cast<Index>(target.operand + 1));
  out.emit(target.op, target.operand);
}

void compile_field(const RuleField& field, const Fields& rule, Compilation& program) {
  for (const Command& command : commands()) {
    if (field.key == command.key) return command.compile(field, rule, program);
    if (has_option(command, field.key) && find_field(rule, command.key)) return;
  }
  compile_write(target_of(field, rule, program), field, program);
}

}  // namespace

void compile_rule(const Fields& fields, Compilation& program) {
  if (fields.empty()) return;
  check_keys_differ(fields);
  program.controls.rules.emplace_back();
  if (const RuleField* match = find_field(fields, "match")) compile_match_condition(*match, fields, program);
  const RuleField* when = find_field(fields, "when");
  if (when) compile_condition(*when, program);
  if (when && fields.size() == 1) {
    fail_at(when->key_place,
            "this rule has a condition and does nothing; put its effects in the same list item");
  }
  for (const RuleField& field : fields) {
    if (&field != when) compile_field(field, fields, program);
  }
}

std::vector<std::string> builtin_keys() {
  std::vector<std::string> keys{"when"};
  for (const Command& command : commands()) keys.emplace_back(command.key);
  for (const auto& setting : kSettings) keys.emplace_back(setting.first);
  return keys;
}

}  // namespace footfall::rules
