#pragma once

#include <cstdint>

namespace footfall {

/// The instructions of a stack machine; docs/controls.md says what each means. Bundles store these numbers,
/// so a new one goes at the end.
enum class Op : std::uint8_t {
  kConstant,
  kVariable,

  // Read the input.
  kMove,
  kLocalMove,
  kLook,
  kPitch,
  kAxis,
  kHeld,
  kPressed,
  kReleased,
  kHasTarget,
  kTarget,
  kTargetHeight,
  kTickSeconds,

  // Read the motor and the level. Those for an obstacle take a reach.
  kYaw,
  kForward,
  kGrounded,
  kAirTime,
  kVerticalVelocity,
  kGroundVelocity,
  kLocalVelocity,
  kCapsuleHeight,
  kHeadroom,
  kGroundDistance,
  kObstacleDistance,
  kObstacleHeight,
  kObstacleDepth,

  // Read the animator.
  kParameter,
  kCurve,
  kLayerWeight,
  kLayerTime,
  kInTransition,
  kPlaying,
  kEntering,
  kStateTime,
  kScale,
  kAnimatorSpeed,
  kBlendSpeed,
  kMatching,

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
  kRadians,
  kWrapAngle,
  kLength,
  kNormalise,
  kAngle,
  kLocal,
  kHeading,
  kDirection,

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
  kDeadZone,
  kDecay,

  // Replace three.
  kSelect,
  kClamp,
  kLerp,
  kDamp,
  kMoveTowards,
  kSmoothDamp,  ///< Its variable is its velocity.
  kSmoothDampAngle,

  kAccelerate,  ///< Replaces four.

  // Give a place, which is two values.
  kHere,
  kPlace,
  kObstacle,
  kOffset,

  kRoomAhead,  ///< Replaces a place with a number.

  /// Leaves its value. If that is true, forgets a press whose age, in its variable, is within its constant.
  kUsePress,

  // Pop, and act.
  kRequire,   ///< Ends the rule if the value is false. There is no other branch.
  kRunTimer,  ///< The x of its variable becomes the seconds for which the value has been true.
  kSetVariable,
  kSetParameter,
  kSetLayerWeight,
  kSetAnimatorSpeed,
  kSetRootMotion,
  kSetVerticalVelocity,
  kSetGroundVelocity,
  kSetGravity,
  kSetCollision,
  kSetCapsuleHeight,
  kTurn,
  kFaceYaw,        ///< Takes a yaw, a rate, and whether root rotation applies too.
  kFaceDirection,  ///< The same, with a vector for the yaw.
  kCrossFade,      ///< Takes a duration, an offset, whether they are normalised, and whether to restart.
  kMatch,          ///< Takes a place, a start, an end, weights for x, y, z and yaw, and the state's phase.
};

inline constexpr Op kLastOp = Op::kMatch;

/// The list that an instruction's operand indexes.
enum class OperandKind : std::uint8_t {
  kUnused,
  kParameter,
  kVariable,
  kCurve,
  kLayer,
  kButton,
  kAxis,
  kStateSet,
  kJoint,  ///< Or kNone.
};

struct OpShape {
  int pops = 0;
  int pushes = 0;
  OperandKind operand = OperandKind::kUnused;
};

[[nodiscard]] OpShape shape_of(Op op);

}  // namespace footfall
