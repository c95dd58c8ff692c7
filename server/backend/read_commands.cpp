#include "server/backend/read_commands.h"

#include "server/backend/fields.h"

namespace footfall {
namespace {

using CommandMessage = v1::Command;

template <typename Type>
std::optional<Type> if_given(bool given, Type value) {
  return given ? std::optional(value) : std::nullopt;
}

template <typename Action>
glm::quat rotation_of(const Action& action) {
  const v1::Quaternion& rotation = action.rotation();
  if (!action.has_rotation()) return {1.0f, 0.0f, 0.0f, 0.0f};
  return {rotation.w(), rotation.x(), rotation.y(), rotation.z()};
}

/// One that is left out counts what it weighs in full, if that is given.
float weight_of(bool has_weight, float weight, bool has_subject) {
  if (has_weight) return weight;
  return has_subject ? 1.0f : 0.0f;
}

TimeUnit unit_of(bool seconds) {
  return seconds ? TimeUnit::kSeconds : TimeUnit::kNormalised;
}

GoalSpace space_of(const CommandMessage::SetGoal& set) {
  switch (set.space()) {
    case CommandMessage::SetGoal::SPACE_WORLD: return GoalSpace::kWorld;
    case CommandMessage::SetGoal::SPACE_MODEL: return GoalSpace::kModel;
    case CommandMessage::SetGoal::SPACE_JOINT: return GoalSpace::kJoint;
    default: throw Error("space must be SPACE_WORLD, SPACE_MODEL or SPACE_JOINT");
  }
}

Command read(const CommandMessage::Spawn& spawn) {
  return command::Spawn{spawn.character(), if_given(spawn.has_place(), read_place(spawn.place())),
                        spawn.player()};
}

Command read(EntityId entity, const CommandMessage::Kick& kick) {
  check_size("reason", kick.reason().size(), kMaxReasonBytes, "bytes");
  if ((entity == 0) == kick.player().empty()) throw Error("a kick needs either an entity or a player");
  return command::Kick{kick.player(), entity, kick.reason()};
}

Command read(EntityId entity, const CommandMessage::Teleport& teleport) {
  if (!teleport.has_position()) throw Error("a teleport needs a position");
  return command::Teleport{entity, read_plain(teleport.position()),
                           if_given(teleport.has_yaw(), to_radians(teleport.yaw()))};
}

Command read(EntityId entity, const CommandMessage::SetInput& input) {
  command::SetInput set{.entity = entity,
                        .move = {input.move_x(), input.move_y()},
                        .look = input.look(),
                        .pitch = input.pitch(),
                        .held = {input.held().begin(), input.held().end()},
                        .pressed = {input.pressed().begin(), input.pressed().end()}};
  for (const auto& axis : input.axes()) set.axes.emplace_back(axis.first, axis.second);
  return set;
}

Command read(EntityId entity, const CommandMessage::SetVariable& set) {
  const v1::Value& value = set.value();
  if (value.has_number()) return command::SetVariable{entity, set.name(), value.number()};
  if (value.has_place()) return command::SetVariable{entity, set.name(), read_place(value.place())};
  if (!value.has_vector()) throw Error("value needs a number, a vector or a place");
  return command::SetVariable{entity, set.name(), glm::dvec2(value.vector().x(), value.vector().y())};
}

Command read(EntityId entity, const CommandMessage::SetGoal& set) {
  const Goal goal{
      .space = space_of(set),
      .position = read_plain(set.position()),
      .rotation = rotation_of(set),
      .hint = read_plain(set.hint()),
      .position_weight = weight_of(set.has_position_weight(), set.position_weight(), set.has_position()),
      .rotation_weight = weight_of(set.has_rotation_weight(), set.rotation_weight(), set.has_rotation()),
      .hint_weight = weight_of(set.has_hint_weight(), set.hint_weight(), set.has_hint())};
  if (!set.joint().empty() && goal.space != GoalSpace::kJoint)
    throw Error("a goal's joint needs SPACE_JOINT");
  return command::SetGoal{entity, set.chain(), goal, set.joint()};
}

Command read(EntityId entity, const CommandMessage::Play& play) {
  return command::Play{entity, play.state(), play.layer(), if_given(play.has_time(), play.time()),
                       unit_of(play.seconds())};
}

Command read(EntityId entity, const CommandMessage::CrossFade& fade) {
  return command::CrossFade{entity,
                            fade.state(),
                            fade.layer(),
                            {fade.duration(), fade.offset(), fade.progress(), unit_of(fade.seconds())}};
}

Command read(EntityId entity, const CommandMessage::MatchTarget& match) {
  const glm::vec3 whole(match.has_position() ? 1.0f : 0.0f);
  const MatchTarget target{
      .position = read_plain(match.position()),
      .rotation = rotation_of(match),
      .position_weight = match.has_position_weight() ? glm::vec3(read_plain(match.position_weight())) : whole,
      .rotation_weight =
          weight_of(match.has_rotation_weight(), match.rotation_weight(), match.has_rotation()),
      .start = match.start(),
      .end = match.has_end() ? match.end() : 1.0,
      .complete_if_interrupted = match.complete_if_interrupted()};
  return command::MatchTarget{entity, target, match.joint()};
}

Command read(EntityId entity, const CommandMessage::ReportHit& hit) {
  return command::ReportHit{entity,      hit.attacker(), hit.hitbox(), read_plain(hit.point()),
                            hit.cause(), hit.blocked()};
}

Command read(const CommandMessage& message) {
  const EntityId entity = message.entity();
  switch (message.action_case()) {
    case CommandMessage::kSpawn:
      if (entity != 0) throw Error("a spawn takes no entity: the room chooses its id");
      return read(message.spawn());
    case CommandMessage::kRemove: return command::Remove{entity};
    case CommandMessage::kKick: return read(entity, message.kick());
    case CommandMessage::kTeleport: return read(entity, message.teleport());
    case CommandMessage::kSetInput: return read(entity, message.set_input());
    case CommandMessage::kSetTarget: return command::SetTarget{entity, message.set_target().target()};
    case CommandMessage::kSetParameter:
      return command::SetParameter{entity, message.set_parameter().name(), message.set_parameter().value()};
    case CommandMessage::kSetTrigger: return command::SetParameter{entity, message.set_trigger().name(), 1.0};
    case CommandMessage::kSetVariable: return read(entity, message.set_variable());
    case CommandMessage::kSetLayerWeight:
      return command::SetLayerWeight{entity, message.set_layer_weight().layer(),
                                     message.set_layer_weight().weight()};
    case CommandMessage::kSetSpeed: return command::SetSpeed{entity, message.set_speed().speed()};
    case CommandMessage::kSetGoal: return read(entity, message.set_goal());
    case CommandMessage::kClearGoal: return command::ClearGoal{entity, message.clear_goal().chain()};
    case CommandMessage::kSetOverride: return command::SetOverride{entity, message.set_override().name()};
    case CommandMessage::kPlay: return read(entity, message.play());
    case CommandMessage::kCrossFade: return read(entity, message.cross_fade());
    case CommandMessage::kMatchTarget: return read(entity, message.match_target());
    case CommandMessage::kAddImpulse:
      return command::AddImpulse{entity, read_plain(message.add_impulse().velocity())};
    case CommandMessage::kReportHit: return read(entity, message.report_hit());
    case CommandMessage::ACTION_NOT_SET: break;
  }
  throw Error("it has no action, or one from a later release than the server's");
}

}  // namespace

CommandBatch read_commands(const v1::ApplyRequest& request) {
  check_size("the batch", static_cast<std::size_t>(request.commands_size()), kMaxBatchCommands, "commands");
  CommandBatch batch{.on_missing = request.skip_missing() ? OnMissing::kSkip : OnMissing::kRefuse};
  for (int i = 0; i < request.commands_size(); ++i) {
    if (request.commands(i).has_set_trigger()) batch.triggers.push_back(batch.commands.size());
    within("commands", i, [&] { batch.commands.push_back(read(request.commands(i))); });
  }
  return batch;
}

}  // namespace footfall
