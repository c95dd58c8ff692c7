#include "shared/motion/rules.h"

#include <algorithm>
#include <cstring>
#include <numbers>
#include <utility>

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

/// Rules ask about one layer again and again, so this keeps the last answer.
class LayerReader {
 public:
  [[nodiscard]] const LayerStatus& status(Index layer, const Context& context) {
    if (std::exchange(layer_, layer) != layer)
      status_ = context.animator.layer(context.animator_state, layer);
    return status_;
  }

  void forget() { layer_ = kNone; }

 private:
  Index layer_ = kNone;
  LayerStatus status_;
};

bool holds(const StateSet& set, Index state) {
  const std::vector<Index>& states = set.states;
  return state >= states.front() && state <= states.back() && std::ranges::binary_search(states, state);
}

/// Answers kPlaying, kEntering or kStateTime. Where a state fades into itself, the newer clock counts.
RuleValue query_states(Op op, const StateSet& set, const LayerStatus& layer) {
  const bool is_next = holds(set, layer.next);
  if (op == Op::kEntering) return truth(is_next);
  if (!is_next && !holds(set, layer.state)) return number(0.0);
  return op == Op::kPlaying ? truth(true) : number(saturated(is_next ? layer.next_time : layer.time));
}

/// As one write of both halves. A later copy of the whole would stall on two.
void store(RuleValue& cell, const RuleValue& value) {
  using Pair = double __attribute__((vector_size(sizeof(RuleValue))));
  const Pair pair{value.x, value.y};
  std::memcpy(static_cast<void*>(&cell), &pair, sizeof pair);
}

void run_steps(std::span<const Step> steps, RuleValue* cells, Context& context) {
  const Character& character = context.character;
  const Animator& animator = context.animator;
  const AnimatorState state = context.animator_state;
  const double* const parameters = animator.parameters(state).data();
  RuleValue* const variables = cells + kFirstVariable;
  const Input& input = context.input;
  const Body& body = context.body;
  const Level& level = context.surroundings.level;
  const std::uint32_t changed_buttons = (input.buttons ^ context.previous_buttons) & ~input.silent;
  const double dt = context.seconds;
  ObstacleProbe probe;
  LayerReader layers;

  for (auto step = steps.begin(); step != steps.end(); ++step) {
    const Index operand = step->operand;
    const RuleValue& a = cells[step->a];
    const auto b = [&]() -> const RuleValue& { return cells[step->b]; };
    const auto c = [&]() -> const RuleValue& { return cells[step->c]; };
    const auto row = [&](std::size_t i) -> const RuleValue& { return cells[step->a + i]; };
    const auto give = [&](const RuleValue& value) { store(cells[step->result], value); };
    const auto give_place = [&](const PlaceValue& place) {
      give(place.ground);
      store(cells[step->result + 1], place.rest);
    };

    switch (step->op) {
      case Op::kConstant:
      case Op::kVariable: give(a); break;
      case Op::kRequire:
        if ((a.x != 0.0) != step->when) break;
        give(b());
        step += operand;
        break;

      case Op::kMove: give(RuleValue(input.move)); break;
      case Op::kLocalMove: give(local(input.move, context)); break;
      case Op::kLook: give(number(input.look)); break;
      case Op::kPitch: give(number(input.pitch)); break;
      case Op::kAxis: give(number(input.axes[operand])); break;
      case Op::kHeld: give(button(input.buttons, operand)); break;
      case Op::kPressed: give(button(changed_buttons & input.buttons, operand)); break;
      case Op::kReleased: give(button(changed_buttons & ~input.buttons, operand)); break;
      case Op::kHasTarget: give(truth(context.surroundings.target.has_value())); break;
      case Op::kTarget: give(seen_from(to_target(context), context.look())); break;
      case Op::kTargetHeight: give(number(saturated(to_target(context).y))); break;
      case Op::kTickSeconds: give(number(dt)); break;

      case Op::kYaw: give(number(to_degrees(body.root.yaw))); break;
      case Op::kForward: give(direction(body.root.yaw, context)); break;
      case Op::kGrounded: give(truth(body.is_grounded())); break;
      case Op::kAirTime: give(number(to_nanosecond(body.air_time))); break;
      case Op::kVerticalVelocity: give(number(body.vertical_velocity)); break;
      case Op::kGroundVelocity: give(seen_from(body.velocity, context.look())); break;
      case Op::kLocalVelocity: give(seen_from(body.velocity, body.root.yaw)); break;
      case Op::kCapsuleHeight: give(number(body.height)); break;
      case Op::kHeadroom: give(number(headroom(body, character.capsule, level))); break;
      case Op::kGroundDistance: give(number(ground_distance(body, character.capsule, level))); break;
      case Op::kObstacleDistance: give(number(probe.within(a.x, context).distance)); break;
      case Op::kObstacleHeight: give(number(probe.within(a.x, context).height)); break;
      case Op::kObstacleDepth: give(number(probe.within(a.x, context).depth)); break;

      case Op::kParameter: give(number(parameters[operand])); break;
      case Op::kCurve: give(number(saturated(animator.curves(state)[operand]))); break;
      case Op::kLayerWeight: give(number(animator.layer_weight(state, operand))); break;
      case Op::kLayerTime: give(number(saturated(layers.status(operand, context).time))); break;
      case Op::kInTransition: give(truth(layers.status(operand, context).next != kNone)); break;
      case Op::kPlaying:
      case Op::kEntering:
      case Op::kStateTime: {
        const StateSet& set = character.controls.state_sets[operand];
        give(query_states(step->op, set, layers.status(set.layer, context)));
        break;
      }
      case Op::kScale: give(number(animator.scale(state))); break;
      case Op::kAnimatorSpeed: give(number(animator.speed(state))); break;
      case Op::kBlendSpeed: give(number(saturated(blend_speed(context)))); break;
      case Op::kMatching: give(truth(animator.is_matching(state))); break;

      case Op::kX: give(number(a.x)); break;
      case Op::kY: give(number(a.y)); break;
      case Op::kNegate: give(0.0 - a); break;  // Never a negative zero.
      case Op::kNot: give(truth(a.x == 0.0)); break;
      case Op::kAbs: give(number(std::abs(a.x))); break;
      case Op::kSign: give(truth(a.x > 0.0) - truth(a.x < 0.0)); break;
      case Op::kFloor: give(number(std::floor(a.x))); break;
      case Op::kSqrt: give(number(std::sqrt(std::max(0.0, a.x)))); break;
      case Op::kSin: give(number(sin_cos(to_radians(wrap_degrees(a.x))).sin)); break;
      case Op::kCos: give(number(sin_cos(to_radians(wrap_degrees(a.x))).cos)); break;
      case Op::kRadians: give(number(to_radians(a.x))); break;
      case Op::kWrapAngle: give(number(wrap_degrees(a.x))); break;
      case Op::kLength: give(number(saturated(magnitude(a)))); break;
      case Op::kNormalise: give(quotient(a, magnitude(a))); break;
      case Op::kAngle: give(number(to_degrees(bearing(a)))); break;
      case Op::kLocal: give(local(a, context)); break;
      case Op::kHeading: give(number(wrap_degrees(to_degrees(heading(a, context))))); break;
      case Op::kDirection: give(direction(to_radians(wrap_degrees(a.x)), context)); break;

      case Op::kAdd: give(saturated(a + b())); break;
      case Op::kSubtract: give(saturated(a - b())); break;
      case Op::kMultiply: give(product(a, b())); break;
      case Op::kDivide: give(quotient(a, b().x)); break;
      case Op::kModulo: give(number(modulo(a.x, b().x))); break;
      case Op::kLess: give(truth(a.x < b().x)); break;
      case Op::kLessOrEqual: give(truth(a.x <= b().x)); break;
      case Op::kGreater: give(truth(a.x > b().x)); break;
      case Op::kGreaterOrEqual: give(truth(a.x >= b().x)); break;
      case Op::kEqual: give(truth(a == b())); break;
      case Op::kNotEqual: give(truth(a != b())); break;
      case Op::kMin: give(number(std::min(a.x, b().x))); break;
      case Op::kMax: give(number(std::max(a.x, b().x))); break;
      case Op::kVector: give(RuleValue(a.x, b().x)); break;
      case Op::kDot: give(number(saturated(a.x * b().x + a.y * b().y))); break;
      case Op::kDeadZone: give(dead_zone(a, b().x)); break;
      case Op::kDecay: give(damp(a, RuleValue(0.0), b().x / std::numbers::ln2, dt)); break;

      case Op::kSelect: give(a.x != 0.0 ? b() : c()); break;
      case Op::kClamp: give(number(std::min(std::max(a.x, b().x), c().x))); break;
      case Op::kLerp: give(saturated(a * (1.0 - c().x) + b() * c().x)); break;
      case Op::kDamp: give(damp(a, b(), c().x, dt)); break;
      case Op::kMoveTowards: give(move_towards(a, b(), c().x * dt)); break;
      case Op::kSmoothDamp: {
        RuleValue velocity = variables[operand];
        give(smooth_damp(a, b(), c().x, dt, velocity));
        variables[operand] = velocity;
        break;
      }
      case Op::kSmoothDampAngle: give(smooth_damp_angle(a.x, b().x, c().x, dt, variables[operand])); break;
      case Op::kAccelerate: give(accelerate(a, row(1), row(2).x, row(3).x, dt)); break;

      case Op::kHere: give_place(place_of(body.root.position, body.root.yaw)); break;
      case Op::kPlace: give_place(place_at(a, b().x, context)); break;
      case Op::kObstacle: {
        const Obstacle& obstacle = probe.within(a.x, context);
        give_place(place_of(obstacle.edge, obstacle.yaw));
        break;
      }
      case Op::kOffset: give_place(offset({a, row(1)}, row(2).x, row(3).x, row(4).x)); break;
      case Op::kRoomAhead: {
        const PlaceValue place{a, b()};
        give(number(room_ahead({place.position(), place.yaw()}, level)));
        break;
      }

      case Op::kUsePress: {
        const bool is_used = a.x != 0.0 && variables[operand].x <= b().x;
        give(a);
        if (is_used) variables[operand] = number(kMaxRuleMagnitude);
        break;
      }
      case Op::kRunTimer: run_timer(a.x != 0.0, dt, variables[operand]); break;
      case Op::kSetVariable: variables[operand] = a; break;
      case Op::kSetParameter:
        // Adding 0 turns a negative zero into the one that the parameter rests at.
        if (a.x != parameters[operand]) animator.set_parameter(state, operand, a.x + 0.0);
        break;
      case Op::kCrossFade: layers.forget(); [[fallthrough]];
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
      case Op::kMatch: act(step->op, operand, &a, context); break;
      default: __builtin_unreachable();  // Validated. Saying so spares each step a range check.
    }
  }
}

}  // namespace

void run(const Program& program, std::vector<RuleValue>& cells, Context& context) {
  const std::size_t first_constant = kFirstVariable + context.variables.size();
  cells.resize(std::max(cells.size(), first_constant + program.constants.size()));
  std::ranges::copy(context.variables, cells.data() + kFirstVariable);
  std::ranges::copy(program.constants, cells.data() + first_constant);
  run_steps(program.steps, cells.data(), context);
  std::copy(cells.data() + kFirstVariable, cells.data() + first_constant, context.variables.begin());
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
