#include "tools/import/rules/expression.h"

#include <fmt/core.h>

#include "tools/import/rules/builtins.h"
#include "tools/import/rules/references.h"
#include "tools/import/source/limits.h"

namespace footfall::rules {
namespace {

constexpr std::string_view kTypeLetters = "nbvp";  // In the order of Type.

char letter_of(Type type) {
  return kTypeLetters[static_cast<std::size_t>(type)];
}

Type type_of_letter(char letter) {
  return static_cast<Type>(kTypeLetters.find(letter));
}

/// "vnn" reads "a vector, a number and a number".
std::string describe_arguments(std::string_view letters) {
  std::string text = letters.empty() ? "nothing" : "";
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (i > 0) text += i + 1 == letters.size() ? " and " : ", ";
    text += describe(type_of_letter(letters[i]));
  }
  return text;
}

std::vector<std::string> function_names() {
  std::vector<std::string> names = reference_names();
  names.emplace_back("timer");
  for (const Builtin& function : kFunctions) names.emplace_back(function.name);
  return names;
}

/// A precedence-climbing parser that checks types and emits code as it goes.
class Parser {
 public:
  explicit Parser(const Emitter& out) : out_(out), in_(out.scanner()) {}

  Type conditional() {
    descend();
    Type type = binary(1);
    if (const std::size_t at = in_.offset(); in_.accept("?")) {
      const Type if_true = conditional();
      in_.expect(":");
      const Type if_false = conditional();
      type = apply(kSelect, {letter_of(type), letter_of(if_true), letter_of(if_false)}, at);
    }
    --nesting_;
    return type;
  }

 private:
  void descend() {
    if (++nesting_ <= kMaxRuleDepth) return;
    in_.fail(in_.offset(),
             fmt::format("this is nested more than {} deep; put part of it in a variable", kMaxRuleDepth));
  }

  /// Emits `builtin`, whose arguments have been compiled, and gives the type of its result.
  Type apply(const Builtin& builtin, const std::string& arguments, std::size_t at) {
    std::string wanted;
    for (std::string_view rest = builtin.signatures;; wanted += ", or ") {
      const std::size_t colon = rest.find(':');
      if (rest.substr(0, colon) == arguments) {
        const bool has_memory = shape_of(builtin.op).operand == OperandKind::kVariable;
        out_.emit(builtin.op, has_memory ? out_.add_hidden_variable() : Index{0});
        return type_of_letter(rest[colon + 1]);
      }
      wanted += describe_arguments(rest.substr(0, colon));
      if (rest.size() == colon + 2) break;
      rest.remove_prefix(colon + 3);
    }
    in_.fail(at, fmt::format("'{}' takes {}; it was given {}", builtin.name, wanted,
                             describe_arguments(arguments)));
  }

  Type binary(int lowest_precedence) {
    Type left = unary();
    for (;;) {
      const std::size_t at = in_.offset();
      const Builtin* op =
          std::ranges::find_if(kBinaryOperators, [&](const Builtin& b) { return in_.sees(b.name); });
      if (op == std::end(kBinaryOperators) || op->precedence < lowest_precedence) return left;
      in_.expect(op->name);
      const Type right = binary(op->precedence + 1);
      if (op->signatures.starts_with("nn:b")) round_compared_constant();
      left = apply(*op, {letter_of(left), letter_of(right)}, at);
    }
  }

  /// A float parameter that was set to 4.2 holds the nearest float, and `Speed >= 4.2` should still be true.
  void round_compared_constant() {
    const auto holds_float = [&](const Instruction& read) {
      return read.op == Op::kCurve ||
             (read.op == Op::kParameter &&
              out_.controller().parameters[read.operand].type == ParameterType::kFloat);
    };
    Instruction& left = out_.code().end()[-2];
    Instruction& right = out_.code().back();
    for (const auto& [constant, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
      if (constant->op != Op::kConstant || !holds_float(*other)) continue;
      const double rounded = static_cast<float>(constant->constant);
      constant->constant = std::clamp(rounded, -kMaxRuleMagnitude, kMaxRuleMagnitude);
    }
  }

  Type unary() {
    const std::size_t at = in_.offset();
    for (const Builtin* op : {&kNegate, &kNot}) {
      if (!in_.accept(op->name)) continue;
      descend();
      const Type type = unary();
      --nesting_;
      Instruction& last = out_.code().back();
      if (op != &kNegate || type != Type::kNumber || last.op != Op::kConstant)
        return apply(*op, {letter_of(type)}, at);
      last.constant = -last.constant;
      return type;
    }
    return member(primary());
  }

  Type member(Type type) {
    const std::size_t at = in_.offset();
    if (!in_.accept(".")) return type;
    const std::string name = in_.identifier().value_or(Name{}).text;
    if (name != "x" && name != "y") in_.fail(at, "expected '.x' or '.y'");
    return apply(name == "x" ? kMemberX : kMemberY, {letter_of(type)}, at);
  }

  Type primary() {
    if (const std::optional<double> number = in_.number()) {
      out_.emit_constant(*number);
      return Type::kNumber;
    }
    if (const std::optional<Name> name = in_.identifier())
      return in_.accept("(") ? call(*name) : value(*name);
    if (!in_.accept("(")) in_.fail_expecting("a value");
    const Type type = conditional();
    in_.expect(")");
    return type;
  }

  Type call(const Name& name) {
    if (const std::optional<Type> type = compile_reference(name.text, out_)) {
      in_.expect(")");
      return *type;
    }
    if (name.text == "timer") return timer();
    const Builtin* function = find_function(name.text);
    if (!function) in_.fail(name.offset, unknown_name("function", name.text, function_names()));
    std::string arguments;
    if (!in_.sees(")")) {
      do {
        arguments += letter_of(conditional());
      } while (in_.accept(","));
    }
    in_.expect(")");
    return apply(*function, arguments, name.offset);
  }

  Type timer() {
    const std::size_t start = out_.code().size();
    const std::size_t at = in_.offset();
    if (const Type type = conditional(); type != Type::kBool) {
      in_.fail(at, fmt::format("'timer' takes a bool; it was given {}", describe(type)));
    }
    in_.expect(")");
    const Index clock = out_.add_hidden_variable();
    out_.emit(Op::kRunTimer, clock);
    out_.hoist(start);
    out_.emit(Op::kVariable, clock);
    out_.emit(Op::kX);
    return Type::kNumber;
  }

  Type value(const Name& name) {
    if (name.text == "velocity" && in_.accept(".y")) {
      out_.emit(Op::kVerticalVelocity);
      return Type::kNumber;
    }
    const Compilation& program = out_.program();
    if (const Index variable = index_by_name(program.controls.variables, name.text); variable != kNone) {
      const Type type = program.controls.variables[variable].type;
      out_.emit(Op::kVariable, variable);
      if (type == Type::kPlace) out_.emit(Op::kVariable, static_cast<Index>(variable + 1));
      return type;
    }
    const Builtin* builtin = find_function(name.text);
    const bool is_builtin = builtin && builtin->is_value();
    const Index parameter = index_by_name(out_.controller().parameters, name.text);
    if (parameter == kNone && is_builtin) return apply(*builtin, "", name.offset);
    if (parameter == kNone) return literal(name);
    if (is_builtin) {
      in_.fail(name.offset,
               fmt::format("'{0}' is both a parameter and a built-in value; write parameter({0}) or {0}()",
                           name.text));
    }
    out_.emit(Op::kParameter, parameter);
    return type_of(out_.controller().parameters[parameter]);
  }

  /// Comes last, so that a parameter can be called On.
  Type literal(const Name& name) {
    const std::optional<bool> truth = spelled_bool(name.text);
    if (!truth) fail_unknown_value(name);
    out_.emit_constant(*truth ? 1.0 : 0.0);
    return Type::kBool;
  }

  [[noreturn]] void fail_unknown_value(const Name& name) const {
    if (name.text == "not") in_.fail(name.offset, "unknown name 'not'; did you mean '!'?");
    if (name.text == "velocity") {
      in_.fail(name.offset, "unknown name 'velocity'; did you mean 'velocity.y' or 'ground_velocity'?");
    }
    std::vector<std::string> known = names_of(out_.controller().parameters);
    for (const std::string& parameter : known) {
      if (is_identifier(parameter) || !in_.text_from(name.offset).starts_with(parameter)) continue;
      in_.fail(name.offset,
               fmt::format("unknown name '{}'; did you mean parameter({})?", name.text, parameter));
    }
    if (std::ranges::count(function_names(), name.text) > 0) {
      in_.fail(name.offset, fmt::format("'{0}' is a function; write {0}(...)", name.text));
    }
    add_variable_names(out_.program(), known);
    for (const Builtin& function : kFunctions) {
      if (function.is_value()) known.emplace_back(function.name);
    }
    known.insert(known.end(), {"true", "false"});
    in_.fail(name.offset, unknown_name("name", name.text, known));
  }

  const Emitter& out_;
  Scanner& in_;
  int nesting_ = 0;
};

}  // namespace

Type compile_expression(const Emitter& out) {
  const Type type = Parser(out).conditional();
  out.scanner().expect_end();
  return type;
}

}  // namespace footfall::rules
