#pragma once

#include <cstdint>

namespace footfall {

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

}  // namespace footfall
