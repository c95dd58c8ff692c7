#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "shared/asset/index.h"

namespace footfall {

enum class RuleType : std::uint8_t { kNumber, kBool, kVector };

/// Every value in a rule is a pair. A number is (n, 0) and a bool is (0 or 1, 0), so one instruction serves
/// numbers and vectors alike, and no code, however made, can mistake a type.
using RuleValue = glm::dvec2;

/// Results saturate here: within a float's range, and far from overflowing a double when multiplied.
inline constexpr double kMaxRuleMagnitude = 1e30;

/// The instructions of a stack machine; docs/controls.md says what each means. Bundles store these numbers,
/// so a new one goes at the end.
enum class Op : std::uint8_t {
  // Push a value.
  kConstant,
  kParameter,
  kVariable,
  kCurve,
  kLayerWeight,
  kMove,
  kLocalMove,
  kLook,
  kHeld,
  kPressed,
  kReleased,
  kYaw,
  kGrounded,
  kVerticalVelocity,
  kTickSeconds,
  kPlaying,
  kEntering,
  kStateTime,
  kInTransition,

  // Replace one value.
  kX,
  kY,
  kNegate,
  kNot,
  kAbs,
  kSign,
  kFloor,
  kSqrt,
  kSin,
  kCos,
  kWrapAngle,
  kLength,
  kNormalise,
  kAngle,

  // Replace two.
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kEqual,
  kNotEqual,
  kMin,  ///< Also "and".
  kMax,  ///< Also "or".
  kVector,
  kDot,

  // Replace three.
  kSelect,
  kClamp,
  kLerp,
  kDamp,
  kMoveTowards,

  // Pop, and act.
  kRequire,  ///< Ends the rule if the value is false. There is no other branch.
  kSetParameter,
  kSetVariable,
  kSetLayerWeight,
  kSetVerticalVelocity,
  kFaceYaw,        ///< Takes a yaw and a rate.
  kFaceDirection,  ///< Takes a vector and a rate.
};

inline constexpr Op kLastOp = Op::kFaceDirection;

/// The list that an instruction's operand indexes.
enum class OperandKind : std::uint8_t { kUnused, kParameter, kVariable, kCurve, kLayer, kButton, kStateSet };

struct OpShape {
  int pops = 0;
  int pushes = 0;
  OperandKind operand = OperandKind::kUnused;
};

[[nodiscard]] OpShape shape_of(Op op);

struct Instruction {
  Op op = Op::kConstant;
  Index operand = 0;
  double constant = 0.0;  ///< For kConstant; within kMaxRuleMagnitude.

  bool operator==(const Instruction&) const = default;
};

struct Rule {
  std::vector<Instruction> code;  ///< Starts and ends with an empty stack, at most kMaxRuleStack deep.

  bool operator==(const Rule&) const = default;
};

struct Variable {
  std::string name;
  RuleType type = RuleType::kNumber;
  RuleValue initial{0.0};  ///< Within kMaxRuleMagnitude.

  bool operator==(const Variable&) const = default;
};

/// The states of one layer that have some name or tag.
struct StateSet {
  Index layer = 0;
  std::vector<Index> states;  ///< Rising.

  bool operator==(const StateSet&) const = default;
};

/// A character's rules, compiled.
struct Controls {
  std::vector<std::string> buttons;  ///< Button i is bit i of an input's `buttons`.
  std::vector<Variable> variables;
  std::vector<StateSet> state_sets;
  std::vector<Rule> rules;  ///< Run in order, once a tick.

  bool operator==(const Controls&) const = default;
};

}  // namespace footfall
