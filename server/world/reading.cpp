#include "server/world/reading.h"

#include "shared/motion/rule_senses.h"

namespace footfall {
namespace {

void add_variables(const Controls& controls, std::span<const RuleValue> values, EntityReport& report) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Variable& variable = controls.variables[i];
    if (variable.name.empty()) continue;
    report.variables.push_back({variable.name, values[i].x});
    if (variable.type == RuleType::kVector) report.variables.back().value = values[i];
    if (variable.type == RuleType::kPlace && i + 1 < values.size()) {
      const rules::PlaceValue place{values[i], values[i + 1]};
      report.variables.back().value = Root{place.position(), place.yaw()};
    }
  }
}

void add_layers(const Archetype& archetype, ConstAnimatorState state, EntityReport& report) {
  const Controller& controller = archetype.character().controller;
  for (std::size_t i = 0; i < controller.layers.size(); ++i) {
    const auto index = static_cast<Index>(i);
    const LayerStatus status = archetype.animator().layer(state, index);
    const std::vector<State>& states = controller.graph_of(i).states;
    EntityReport::Layer layer{.name = controller.layers[i].name,
                              .weight = archetype.animator().layer_weight(state, index),
                              .time = status.time,
                              .next_time = status.next_time,
                              .progress = status.progress};
    if (status.state != kNone) {
      layer.state = states[status.state].name;
      layer.tag = states[status.state].tag;
    }
    if (status.next != kNone) layer.next = states[status.next].name;
    report.layers.push_back(layer);
  }
}

Posture posture_at(const Entity& entity, double tick) {
  Posture posture;
  if (entity.has_ticked()) {
    entity.rewind(tick, posture);
    return posture;
  }
  const Animator& animator = entity.character().archetype.animator();
  const EntityState& state = entity.state();
  AnimatorOutput output;
  animator.current_recipe(state.animator(), state.root(), output);
  return {.root = state.root(),
          .scale = static_cast<float>(animator.scale(state.animator())),
          .recipe = output.recipe};
}

}  // namespace

EntityReport report_on(const Entity& entity) {
  const Archetype& archetype = entity.character().archetype;
  const Character& character = archetype.character();
  const Animator& animator = archetype.animator();
  const ConstAnimatorState state = entity.state().animator();
  const Body& body = entity.state().body();

  EntityReport report{.id = entity.id(),
                      .character = character.name,
                      .player = entity.player(),
                      .connected = entity.driver() == Driver::kStream,
                      .root = body.root,
                      .velocity = body.velocity,
                      .grounded = body.is_grounded(),
                      .target = entity.step_input().target ? entity.step_input().input.target : 0,
                      .speed = animator.speed(state),
                      .scale = animator.scale(state)};
  if (const Index index = animator.clip_override(state); index != kNone) {
    report.clip_override = character.controller.overrides[index].name;
  }
  for (std::size_t i = 0; i < character.controller.parameters.size(); ++i) {
    const Parameter& parameter = character.controller.parameters[i];
    report.parameters.push_back({parameter.name, parameter.type, animator.parameters(state)[i]});
  }
  for (std::size_t i = 0; i < character.curves.size(); ++i) {
    report.curves.push_back({character.curves[i].name, animator.curves(state)[i]});
  }
  add_variables(character.controls, entity.state().variables(), report);
  add_layers(archetype, state, report);
  return report;
}

std::vector<WorldJoint> world_joints(const Entity& entity, double tick, const Level& level) {
  const ServedCharacter& character = entity.character();
  const Posture posture = posture_at(entity, tick);
  std::vector<JointPose> pose(character.poser.joint_count());
  PoseScratch scratch;
  character.poser.pose(posture.recipe, scratch, pose);
  character.planter.plant(level, posture.root, posture.scale, pose);

  const glm::quat facing = yaw_rotation(posture.root.yaw);
  std::vector<WorldJoint> joints;
  joints.reserve(pose.size());
  for (std::size_t i = 0; i < pose.size(); ++i) {
    joints.push_back({character.archetype.character().skeleton[i].name, posture.to_world(pose[i].position),
                      facing * pose[i].rotation});
  }
  return joints;
}

}  // namespace footfall
