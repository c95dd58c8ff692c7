#include "shared/asset/op.h"

namespace footfall {

OpShape shape_of(Op op) {
  switch (op) {
    case Op::kConstant:
    case Op::kMove:
    case Op::kLocalMove:
    case Op::kLook:
    case Op::kPitch:
    case Op::kHasTarget:
    case Op::kTarget:
    case Op::kTargetHeight:
    case Op::kTickSeconds:
    case Op::kYaw:
    case Op::kForward:
    case Op::kGrounded:
    case Op::kAirTime:
    case Op::kVerticalVelocity:
    case Op::kGroundVelocity:
    case Op::kLocalVelocity:
    case Op::kCapsuleHeight:
    case Op::kHeadroom:
    case Op::kGroundDistance:
    case Op::kScale:
    case Op::kAnimatorSpeed:
    case Op::kBlendSpeed:
    case Op::kMatching: return {0, 1};
    case Op::kVariable: return {0, 1, OperandKind::kVariable};
    case Op::kAxis: return {0, 1, OperandKind::kAxis};
    case Op::kHeld:
    case Op::kPressed:
    case Op::kReleased: return {0, 1, OperandKind::kButton};
    case Op::kParameter: return {0, 1, OperandKind::kParameter};
    case Op::kCurve: return {0, 1, OperandKind::kCurve};
    case Op::kLayerWeight:
    case Op::kLayerTime:
    case Op::kInTransition: return {0, 1, OperandKind::kLayer};
    case Op::kPlaying:
    case Op::kEntering:
    case Op::kStateTime: return {0, 1, OperandKind::kStateSet};

    case Op::kObstacleDistance:
    case Op::kObstacleHeight:
    case Op::kObstacleDepth:
    case Op::kX:
    case Op::kY:
    case Op::kNegate:
    case Op::kNot:
    case Op::kAbs:
    case Op::kSign:
    case Op::kFloor:
    case Op::kSqrt:
    case Op::kSin:
    case Op::kCos:
    case Op::kRadians:
    case Op::kWrapAngle:
    case Op::kLength:
    case Op::kNormalise:
    case Op::kAngle:
    case Op::kLocal:
    case Op::kHeading:
    case Op::kDirection: return {1, 1};
    case Op::kUsePress: return {1, 1, OperandKind::kVariable};

    case Op::kRoomAhead:
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kModulo:
    case Op::kLess:
    case Op::kLessOrEqual:
    case Op::kGreater:
    case Op::kGreaterOrEqual:
    case Op::kEqual:
    case Op::kNotEqual:
    case Op::kMin:
    case Op::kMax:
    case Op::kVector:
    case Op::kDot:
    case Op::kDeadZone:
    case Op::kDecay: return {2, 1};

    case Op::kSelect:
    case Op::kClamp:
    case Op::kLerp:
    case Op::kDamp:
    case Op::kMoveTowards: return {3, 1};
    case Op::kSmoothDamp:
    case Op::kSmoothDampAngle: return {3, 1, OperandKind::kVariable};
    case Op::kAccelerate: return {4, 1};

    case Op::kHere: return {0, 2};
    case Op::kObstacle: return {1, 2};
    case Op::kPlace: return {2, 2};
    case Op::kOffset: return {5, 2};

    case Op::kRequire:
    case Op::kSetAnimatorSpeed:
    case Op::kSetRootMotion:
    case Op::kSetVerticalVelocity:
    case Op::kSetGroundVelocity:
    case Op::kSetGravity:
    case Op::kSetCollision:
    case Op::kSetCapsuleHeight:
    case Op::kTurn: return {1, 0};
    case Op::kRunTimer:
    case Op::kSetVariable: return {1, 0, OperandKind::kVariable};
    case Op::kSetParameter: return {1, 0, OperandKind::kParameter};
    case Op::kSetLayerWeight: return {1, 0, OperandKind::kLayer};
    case Op::kFaceYaw:
    case Op::kFaceDirection: return {3, 0};
    case Op::kCrossFade: return {4, 0, OperandKind::kStateSet};
    case Op::kMatch: return {9, 0, OperandKind::kJoint};
  }
  return {};
}

}  // namespace footfall
