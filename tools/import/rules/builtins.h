#pragma once

#include <algorithm>
#include <string_view>

#include "shared/asset/controls.h"
#include "shared/asset/op.h"

// The language's operators, values and functions, each of which is one instruction.

namespace footfall::rules {

/// A signature has a letter for each argument, a colon, and one for the result: n is a number, b a bool,
/// v a vector and p a place. Spaces part alternatives.
struct Builtin {
  std::string_view name;
  Op op;
  std::string_view signatures;
  int precedence = 0;  ///< Of a binary operator; higher binds tighter.

  /// It takes no arguments, so its brackets may be left out.
  [[nodiscard]] constexpr bool is_value() const { return signatures.starts_with(':'); }
};

/// Each comes before any that is a prefix of it.
inline constexpr Builtin kBinaryOperators[] = {
    {"||", Op::kMax, "bb:b", 1},
    {"&&", Op::kMin, "bb:b", 2},
    {"==", Op::kEqual, "nn:b bb:b vv:b", 3},
    {"!=", Op::kNotEqual, "nn:b bb:b vv:b", 3},
    {"<=", Op::kLessOrEqual, "nn:b", 4},
    {">=", Op::kGreaterOrEqual, "nn:b", 4},
    {"<", Op::kLess, "nn:b", 4},
    {">", Op::kGreater, "nn:b", 4},
    {"+", Op::kAdd, "nn:n vv:v", 5},
    {"-", Op::kSubtract, "nn:n vv:v", 5},
    {"*", Op::kMultiply, "nn:n vn:v nv:v", 6},
    {"/", Op::kDivide, "nn:n vn:v", 6},
    {"%", Op::kModulo, "nn:n", 6},
};

inline constexpr Builtin kNegate{"-", Op::kNegate, "n:n v:v"};
inline constexpr Builtin kNot{"!", Op::kNot, "b:b"};
inline constexpr Builtin kMemberX{".x", Op::kX, "v:n"};
inline constexpr Builtin kMemberY{".y", Op::kY, "v:n"};
inline constexpr Builtin kSelect{"? :", Op::kSelect, "bnn:n bbb:b bvv:v"};

inline constexpr Builtin kFunctions[] = {
    {"move", Op::kMove, ":v"},
    {"local_move", Op::kLocalMove, ":v"},
    {"look", Op::kLook, ":n"},
    {"pitch", Op::kPitch, ":n"},
    {"has_target", Op::kHasTarget, ":b"},
    {"target", Op::kTarget, ":v"},
    {"target_height", Op::kTargetHeight, ":n"},
    {"dt", Op::kTickSeconds, ":n"},

    {"yaw", Op::kYaw, ":n"},
    {"forward", Op::kForward, ":v"},
    {"grounded", Op::kGrounded, ":b"},
    {"air_time", Op::kAirTime, ":n"},
    {"ground_velocity", Op::kGroundVelocity, ":v"},
    {"local_velocity", Op::kLocalVelocity, ":v"},
    {"capsule_height", Op::kCapsuleHeight, ":n"},
    {"headroom", Op::kHeadroom, ":n"},
    {"ground_distance", Op::kGroundDistance, ":n"},
    {"obstacle_distance", Op::kObstacleDistance, "n:n"},
    {"obstacle_height", Op::kObstacleHeight, "n:n"},
    {"obstacle_depth", Op::kObstacleDepth, "n:n"},
    {"room_ahead", Op::kRoomAhead, "p:n"},

    {"scale", Op::kScale, ":n"},
    {"animator_speed", Op::kAnimatorSpeed, ":n"},
    {"blend_speed", Op::kBlendSpeed, ":n"},
    {"matching", Op::kMatching, ":b"},

    {"here", Op::kHere, ":p"},
    {"place", Op::kPlace, "vn:p"},
    {"obstacle", Op::kObstacle, "n:p"},
    {"offset", Op::kOffset, "pnnn:p"},

    {"smooth_damp", Op::kSmoothDamp, "nnn:n vvn:v"},
    {"smooth_damp_angle", Op::kSmoothDampAngle, "nnn:n"},
    {"accelerate", Op::kAccelerate, "nnnn:n vvnn:v"},
    {"decay", Op::kDecay, "nn:n vn:v"},
    {"dead_zone", Op::kDeadZone, "nn:n vn:v"},
    {"damp", Op::kDamp, "nnn:n vvn:v"},
    {"move_towards", Op::kMoveTowards, "nnn:n vvn:v"},
    {"lerp", Op::kLerp, "nnn:n vvn:v"},
    {"abs", Op::kAbs, "n:n"},
    {"sign", Op::kSign, "n:n"},
    {"floor", Op::kFloor, "n:n"},
    {"sqrt", Op::kSqrt, "n:n"},
    {"min", Op::kMin, "nn:n"},
    {"max", Op::kMax, "nn:n"},
    {"clamp", Op::kClamp, "nnn:n"},
    {"sin", Op::kSin, "n:n"},
    {"cos", Op::kCos, "n:n"},
    {"radians", Op::kRadians, "n:n"},
    {"wrap_angle", Op::kWrapAngle, "n:n"},
    {"vec", Op::kVector, "nn:v"},
    {"length", Op::kLength, "v:n"},
    {"normalise", Op::kNormalise, "v:v"},
    {"dot", Op::kDot, "vv:n"},
    {"angle", Op::kAngle, "v:n"},
    {"local", Op::kLocal, "v:v"},
    {"heading", Op::kHeading, "v:n"},
    {"direction", Op::kDirection, "n:v"},
};

/// Null if there is none.
[[nodiscard]] inline const Builtin* find_function(std::string_view name) {
  const Builtin* found = std::ranges::find(kFunctions, name, &Builtin::name);
  return found == std::end(kFunctions) ? nullptr : found;
}

}  // namespace footfall::rules
