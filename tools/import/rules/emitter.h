#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "shared/asset/character.h"
#include "shared/asset/op.h"
#include "tools/import/rules/scanner.h"

namespace footfall::rules {

using Type = RuleType;

/// "a number", "a bool" or "a vector".
[[nodiscard]] std::string_view describe(Type type);

[[nodiscard]] Type type_of(const Parameter& parameter);

/// The controls being built, and what their names refer to.
struct Program {
  const Character& character;
  Controls controls;
  std::size_t instructions = 0;  ///< In all rules.
  int depth = 0;                 ///< Of the stack, after the last instruction.
};

/// Appends the code for one key or value to the program's last rule, within the limits on code.
class Emitter {
 public:
  Emitter(Program& program, Scanner& scanner) : program_(program), scanner_(scanner) {}

  [[nodiscard]] Program& program() const { return program_; }
  [[nodiscard]] const Controller& controller() const { return program_.character.controller; }
  [[nodiscard]] Scanner& scanner() const { return scanner_; }
  [[nodiscard]] std::vector<Instruction>& code() const { return program_.controls.rules.back().code; }

  void emit(Op op, Index operand = 0) const { append({.op = op, .operand = operand}); }
  void emit_constant(double value) const { append({.op = Op::kConstant, .constant = value}); }

 private:
  void append(const Instruction& instruction) const;

  Program& program_;
  Scanner& scanner_;
};

}  // namespace footfall::rules
