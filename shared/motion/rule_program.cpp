#include "shared/motion/rule_program.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "shared/asset/op.h"

namespace footfall::rules {
namespace {

constexpr Op kCopy = Op::kVariable;
constexpr Op kBranch = Op::kRequire;

static_assert(kFirstVariable + kMaxVariables + kMaxRuleCode + 2 <= UINT16_MAX, "A Cell reaches them all.");
static_assert(2 * kMaxRuleCode <= UINT16_MAX + 1,
              "An instruction makes two steps at most, so a branch fits.");

/// A bool variable is taken at its word. Code that puts another number in one is still safe and
/// deterministic.
bool gives_truth(const Character& character, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kVariable: return character.controls.variables[instruction.operand].type == RuleType::kBool;
    case Op::kParameter: {
      const ParameterType type = character.controller.parameters[instruction.operand].type;
      return type == ParameterType::kBool || type == ParameterType::kTrigger;
    }
    case Op::kHeld:
    case Op::kPressed:
    case Op::kReleased:
    case Op::kHasTarget:
    case Op::kGrounded:
    case Op::kInTransition:
    case Op::kPlaying:
    case Op::kEntering:
    case Op::kMatching:
    case Op::kNot:
    case Op::kLess:
    case Op::kLessOrEqual:
    case Op::kGreater:
    case Op::kGreaterOrEqual:
    case Op::kEqual:
    case Op::kNotEqual: return true;
    default: return false;
  }
}

/// Follows the stack through each rule, and notes where each value would be found.
class Lowering {
 public:
  explicit Lowering(const Character& character) : character_(character) {}

  [[nodiscard]] Program run() && {
    for (const Rule& rule : character_.controls.rules) {
      for (const Instruction& instruction : rule.code) add(instruction);
      for (const std::size_t exit : std::exchange(exits_, {})) steps_[exit].operand = steps_after(exit);
    }
    thread_branches();
    return {std::move(steps_), std::move(constants_)};
  }

 private:
  struct Value {
    Cell cell = 0;
    bool is_truth = false;
    bool is_negated = false;  ///< A `!` is pending, which a branch takes for nothing.
    std::size_t start = 0;    ///< The first of the steps that compute it.

    [[nodiscard]] bool needs_no_step() const { return cell >= kFirstVariable && !is_negated; }
  };

  void add(const Instruction& instruction) {
    const bool is_truth = gives_truth(character_, instruction);
    switch (instruction.op) {
      case Op::kConstant:
        stack_.push_back({constant(instruction.constant), false, false, steps_.size()});
        return;
      case Op::kVariable:
        stack_.push_back({variable(instruction.operand), is_truth, false, steps_.size()});
        return;
      case Op::kNot:
        negate_now(top());
        stack_.back().is_truth = stack_.back().is_negated = true;
        return;
      case Op::kRequire: return add_exit();
      case Op::kMin:
      case Op::kMax:
        if (short_circuit(instruction.op == Op::kMax)) return;
        break;
      case Op::kSelect:
        if (skip_an_arm()) return;
        break;
      default: break;
    }
    add_step(instruction, is_truth);
  }

  void add_step(const Instruction& instruction, bool is_truth) {
    const auto& [op, operand, limit] = instruction;
    const OpShape shape = shape_of(op);
    const std::size_t first = stack_.size() - static_cast<std::size_t>(shape.pops);
    const bool takes_a_row = shape.pops > (shape.pushes == 0 ? 1 : 3);
    const bool writes_variable = shape.operand == OperandKind::kVariable;
    for (std::size_t slot = writes_variable ? 0 : first; slot < stack_.size(); ++slot) {
      (slot < first || takes_a_row) ? put_in_slot(slot) : negate_now(slot);
    }

    std::array<Cell, 3> cells{};
    for (std::size_t i = 0; i < cells.size() && first + i < stack_.size(); ++i)
      cells[i] = stack_[first + i].cell;
    if (op == Op::kUsePress) cells[1] = constant(limit);
    const bool keeps_truths = op == Op::kMin || op == Op::kMax || op == Op::kUsePress;
    is_truth |= keeps_truths && std::ranges::all_of(std::span(stack_).subspan(first), &Value::is_truth);

    const std::size_t start = shape.pops > 0 ? stack_[first].start : steps_.size();
    steps_.push_back({op, false, operand, static_cast<Cell>(first), cells[0], cells[1], cells[2]});
    if (writes_variable || shape.pushes != 1) first_skippable_ = steps_.size();
    stack_.resize(first);
    for (int i = 0; i < shape.pushes; ++i)
      stack_.push_back({static_cast<Cell>(stack_.size()), is_truth, false, start});
  }

  void add_exit() {
    exits_.push_back(steps_.size());
    steps_.push_back(branch(top(), false, stack_.back().cell));
    first_skippable_ = steps_.size();
    stack_.pop_back();
  }

  /// `decisive` is the value of the left side that makes the right one idle.
  bool short_circuit(bool decisive) {
    const Value right = stack_.back();
    if (!right.is_truth || !stack_[top() - 1].is_truth || right.start < first_skippable_) return false;
    branch_over_top(top() - 1, decisive, constant(decisive ? 1.0 : 0.0));
    stack_.back().is_truth = true;
    return true;
  }

  /// Where one arm needs no step, the other can be skipped.
  bool skip_an_arm() {
    const std::size_t test = top() - 2;
    const Value yes = stack_[test + 1];
    const Value no = stack_[test + 2];
    if (yes.start < first_skippable_ || yes.needs_no_step() == no.needs_no_step()) return false;
    if (no.needs_no_step()) stack_.pop_back();
    branch_over_top(test, yes.needs_no_step(), yes.needs_no_step() ? yes.cell : no.cell);
    stack_.back().is_truth = false;
    return true;
  }

  /// Replaces the values from slot `test` up: with `other` if the test is `when`, and else with the top one.
  void branch_over_top(std::size_t test, bool when, Cell other) {
    put_in_slot(top());
    const std::size_t start = stack_.back().start;
    // The test is spent once the branch is passed, so the top value can be made in its slot.
    for (Step& step : std::span(steps_).subspan(start)) {
      for (Cell* cell : {&step.result, &step.a, &step.b, &step.c}) {
        if (*cell >= top() && *cell < kFirstVariable) *cell = static_cast<Cell>(*cell - (top() - test));
      }
    }
    steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(start), branch(test, when, other));
    steps_[start].operand = steps_after(start);
    stack_.resize(test + 1);
    stack_.back() = {.cell = static_cast<Cell>(test), .start = stack_.back().start};
  }

  [[nodiscard]] Step branch(std::size_t test, bool when, Cell other) const {
    return {kBranch, when != stack_[test].is_negated, 0, static_cast<Cell>(test), stack_[test].cell, other};
  }

  /// A branch that hands a constant to another goes straight to where that one would.
  void thread_branches() {
    const std::array truths{constant(0.0), constant(1.0)};
    for (std::size_t i = steps_.size(); i-- > 0;) {
      Step& step = steps_[i];
      const std::size_t landing = i + 1 + step.operand;
      if (step.op != kBranch || std::ranges::count(truths, step.b) == 0 || landing == steps_.size()) continue;
      const Step& next = steps_[landing];
      if (next.op != kBranch || next.a != step.result) continue;
      const bool is_taken = (step.b == truths[1]) == next.when;
      step.operand = static_cast<Index>(step.operand + 1 + (is_taken ? next.operand : 0));
      if (is_taken && next.b != next.a) std::tie(step.result, step.b) = std::pair(next.result, next.b);
    }
  }

  void negate_now(std::size_t slot) {
    if (stack_[slot].is_negated) put_in_slot(slot);
  }

  void put_in_slot(std::size_t slot) {
    Value& value = stack_[slot];
    const auto cell = static_cast<Cell>(slot);
    if (value.is_negated || value.cell != cell) {
      steps_.push_back({.op = value.is_negated ? Op::kNot : kCopy, .result = cell, .a = value.cell});
    }
    value.cell = cell;
    value.is_negated = false;
  }

  [[nodiscard]] std::size_t top() const { return stack_.size() - 1; }
  [[nodiscard]] Index steps_after(std::size_t step) const {
    return static_cast<Index>(steps_.size() - step - 1);
  }
  [[nodiscard]] static Cell variable(std::size_t index) { return static_cast<Cell>(kFirstVariable + index); }

  [[nodiscard]] Cell constant(double number) {
    const Cell unused = variable(character_.controls.variables.size() + constants_.size());
    const auto [found, is_new] = constant_cells_.try_emplace(std::bit_cast<std::uint64_t>(number), unused);
    if (is_new) constants_.emplace_back(number, 0.0);
    return found->second;
  }

  const Character& character_;
  std::vector<Step> steps_;
  std::vector<RuleValue> constants_;
  std::map<std::uint64_t, Cell> constant_cells_;  ///< By their bits.
  std::vector<Value> stack_;
  std::vector<std::size_t> exits_;   ///< The branches that end this rule.
  std::size_t first_skippable_ = 0;  ///< No step from here on does more than give one value.
};

}  // namespace

Program lower(const Character& character) {
  return Lowering(character).run();
}

}  // namespace footfall::rules
