#include "shared/motion/rules.h"

#include <algorithm>
#include <array>
#include <numbers>

#include "shared/asset/limits.h"
#include "shared/motion/rule_actions.h"
#include "shared/motion/rule_math.h"
#include "shared/motion/rule_senses.h"

namespace footfall::rules {
namespace {

RuleValue button(std::uint32_t buttons, Index index) {
  return truth((buttons >> index & 1u) != 0);
}

/// So that six ticks at 30 Hz read as 0.2 seconds, however their sum rounds.
double to_nanosecond(double seconds) {
  return saturated(std::floor(seconds * 1e9 + 0.5) / 1e9);
}

/// `clock` is the seconds to show, and those that the next tick will find.
void run_timer(bool is_running, double seconds, RuleValue& clock) {
  clock = is_running ? RuleValue(to_nanosecond(clock.y), saturated(clock.y + seconds)) : RuleValue(0.0);
}

RuleValue smooth_damp_angle(double value, double target, double smooth_time, double seconds,
                            RuleValue& velocity) {
  const RuleValue gap = number(wrap_degrees(value - target));
  return number(wrap_degrees(target + smooth_damp(gap, RuleValue(0.0), smooth_time, seconds, velocity).x));
}

double blend_speed(const Context& context) {
  const Animator& animator = context.animator;
  return animator.ground_speed(context.animator_state, context.workspace) *
         animator.scale(context.animator_state);
}

/// Validation has bounded its depth from both sides.
class Stack {
 public:
  using Storage = std::array<RuleValue, kMaxRuleStack>;

  /// The values are kept apart, so that the one pointer here can live in a register.
  explicit Stack(Storage& storage) : end_(storage.data()) {}

  void push(const RuleValue& value) { *end_++ = value; }
  RuleValue pop() { return *--end_; }

  void push(const PlaceValue& place) {
    push(place.ground);
    push(place.rest);
  }

  /// Gives the deepest of them. They can be read until the next push.
  const RuleValue* pop(int count) { return end_ -= count; }

  /// The instruction's first argument, where its result goes, once the other `count - 1` have been dropped.
  /// They can still be read just above it.
  RuleValue* arguments(int count) {
    end_ -= count - 1;
    return end_ - 1;
  }

 private:
  RuleValue* end_;
};

void run_rule(const Rule& rule, Stack stack, ObstacleProbe& probe, Context& context) {
  const Character& character = context.character;
  const Animator& animator = context.animator;
  const AnimatorState state = context.animator_state;
  const Input& input = context.input;
  const Body& body = context.body;
  const Level& level = context.surroundings.level;
  const std::uint32_t changed_buttons = (input.buttons ^ context.previous_buttons) & ~input.silent;
  const double dt = context.seconds;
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
      case Op::kVariable: stack.push(context.variables[operand]); break;

      case Op::kMove: stack.push(RuleValue(input.move)); break;
      case Op::kLocalMove: stack.push(local(input.move, context)); break;
      case Op::kLook: stack.push(number(input.look)); break;
      case Op::kPitch: stack.push(number(input.pitch)); break;
      case Op::kAxis: stack.push(number(input.axes[operand])); break;
      case Op::kHeld: stack.push(button(input.buttons, operand)); break;
      case Op::kPressed: stack.push(button(changed_buttons & input.buttons, operand)); break;
      case Op::kReleased: stack.push(button(changed_buttons & ~input.buttons, operand)); break;
      case Op::kHasTarget: stack.push(truth(context.surroundings.target.has_value())); break;
      case Op::kTarget: stack.push(seen_from(to_target(context), context.look())); break;
      case Op::kTargetHeight: stack.push(number(saturated(to_target(context).y))); break;
      case Op::kTickSeconds: stack.push(number(dt)); break;

      case Op::kYaw: stack.push(number(to_degrees(body.root.yaw))); break;
      case Op::kForward: stack.push(direction(body.root.yaw, context)); break;
      case Op::kGrounded: stack.push(truth(body.is_grounded())); break;
      case Op::kAirTime: stack.push(number(to_nanosecond(body.air_time))); break;
      case Op::kVerticalVelocity: stack.push(number(body.vertical_velocity)); break;
      case Op::kGroundVelocity: stack.push(seen_from(body.velocity, context.look())); break;
      case Op::kLocalVelocity: stack.push(seen_from(body.velocity, body.root.yaw)); break;
      case Op::kCapsuleHeight: stack.push(number(body.height)); break;
      case Op::kHeadroom: stack.push(number(headroom(body, character.capsule, level))); break;
      case Op::kGroundDistance: stack.push(number(ground_distance(body, character.capsule, level))); break;
      case Op::kObstacleDistance:
        unary([&](V a) { return number(probe.within(a.x, context).distance); });
        break;
      case Op::kObstacleHeight: unary([&](V a) { return number(probe.within(a.x, context).height); }); break;
      case Op::kObstacleDepth: unary([&](V a) { return number(probe.within(a.x, context).depth); }); break;

      case Op::kParameter: stack.push(number(animator.parameters(state)[operand])); break;
      case Op::kCurve: stack.push(number(saturated(animator.curves(state)[operand]))); break;
      case Op::kLayerWeight: stack.push(number(animator.layer_weight(state, operand))); break;
      case Op::kLayerTime: stack.push(number(saturated(animator.layer(state, operand).time))); break;
      case Op::kInTransition: stack.push(truth(animator.layer(state, operand).next != kNone)); break;
      case Op::kPlaying:
      case Op::kEntering:
      case Op::kStateTime:
        stack.push(query_states(op, character.controls.state_sets[operand], context));
        break;
      case Op::kScale: stack.push(number(animator.scale(state))); break;
      case Op::kAnimatorSpeed: stack.push(number(animator.speed(state))); break;
      case Op::kBlendSpeed: stack.push(number(saturated(blend_speed(context)))); break;
      case Op::kMatching: stack.push(truth(animator.is_matching(state))); break;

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
      case Op::kRadians: unary([](V a) { return number(to_radians(a.x)); }); break;
      case Op::kWrapAngle: unary([](V a) { return number(wrap_degrees(a.x)); }); break;
      case Op::kLength: unary([](V a) { return number(saturated(magnitude(a))); }); break;
      case Op::kNormalise: unary([](V a) { return quotient(a, magnitude(a)); }); break;
      case Op::kAngle: unary([](V a) { return number(to_degrees(bearing(a))); }); break;
      case Op::kLocal: unary([&](V a) { return local(a, context); }); break;
      case Op::kHeading:
        unary([&](V a) { return number(wrap_degrees(to_degrees(heading(a, context)))); });
        break;
      case Op::kDirection:
        unary([&](V a) { return direction(to_radians(wrap_degrees(a.x)), context); });
        break;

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
      case Op::kDeadZone: binary([](V a, V radius) { return dead_zone(a, radius.x); }); break;
      case Op::kDecay:
        binary(
            [&](V a, V half_life) { return damp(a, RuleValue(0.0), half_life.x / std::numbers::ln2, dt); });
        break;

      case Op::kSelect: ternary([](V test, V a, V b) { return test.x != 0.0 ? a : b; }); break;
      case Op::kClamp:
        ternary([](V a, V low, V high) { return number(std::min(std::max(a.x, low.x), high.x)); });
        break;
      case Op::kLerp: ternary([](V a, V b, V t) { return saturated(a * (1.0 - t.x) + b * t.x); }); break;
      case Op::kDamp: ternary([&](V a, V b, V time) { return damp(a, b, time.x, dt); }); break;
      case Op::kMoveTowards:
        ternary([&](V a, V b, V speed) { return move_towards(a, b, speed.x * dt); });
        break;
      case Op::kSmoothDamp: {
        RuleValue* at = stack.arguments(3);
        *at = smooth_damp(at[0], at[1], at[2].x, dt, context.variables[operand]);
        break;
      }
      case Op::kSmoothDampAngle: {
        RuleValue* at = stack.arguments(3);
        *at = smooth_damp_angle(at[0].x, at[1].x, at[2].x, dt, context.variables[operand]);
        break;
      }
      case Op::kAccelerate: {
        RuleValue* at = stack.arguments(4);
        *at = accelerate(at[0], at[1], at[2].x, at[3].x, dt);
        break;
      }

      case Op::kHere: stack.push(place_of(body.root.position, body.root.yaw)); break;
      case Op::kPlace: {
        const RuleValue* at = stack.pop(2);
        stack.push(place_at(at[0], at[1].x, context));
        break;
      }
      case Op::kObstacle: {
        const Obstacle& obstacle = probe.within(stack.pop().x, context);
        stack.push(place_of(obstacle.edge, obstacle.yaw));
        break;
      }
      case Op::kOffset: {
        const RuleValue* at = stack.pop(5);
        stack.push(offset({at[0], at[1]}, at[2].x, at[3].x, at[4].x));
        break;
      }
      case Op::kRoomAhead:
        binary([&](V ground, V rest) {
          const PlaceValue place{ground, rest};
          return number(room_ahead({place.position(), place.yaw()}, level));
        });
        break;

      case Op::kUsePress: {
        RuleValue& age = context.variables[operand];
        if (stack.arguments(1)->x != 0.0 && age.x <= constant) age = number(kMaxRuleMagnitude);
        break;
      }
      case Op::kRequire:
        if (stack.pop().x == 0.0) return;
        break;
      case Op::kRunTimer: run_timer(stack.pop().x != 0.0, dt, context.variables[operand]); break;
      case Op::kSetVariable: context.variables[operand] = stack.pop(); break;
      // Adding 0 turns a negative zero into the one that the parameter rests at.
      case Op::kSetParameter: animator.set_parameter(state, operand, stack.pop().x + 0.0); break;
      case Op::kSetLayerWeight:
      case Op::kSetAnimatorSpeed:
      case Op::kSetRootMotion:
      case Op::kSetVerticalVelocity:
      case Op::kSetGroundVelocity:
      case Op::kSetGravity:
      case Op::kSetCollision:
      case Op::kSetCapsuleHeight:
      case Op::kTurn:
      case Op::kFaceYaw:
      case Op::kFaceDirection:
      case Op::kCrossFade:
      case Op::kMatch: act(op, operand, stack.pop(shape_of(op).pops), context); break;
    }
  }
}

}  // namespace

void run(Context& context) {
  ObstacleProbe probe;
  Stack::Storage storage;
  for (const Rule& rule : context.character.controls.rules) run_rule(rule, Stack(storage), probe, context);
}

void note_events(const Controls& controls, std::span<const AnimatorEvent> events,
                 std::span<RuleValue> variables) {
  for (const EventFlag& flag : controls.event_flags) {
    variables[flag.variable] = truth(std::ranges::any_of(events, [&](const AnimatorEvent& fired) {
      return fired.kind == EventKind::kClip &&
             std::ranges::count(flag.events, ClipEventId{fired.subject, fired.event}) > 0;
    }));
  }
}

}  // namespace footfall::rules
