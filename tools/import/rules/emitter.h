#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/asset/character.h"
#include "shared/asset/limits.h"
#include "shared/asset/op.h"
#include "tools/import/rules/scanner.h"

namespace footfall::rules {

using Type = RuleType;

/// "a number", "a bool", "a vector" or "a place".
[[nodiscard]] std::string_view describe(Type type);

[[nodiscard]] Type type_of(const Parameter& parameter);

/// The controls being built, and what their names refer to.
struct Compilation {
  const Character& character;
  Controls controls;
  std::size_t instructions = 0;       ///< In all rules.
  int depth = 0;                      ///< Of the stack, after the last instruction.
  bool are_buttons_declared = false;  ///< So that using one does not add it.
  bool are_axes_declared = false;
  std::array<std::optional<Index>, kMaxButtons> press_ages{};  ///< The variable of each buffered button.
  std::vector<Instruction> press_uses;  ///< A kUsePress for each buffered press in the value being compiled.
};

/// Those that the file declares.
void add_variable_names(const Compilation& program, std::vector<std::string>& names);

/// Appends the code for one key or value to the program's last rule, within the limits on code.
class Emitter {
 public:
  Emitter(Compilation& program, Scanner& scanner) : program_(program), scanner_(scanner) {}

  [[nodiscard]] Compilation& program() const { return program_; }
  [[nodiscard]] const Controller& controller() const { return program_.character.controller; }
  [[nodiscard]] Scanner& scanner() const { return scanner_; }
  [[nodiscard]] std::vector<Instruction>& code() const { return program_.controls.rules.back().code; }

  void emit(Op op, Index operand = 0) const { append({.op = op, .operand = operand}); }
  void emit_constant(double value) const { append({.op = Op::kConstant, .constant = value}); }
  void append(const Instruction& instruction) const;

  /// Moves the code from `start` on into a rule of its own, just before this one, so that it runs on every
  /// tick. That code leaves the stack as it found it.
  void hoist(std::size_t start) const;

  [[nodiscard]] Index add_hidden_variable(double initial = 0.0) const;

 private:
  Compilation& program_;
  Scanner& scanner_;
};

}  // namespace footfall::rules
