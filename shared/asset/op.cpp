#include "shared/asset/op.h"

namespace footfall {

OpShape shape_of(Op op) {
  switch (op) {
    case Op::kConstant:
    case Op::kMove:
    case Op::kLocalMove:
    case Op::kLook:
    case Op::kYaw:
    case Op::kGrounded:
    case Op::kVerticalVelocity:
    case Op::kTickSeconds: return {0, 1};
    case Op::kParameter: return {0, 1, OperandKind::kParameter};
    case Op::kVariable: return {0, 1, OperandKind::kVariable};
    case Op::kCurve: return {0, 1, OperandKind::kCurve};
    case Op::kLayerWeight:
    case Op::kInTransition: return {0, 1, OperandKind::kLayer};
    case Op::kHeld:
    case Op::kPressed:
    case Op::kReleased: return {0, 1, OperandKind::kButton};
    case Op::kPlaying:
    case Op::kEntering:
    case Op::kStateTime: return {0, 1, OperandKind::kStateSet};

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
    case Op::kWrapAngle:
    case Op::kLength:
    case Op::kNormalise:
    case Op::kAngle: return {1, 1};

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
    case Op::kDot: return {2, 1};

    case Op::kSelect:
    case Op::kClamp:
    case Op::kLerp:
    case Op::kDamp:
    case Op::kMoveTowards: return {3, 1};

    case Op::kRequire:
    case Op::kSetVerticalVelocity: return {1, 0};
    case Op::kSetParameter: return {1, 0, OperandKind::kParameter};
    case Op::kSetVariable: return {1, 0, OperandKind::kVariable};
    case Op::kSetLayerWeight: return {1, 0, OperandKind::kLayer};
    case Op::kFaceYaw:
    case Op::kFaceDirection: return {2, 0};
  }
  return {};
}

}  // namespace footfall
