#include "shared/motion/rule_actions.h"

#include <algorithm>

#include "shared/motion/bounded.h"
#include "shared/motion/rule_math.h"
#include "shared/motion/rule_senses.h"

namespace footfall::rules {
namespace {

constexpr double kFastestTurn = 1e6;  // Degrees a second.

/// Normalised time. The animator may end a match this early, and it must not start again.
constexpr double kMatchTolerance = 2e-6;

bool is_true(const RuleValue& value) {
  return value.x != 0.0;
}

void face(double yaw, const RuleValue* arguments, Intent& intent) {
  intent.facing = Facing{.yaw = yaw, .rate = to_radians(std::max(0.0, arguments[1].x))};
  intent.ignores_root_rotation = !is_true(arguments[2]);
}

void set_root_motion(bool is_on, const Context& context) {
  const bool only_reports = context.character.root_motion == RootMotionMode::kReport;
  const RootMotionMode on = only_reports ? RootMotionMode::kReport : RootMotionMode::kApply;
  context.animator.set_root_motion(context.animator_state, is_on ? on : RootMotionMode::kOff);
}

void set_ground_velocity(const RuleValue& velocity, Context& context) {
  const glm::dvec3 world = in_world(velocity, context.look());
  context.intent.velocity = bounded(glm::dvec2(world.x, world.z), kMaxSpeed);
}

void cross_fade(const StateSet& set, const RuleValue* arguments, const Context& context) {
  const StateId id{set.layer, set.states.front()};
  const LayerStatus layer = context.animator.layer(context.animator_state, id.layer);
  const Index destination = layer.next == kNone ? layer.state : layer.next;
  if (destination == id.state && !is_true(arguments[3])) return;
  context.animator.cross_fade(context.animator_state, id,
                              {.duration = arguments[0].x,
                               .offset = arguments[1].x,
                               .unit = is_true(arguments[2]) ? TimeUnit::kNormalised : TimeUnit::kSeconds});
}

/// The animator refuses it during a transition or another match, so it is offered until its end has passed.
void match(Index joint, const RuleValue* arguments, const Context& context) {
  const PlaceValue place{arguments[0], arguments[1]};
  const double end = arguments[3].x;
  const double phase = arguments[8].x;
  if (phase >= end - kMatchTolerance) return;
  context.animator.match_target(
      context.animator_state, {.position = place.position(),
                               .rotation = yaw_rotation(place.yaw()),
                               .joint = joint,
                               .position_weight = glm::dvec3(arguments[4].x, arguments[5].x, arguments[6].x),
                               .rotation_weight = static_cast<float>(arguments[7].x),
                               .start = std::max(arguments[2].x, phase),
                               .end = end});
}

}  // namespace

void act(Op op, Index operand, const RuleValue* arguments, Context& context) {
  const RuleValue& value = arguments[0];
  Body& body = context.body;
  switch (op) {
    case Op::kSetLayerWeight:
      context.animator.set_layer_weight(context.animator_state, operand, value.x);
      break;
    case Op::kSetAnimatorSpeed: context.animator.set_speed(context.animator_state, value.x); break;
    case Op::kSetRootMotion: set_root_motion(is_true(value), context); break;
    case Op::kSetVerticalVelocity: body.vertical_velocity = bounded(value.x, kMaxSpeed); break;
    case Op::kSetGroundVelocity: set_ground_velocity(value, context); break;
    case Op::kSetGravity: body.gravity_scale = std::clamp(value.x, 0.0, kMaxGravityScale); break;
    case Op::kSetCollision: body.collides = is_true(value); break;
    case Op::kSetCapsuleHeight: body.wanted_height = std::clamp(value.x, 0.0, kWorldExtent); break;
    // Yaw grows to the left.
    case Op::kTurn:
      context.intent.turn = -to_radians(bounded(value.x, kFastestTurn)) * context.seconds;
      break;
    case Op::kFaceYaw: face(to_radians(wrap_degrees(value.x)), arguments, context.intent); break;
    case Op::kFaceDirection:
      if (value != RuleValue(0.0)) face(heading(value, context), arguments, context.intent);
      break;
    case Op::kCrossFade:
      cross_fade(context.character.controls.state_sets[operand], arguments, context);
      break;
    case Op::kMatch: match(operand, arguments, context); break;
    default: break;
  }
}

}  // namespace footfall::rules
