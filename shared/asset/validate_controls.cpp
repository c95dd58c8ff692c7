#include "shared/asset/checker.h"
#include "shared/asset/limits.h"
#include "shared/asset/op.h"

namespace footfall::validation {
namespace {

void check_operand(const Character& character, OperandKind kind, Index operand, const Checker& check) {
  const Controller& controller = character.controller;
  const Controls& controls = character.controls;
  switch (kind) {
    case OperandKind::kUnused: return;
    case OperandKind::kParameter: return check.index(operand, controller.parameters.size(), "parameter");
    case OperandKind::kVariable: return check.index(operand, controls.variables.size(), "variable");
    case OperandKind::kCurve: return check.index(operand, character.curves.size(), "curve");
    case OperandKind::kLayer: return check.index(operand, controller.layers.size(), "layer");
    case OperandKind::kButton: return check.index(operand, controls.buttons.size(), "button");
    case OperandKind::kStateSet: return check.index(operand, controls.state_sets.size(), "state set");
    case OperandKind::kAxis: return check.index(operand, controls.axes.size(), "axis");
    case OperandKind::kJoint: return check.index_or_none(operand, character.skeleton.size(), "joint");
  }
}

void check_rule(const Character& character, const Rule& rule, const Checker& check) {
  int depth = 0;
  for (const Instruction& instruction : rule.code) {
    check.enumerator(instruction.op, kLastOp, "instruction");
    check.between(instruction.constant, -kMaxRuleMagnitude, kMaxRuleMagnitude, "a constant");
    const OpShape shape = shape_of(instruction.op);
    check_operand(character, shape.operand, instruction.operand, check);
    check.require(depth >= shape.pops, "an instruction takes more values than there are");
    depth += shape.pushes - shape.pops;
    check.at_most(static_cast<std::size_t>(depth), kMaxRuleStack, "values held at once");
  }
  check.require(depth == 0, "it leaves a value unused");
}

}  // namespace

void check_controls(const Character& character) {
  const Controller& controller = character.controller;
  const Controls& controls = character.controls;
  const Checker check("controls");

  check.at_most(controls.buttons.size(), kMaxButtons, "buttons");
  for (const std::string& button : controls.buttons) check.text(button, "a button's name");
  check.unique(controls.buttons, "buttons");
  check.at_most(controls.axes.size(), kMaxAxes, "axes");
  for (const std::string& axis : controls.axes) check.text(axis, "an axis's name");
  check.unique(controls.axes, "axes");

  check.at_most(controls.variables.size(), kMaxVariables, "variables");
  for (const Variable& variable : controls.variables) {
    const Checker named = variable.name.empty() ? check : check.within("variable", variable.name);
    named.enumerator(variable.type, RuleType::kPlace, "type");
    named.require(variable.type != RuleType::kPlace || &variable != &controls.variables.back(),
                  "a place needs the variable after it");
    for (const double value : {variable.initial.x, variable.initial.y}) {
      named.between(value, -kMaxRuleMagnitude, kMaxRuleMagnitude, "the initial value");
    }
  }

  check.at_most(controls.event_flags.size(), kMaxVariables, "event flags");
  for (const EventFlag& flag : controls.event_flags) {
    check.index(flag.variable, controls.variables.size(), "variable");
    for (const ClipEventId& event : flag.events) check.event(character, event);
  }

  check.at_most(controls.state_sets.size(), kMaxListSize, "state sets");
  for (const StateSet& set : controls.state_sets) {
    check.index(set.layer, controller.layers.size(), "layer");
    check.require(!set.states.empty(), "a state set is empty");
    check.rising(set.states, controller.graph_of(set.layer).states.size(), "state");
  }

  check.at_most(controls.rules.size(), kMaxRuleCode, "rules");
  std::size_t instructions = 0;
  for (std::size_t i = 0; i < controls.rules.size(); ++i) {
    check_rule(character, controls.rules[i], check.within("rule", i));
    instructions += controls.rules[i].code.size();
  }
  check.at_most(instructions, kMaxRuleCode, "instructions");
}

}  // namespace footfall::validation
