#include "shared/wire/plain.h"

#include <algorithm>

#include "shared/asset/limits.h"
#include "shared/wire/field_check.h"
#include "shared/wire/track.h"

namespace footfall {
namespace {

void write_layer(const LayerStatus& layer, float weight, v1::LayerState& message) {
  if (layer.state != kNone) message.set_state(layer.state);
  if (layer.next != kNone) message.set_next(layer.next);
  message.set_time(layer.time);
  message.set_next_time(layer.next_time);
  message.set_progress(layer.progress);
  message.set_weight(weight);
}

void write_entry(const RecipeEntry& entry, v1::RecipeEntry& message) {
  if (entry.clip != kNone) message.set_clip(entry.clip);
  message.set_layer(entry.layer);
  message.set_role(static_cast<v1::RecipeEntry::Role>(entry.role));
  message.set_generation(entry.generation);
  message.set_keeps(entry.keeps);
  message.set_phase(entry.phase);
  message.set_weight(entry.weight);
}

void write_goal(const IkGoal& goal, v1::IkGoal& message) {
  message.set_chain(goal.chain);
  if (goal.target.space != kNone) message.set_space(goal.target.space);
  write_plain(goal.target.position, *message.mutable_position());
  write_plain(goal.target.hint, *message.mutable_hint());
  write_plain(goal.target.rotation, *message.mutable_rotation());
  message.set_position_weight(goal.position_weight);
  message.set_rotation_weight(goal.rotation_weight);
  message.set_hint_weight(goal.hint_weight);
}

void write_joint(const JointPose& joint, v1::JointPose& message) {
  message.set_x(joint.position.x);
  message.set_y(joint.position.y);
  message.set_z(joint.position.z);
  write_plain(joint.rotation, *message.mutable_rotation());
  message.set_scale(joint.scale);
}

JointPose read_joint(const v1::JointPose& message, FieldCheck& check) {
  return {check.rotation(message.rotation()),
          {check.bounded(message.x()), check.bounded(message.y()), check.bounded(message.z())},
          check.bounded(message.scale())};
}

LayerStatus read_layer(const v1::LayerState& message, std::size_t state_count, FieldCheck& check) {
  return {.state = check.optional_index(message.has_state(), message.state(), state_count),
          .next = check.optional_index(message.has_next(), message.next(), state_count),
          .time = check.bounded(message.time()),
          .next_time = check.bounded(message.next_time()),
          .progress = check.bounded(message.progress())};
}

RecipeEntry read_entry(const v1::RecipeEntry& message, const Schema& schema, FieldCheck& check) {
  check.require(v1::RecipeEntry::Role_IsValid(message.role()) && message.weight() > 0.0f);
  return {.clip = check.optional_index(message.has_clip(), message.clip(), schema.clips.size()),
          .layer = check.index<std::uint8_t>(message.layer(), schema.layers.size()),
          .role = static_cast<EntryRole>(message.role()),
          .generation = check.index<std::uint8_t>(message.generation(), UINT8_MAX + 1),
          .keeps = message.keeps(),
          .phase = check.share(message.phase()),
          .weight = check.bounded(message.weight())};
}

IkGoal read_goal(const v1::IkGoal& message, const Schema& schema, FieldCheck& check) {
  return {.chain = check.index(message.chain(), schema.ik_chains.size()),
          .target = {.space = check.optional_index(message.has_space(), message.space(), schema.joint_count),
                     .position = check.bounded(message.position()),
                     .rotation = check.bounded(message.rotation()),
                     .hint = check.bounded(message.hint())},
          .position_weight = check.share(message.position_weight()),
          .rotation_weight = check.share(message.rotation_weight()),
          .hint_weight = check.share(message.hint_weight())};
}

void read_recipe(const v1::Entity& message, const Schema& schema, Recipe& recipe, FieldCheck& check) {
  recipe.layer_weights.clear();
  for (const v1::LayerState& layer : message.layers())
    recipe.layer_weights.push_back(check.share(layer.weight()));

  recipe.entries.clear();
  for (const v1::RecipeEntry& entry : message.entries())
    recipe.entries.push_back(read_entry(entry, schema, check));
  check.require(recipe.entries.size() <= kMaxRecipeEntries &&
                std::is_sorted(recipe.entries.begin(), recipe.entries.end(), comes_before<RecipeEntry>));

  recipe.goals.clear();
  for (const v1::IkGoal& goal : message.goals()) {
    check.require(recipe.goals.empty() || recipe.goals.back().chain < goal.chain());
    recipe.goals.push_back(read_goal(goal, schema, check));
  }
}

}  // namespace

void write_plain(const glm::dvec3& vector, v1::Vector3& message) {
  message.set_x(vector.x);
  message.set_y(vector.y);
  message.set_z(vector.z);
}

void write_plain(const glm::quat& rotation, v1::Quaternion& message) {
  message.set_x(rotation.x);
  message.set_y(rotation.y);
  message.set_z(rotation.z);
  message.set_w(rotation.w);
}

glm::dvec3 read_plain(const v1::Vector3& message) {
  return {message.x(), message.y(), message.z()};
}

void write_plain(EntityId id, const EntityView& view, PoseMode pose, v1::Entity& message) {
  const Posture& posture = view.posture;
  message.set_id(id);
  write_plain(posture.root.position, *message.mutable_position());
  message.set_yaw(to_degrees(posture.root.yaw));
  write_plain(view.displacement, *message.mutable_displacement());
  message.set_turn(to_degrees(view.turn));
  message.set_teleports(posture.teleports);
  message.set_scale(posture.scale);
  message.mutable_parameters()->Assign(view.parameters.begin(), view.parameters.end());
  message.mutable_curves()->Assign(view.curves.begin(), view.curves.end());
  for (std::size_t layer = 0; layer < view.layers.size(); ++layer) {
    write_layer(view.layers[layer], posture.recipe.layer_weights[layer], *message.add_layers());
  }
  for (const JointPose& joint : view.joints) write_joint(joint, *message.add_joints());
  if (pose != PoseMode::kRecipe) return;
  for (const RecipeEntry& entry : posture.recipe.entries) write_entry(entry, *message.add_entries());
  for (const IkGoal& goal : posture.recipe.goals) write_goal(goal, *message.add_goals());
}

bool read_plain(const v1::Entity& message, const Schema& schema, EntityView& view) {
  if (message.parameters_size() != std::ssize(schema.parameters) ||
      message.curves_size() != std::ssize(schema.curves) ||
      message.layers_size() != std::ssize(schema.layers)) {
    return false;
  }
  FieldCheck check;
  // Degrees do not convert exactly, but the nearest step is the one that was sent.
  const auto angle = [&](double degrees) {
    return kYawGrid.value(kYawGrid.steps(to_radians(check.bounded(degrees))));
  };
  view.posture.root = {check.bounded(message.position()), wrap_angle(angle(message.yaw()))};
  view.posture.teleports = message.teleports();
  view.posture.scale = check.bounded(message.scale());
  view.displacement = check.bounded(message.displacement());
  view.turn = angle(message.turn());

  view.parameters.clear();
  for (const double value : message.parameters()) view.parameters.push_back(check.bounded(value));
  view.curves.clear();
  for (const float value : message.curves()) view.curves.push_back(check.bounded(value));
  view.layers.clear();
  for (const v1::LayerState& layer : message.layers()) {
    view.layers.push_back(read_layer(layer, schema.layers[view.layers.size()].states.size(), check));
  }
  read_recipe(message, schema, view.posture.recipe, check);
  check.require(message.joints().empty() || message.joints_size() == std::ssize(schema.skeleton));
  view.joints.clear();
  for (const v1::JointPose& joint : message.joints()) view.joints.push_back(read_joint(joint, check));
  return check.ok();
}

void write_plain(const EntityEvent& event, const Schema& schema, v1::Event& message) {
  message.set_tick(event.tick);
  message.set_entity(event.entity);
  message.set_kind(static_cast<v1::Event::Kind>(event.event.kind));
  message.set_layer(event.event.layer);
  message.set_subject(event.event.subject);
  message.set_event(event.event.event);
  message.set_weight(kEventWeightGrid.snapped(event.event.weight));
  message.set_name(schema.name_of(event.event));
  for (const std::string& behaviour : schema.behaviours_of(event.event)) message.add_behaviours(behaviour);
}

bool read_plain(const v1::Event& message, EntityEvent& event) {
  FieldCheck check;
  check.require(v1::Event::Kind_IsValid(message.kind()));
  event = {message.tick(),
           message.entity(),
           {.kind = static_cast<EventKind>(message.kind()),
            .layer = check.index<std::uint8_t>(message.layer(), kMaxLayers),
            .subject = check.index(message.subject(), kNone),
            .event = check.index(message.event(), kNone),
            .weight = check.bounded(message.weight())}};
  return check.ok();
}

}  // namespace footfall
