#include "tools/import/rules/commands.h"

#include "tools/import/rules/references.h"

namespace footfall::rules {
namespace {

constexpr double kDefaultFade = 0.1;

/// Leaves the option's value on the stack, or `fallback` if the rule does not give it.
void compile_option(std::string_view key, Type type, double fallback, const Fields& rule,
                    const Emitter& out) {
  const RuleField* field = find_field(rule, key);
  if (!field) return out.emit_constant(fallback);
  compile_value_of_type(type, *field, out.program());
}

void compile_amount(std::string_view key, std::string_view meaning, double fallback, const Fields& rule,
                    const Emitter& out) {
  compile_option(key, Type::kNumber, fallback, rule, out);
  if (const RuleField* field = find_field(rule, key)) refuse_negative(meaning, *field, out.program());
}

/// The whole value is a state's name.
StateRef state_in(const RuleField& field, Compilation& program) {
  Scanner scanner(field.value, field.value_place);
  return find_one_state({field.value}, Emitter(program, scanner));
}

void compile_face(const RuleField& field, const Fields& rule, Compilation& program) {
  const Type type = compile_value(field, program);
  if (type != Type::kVector && type != Type::kNumber) fail_type("a vector or a yaw in degrees", type, field);
  Scanner key(field.key, field.key_place);
  const Emitter out(program, key);
  compile_amount("rate", "the fastest turn either way", kMaxRuleMagnitude, rule, out);
  compile_option("root_rotation", Type::kBool, 1.0, rule, out);
  out.emit(type == Type::kVector ? Op::kFaceDirection : Op::kFaceYaw);
}

void compile_cross_fade(const RuleField& field, const Fields& rule, Compilation& program) {
  const StateRef state = state_in(field, program);
  Scanner key(field.key, field.key_place);
  const Emitter out(program, key);
  compile_amount("duration", "the length of the fade", kDefaultFade, rule, out);
  compile_option("offset", Type::kNumber, 0.0, rule, out);
  compile_option("normalised", Type::kBool, 0.0, rule, out);
  compile_option("restart", Type::kBool, 0.0, rule, out);
  emit_for_state(Op::kCrossFade, state, out);
}

StateRef matched_state(const RuleField& match, const Fields& rule, Compilation& program) {
  const RuleField* during = find_field(rule, "during");
  if (!during) fail_at(match.key_place, "'match' needs 'during', the state that it steers, in the same rule");
  const StateRef state = state_in(*during, program);
  if (state.layer != 0) fail_at(during->value_place, "only a state of the first layer can be matched");
  return state;
}

Index matched_joint(const Fields& rule, const Skeleton& skeleton) {
  const RuleField* field = find_field(rule, "joint");
  if (!field) return kNone;
  const Index joint = index_by_name(skeleton, field->value);
  if (joint == kNone) fail_at(field->value_place, unknown_name("joint", field->value, names_of(skeleton)));
  return joint;
}

void compile_match(const RuleField& field, const Fields& rule, Compilation& program) {
  compile_value_of_type(Type::kPlace, field, program);
  Scanner key(field.key, field.key_place);
  const Emitter out(program, key);
  compile_option("start", Type::kNumber, 0.0, rule, out);
  const std::optional<double> start = plain_number(program);
  compile_option("end", Type::kNumber, 1.0, rule, out);
  if (const std::optional<double> end = plain_number(program); start && end && *end < *start) {
    fail_at(field.key_place, "this match ends before it starts; 'start' and 'end' are phases, from 0 to 1");
  }
  for (const char* full : {"weight.x", "weight.y", "weight.z"}) {
    compile_option(full, Type::kNumber, 1.0, rule, out);
  }
  compile_option("weight.yaw", Type::kNumber, 0.0, rule, out);
  emit_phase(matched_state(field, rule, program), out);
  out.emit(Op::kMatch, matched_joint(rule, program.character.skeleton));
}

constexpr std::string_view kFaceOptions[] = {"rate", "root_rotation"};
constexpr std::string_view kFadeOptions[] = {"duration", "offset", "normalised", "restart"};
constexpr std::string_view kMatchOptions[] = {"during",   "joint",    "start",    "end",
                                              "weight.x", "weight.y", "weight.z", "weight.yaw"};

constexpr Command kCommands[] = {{"face", kFaceOptions, compile_face},
                                 {"cross_fade", kFadeOptions, compile_cross_fade},
                                 {"match", kMatchOptions, compile_match}};

}  // namespace

std::span<const Command> commands() {
  return kCommands;
}

void compile_match_condition(const RuleField& match, const Fields& rule, Compilation& program) {
  const StateRef state = matched_state(match, rule, program);
  Scanner key(match.key, match.key_place);
  const Emitter out(program, key);
  emit_for_state(Op::kPlaying, state, out);
  out.emit(Op::kRequire);
}

}  // namespace footfall::rules
