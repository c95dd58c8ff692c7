#include "shared/motion/rules.h"

#include <algorithm>
#include <array>

#include "shared/asset/limits.h"
#include "shared/asset/op.h"
#include "shared/math/elementary.h"
#include "shared/motion/rule_math.h"

namespace footfall::rules {
namespace {

RuleValue number(double value) {
  return {value, 0.0};
}

RuleValue truth(bool value) {
  return {value ? 1.0 : 0.0, 0.0};
}

RuleValue button(std::uint32_t buttons, Index index) {
  return truth((buttons >> index & 1u) != 0);
}

/// Answers kPlaying, kEntering or kStateTime. Where a state fades into itself, the newer clock counts.
RuleValue query_states(Op op, const StateSet& set, const Context& context) {
  const LayerStatus layer = context.animator.layer(context.animator_state, set.layer);
  const bool is_next = std::ranges::binary_search(set.states, layer.next);
  if (op == Op::kEntering) return truth(is_next);
  if (!is_next && !std::ranges::binary_search(set.states, layer.state)) return number(0.0);
  return op == Op::kPlaying ? truth(true) : number(saturated(is_next ? layer.next_time : layer.time));
}

RuleValue local_move(const Context& context) {
  return seen_after_turning(context.input.move, context.body.root.yaw - to_radians(context.input.look));
}

void face(double yaw, double degrees_a_second, Context& context) {
  context.intent.facing = Facing{.yaw = yaw, .rate = to_radians(std::max(0.0, degrees_a_second))};
}

void face_direction(const RuleValue& direction, double degrees_a_second, Context& context) {
  if (direction == RuleValue(0.0)) return;
  face(to_radians(context.input.look) - bearing(direction), degrees_a_second, context);
}

/// Validation has bounded its depth from both sides.
class Stack {
 public:
  void push(const RuleValue& value) { *end_++ = value; }
  RuleValue pop() { return *--end_; }

  /// The instruction's first argument, where its result goes, once the other `count - 1` have been dropped.
  /// They can still be read just above it.
  RuleValue* arguments(int count) {
    end_ -= count - 1;
    return end_ - 1;
  }

 private:
  std::array<RuleValue, kMaxRuleStack> values_;
  RuleValue* end_ = values_.data();
};

void run_rule(const Rule& rule, const Controls& controls, Context& context) {
  const Animator& animator = context.animator;
  const AnimatorState state = context.animator_state;
  const Input& input = context.input;
  Body& body = context.body;
  Stack stack;
  using V = const RuleValue&;
  const auto unary = [&](auto function) {
    RuleValue* at = stack.arguments(1);
    *at = function(at[0]);
  };
  const auto binary = [&](auto function) {
    RuleValue* at = stack.arguments(2);
    *at = function(at[0], at[1]);
  };
  const auto ternary = [&](auto function) {
    RuleValue* at = stack.arguments(3);
    *at = function(at[0], at[1], at[2]);
  };

  for (const auto& [op, operand, constant] : rule.code) {
    switch (op) {
      case Op::kConstant: stack.push(number(constant)); break;
      case Op::kParameter: stack.push(number(animator.parameters(state)[operand])); break;
      case Op::kVariable: stack.push(context.variables[operand]); break;
      case Op::kCurve: stack.push(number(saturated(animator.curves(state)[operand]))); break;
      case Op::kLayerWeight: stack.push(number(animator.layer_weight(state, operand))); break;
      case Op::kMove: stack.push(input.move); break;
      case Op::kLocalMove: stack.push(local_move(context)); break;
      case Op::kLook: stack.push(number(input.look)); break;
      case Op::kHeld: stack.push(button(input.buttons, operand)); break;
      case Op::kPressed: stack.push(button(input.buttons & ~context.previous_buttons, operand)); break;
      case Op::kReleased: stack.push(button(~input.buttons & context.previous_buttons, operand)); break;
      case Op::kYaw: stack.push(number(to_degrees(body.root.yaw))); break;
      case Op::kGrounded: stack.push(truth(body.is_grounded())); break;
      case Op::kVerticalVelocity: stack.push(number(body.vertical_velocity)); break;
      case Op::kTickSeconds: stack.push(number(context.seconds)); break;
      case Op::kPlaying:
      case Op::kEntering:
      case Op::kStateTime: stack.push(query_states(op, controls.state_sets[operand], context)); break;
      case Op::kInTransition: stack.push(truth(animator.layer(state, operand).next != kNone)); break;

      case Op::kX: unary([](V a) { return number(a.x); }); break;
      case Op::kY: unary([](V a) { return number(a.y); }); break;
      case Op::kNegate: unary([](V a) { return 0.0 - a; }); break;  // Never a negative zero.
      case Op::kNot: unary([](V a) { return truth(a.x == 0.0); }); break;
      case Op::kAbs: unary([](V a) { return number(std::abs(a.x)); }); break;
      case Op::kSign: unary([](V a) { return truth(a.x > 0.0) - truth(a.x < 0.0); }); break;
      case Op::kFloor: unary([](V a) { return number(std::floor(a.x)); }); break;
      case Op::kSqrt: unary([](V a) { return number(std::sqrt(std::max(0.0, a.x))); }); break;
      case Op::kSin: unary([](V a) { return number(sin_cos(to_radians(wrap_degrees(a.x))).sin); }); break;
      case Op::kCos: unary([](V a) { return number(sin_cos(to_radians(wrap_degrees(a.x))).cos); }); break;
      case Op::kWrapAngle: unary([](V a) { return number(wrap_degrees(a.x)); }); break;
      case Op::kLength: unary([](V a) { return number(saturated(magnitude(a))); }); break;
      case Op::kNormalise: unary([](V a) { return quotient(a, magnitude(a)); }); break;
      case Op::kAngle: unary([](V a) { return number(to_degrees(bearing(a))); }); break;

      case Op::kAdd: binary([](V a, V b) { return saturated(a + b); }); break;
      case Op::kSubtract: binary([](V a, V b) { return saturated(a - b); }); break;
      case Op::kMultiply: binary([](V a, V b) { return product(a, b); }); break;
      case Op::kDivide: binary([](V a, V b) { return quotient(a, b.x); }); break;
      case Op::kModulo: binary([](V a, V b) { return number(modulo(a.x, b.x)); }); break;
      case Op::kLess: binary([](V a, V b) { return truth(a.x < b.x); }); break;
      case Op::kLessOrEqual: binary([](V a, V b) { return truth(a.x <= b.x); }); break;
      case Op::kGreater: binary([](V a, V b) { return truth(a.x > b.x); }); break;
      case Op::kGreaterOrEqual: binary([](V a, V b) { return truth(a.x >= b.x); }); break;
      case Op::kEqual: binary([](V a, V b) { return truth(a == b); }); break;
      case Op::kNotEqual: binary([](V a, V b) { return truth(a != b); }); break;
      case Op::kMin: binary([](V a, V b) { return number(std::min(a.x, b.x)); }); break;
      case Op::kMax: binary([](V a, V b) { return number(std::max(a.x, b.x)); }); break;
      case Op::kVector: binary([](V a, V b) { return RuleValue(a.x, b.x); }); break;
      case Op::kDot: binary([](V a, V b) { return number(saturated(a.x * b.x + a.y * b.y)); }); break;

      case Op::kSelect: ternary([](V test, V a, V b) { return test.x != 0.0 ? a : b; }); break;
      case Op::kClamp:
        ternary([](V a, V low, V high) { return number(std::min(std::max(a.x, low.x), high.x)); });
        break;
      case Op::kLerp: ternary([](V a, V b, V t) { return saturated(a * (1.0 - t.x) + b * t.x); }); break;
      case Op::kDamp: ternary([&](V a, V b, V time) { return damp(a, b, time.x, context.seconds); }); break;
      case Op::kMoveTowards:
        ternary([&](V a, V b, V speed) { return move_towards(a, b, speed.x * context.seconds); });
        break;

      case Op::kRequire:
        if (stack.pop().x == 0.0) return;
        break;
      // Adding 0 turns a negative zero into the one that the parameter rests at.
      case Op::kSetParameter: animator.set_parameter(state, operand, stack.pop().x + 0.0); break;
      case Op::kSetVariable: context.variables[operand] = stack.pop(); break;
      case Op::kSetLayerWeight: animator.set_layer_weight(state, operand, stack.pop().x); break;
      case Op::kSetVerticalVelocity:
        body.vertical_velocity = std::clamp(stack.pop().x, -kMaxSpeed, kMaxSpeed);
        break;
      case Op::kFaceYaw: {
        const double rate = stack.pop().x;
        face(to_radians(wrap_degrees(stack.pop().x)), rate, context);
        break;
      }
      case Op::kFaceDirection: {
        const double rate = stack.pop().x;
        face_direction(stack.pop(), rate, context);
        break;
      }
    }
  }
}

}  // namespace

void run(const Controls& controls, Context& context) {
  for (const Rule& rule : controls.rules) run_rule(rule, controls, context);
}

}  // namespace footfall::rules
