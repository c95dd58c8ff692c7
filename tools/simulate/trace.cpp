#include "tools/simulate/trace.h"

#include <array>
#include <charconv>

#include <nlohmann/json.hpp>

#include "shared/math/elementary.h"
#include "shared/wire/quantise.h"

namespace footfall::simulation {
namespace {

using Json = nlohmann::ordered_json;

/// Never a negative zero.
Json number(double value) {
  return value + 0.0;
}

/// With the fewest digits that name this float: 4.2, and not 4.199999809265137.
Json number(float value) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  double shortest = 0.0;
  std::from_chars(digits.data(), end, shortest);
  return number(shortest);
}

template <typename Vector>
Json numbers(const Vector& vector) {
  Json list = Json::array();
  for (int i = 0; i < Vector::length(); ++i) list.push_back(number(vector[i]));
  return list;
}

/// In (-180, 180].
Json heading(double yaw) {
  const double degrees = to_degrees(yaw);
  return number(degrees <= -180.0 ? 180.0 : degrees);
}

Json parameter_value(ParameterType type, double value) {
  if (type == ParameterType::kFloat) return number(static_cast<float>(value));
  return type == ParameterType::kInt ? Json(static_cast<std::int32_t>(value)) : Json(value != 0.0);
}

Json variables_json(const std::vector<Variable>& variables, std::span<const RuleValue> values) {
  Json::object_t object;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].name.empty()) continue;
    const RuleValue& value = values[i];
    Json json;
    switch (variables[i].type) {
      case RuleType::kNumber: json = number(value.x); break;
      case RuleType::kBool: json = value.x != 0.0; break;
      case RuleType::kVector: json = numbers(value); break;
      case RuleType::kPlace:
        json = {{"position", numbers(glm::dvec3(value.x, values[i + 1].x, value.y))},
                {"yaw", number(values[i + 1].y)}};
    }
    object.emplace_back(variables[i].name, std::move(json));
  }
  return object;
}

/// An object with `describe(i)` under the name of each item. The names are unique.
template <typename List, typename Describe>
Json by_name(const List& items, Describe describe) {
  Json::object_t object;
  object.reserve(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) object.emplace_back(items[i].name, describe(i));
  return object;
}

/// The twin that import made for a mirrored state goes by the name of the clip that its author chose.
const std::string& authored_name(const Character& character, Index index) {
  const Clip& clip = character.clips[index];
  if (clip.mirrored == kNone) return clip.name;
  const std::string& original = character.clips[clip.mirrored].name;
  return clip.name == original + " (mirrored)" ? original : clip.name;
}

Json playing_clips(const Character& character, const Recipe& recipe, Index layer) {
  Json clips = Json::object();
  for (const RecipeEntry& entry : recipe.entries) {
    if (entry.layer != layer || entry.clip == kNone || entry.role == EntryRole::kHeld) continue;
    const std::string& name = authored_name(character, entry.clip);
    clips[name] = number(clips.value(name, 0.0f) + entry.weight);
  }
  return clips;
}

/// A layer with no weight plays on, but is left out of the recipe. This is the recipe if it showed.
Recipe recipe_showing(const Animator& animator, EntityState state, Index layer) {
  AnimatorOutput output;
  animator.set_layer_weight(state.animator(), layer, 1.0);
  animator.current_recipe(state.animator(), state.root(), output);
  return std::move(output.recipe);
}

Json layer_json(const Archetype& archetype, const EntityState& state, const Recipe& recipe, Index layer) {
  const Animator& animator = archetype.animator();
  const Controller& controller = archetype.character().controller;
  const std::vector<State>& states = controller.graph_of(layer).states;
  const LayerStatus status = animator.layer(state.animator(), layer);
  const float weight = recipe.layer_weights[layer];
  const auto name = [&](Index index) { return index == kNone ? Json() : Json(states[index].name); };
  const auto tag = [&](Index index) {
    return index == kNone || states[index].tag.empty() ? Json() : Json(states[index].tag);
  };
  return {{"state", name(status.state)},
          {"time", number(status.time)},
          {"next", name(status.next)},
          {"progress", number(status.progress)},
          {"clips", playing_clips(archetype.character(),
                                  weight > 0.0f ? recipe : recipe_showing(animator, state, layer), layer)},
          {"name", controller.layers[layer].name},
          {"weight", number(weight)},
          {"path", status.state == kNone ? Json() : Json(animator.full_path({layer, status.state}))},
          {"tag", tag(status.state)},
          {"next_time", number(status.next_time)},
          {"next_tag", tag(status.next)}};
}

Json clip_events(const Character& character, const std::vector<AnimatorEvent>& events) {
  Json list = Json::array();
  for (const AnimatorEvent& fired : events) {
    if (fired.kind != EventKind::kClip) continue;
    const Clip& clip = character.clips[fired.subject];
    const ClipEvent& event = clip.events[fired.event];
    list.push_back({{"name", event.name},
                    {"layer", fired.layer},
                    {"clip", clip.name},
                    {"weight", number(fired.weight)},
                    {"float", number(event.float_value)},
                    {"int", event.int_value},
                    {"string", event.string_value},
                    {"object", event.object_name}});
  }
  return list;
}

Json notifications(const Controller& controller, const std::vector<AnimatorEvent>& events) {
  Json list = Json::array();
  for (const AnimatorEvent& event : events) {
    if (event.kind == EventKind::kClip) continue;
    const std::span<const std::string> behaviours = controller.behaviours_of(event.layer, event.subject);
    list.push_back({{"kind", event.kind == EventKind::kStateEnter ? "enter" : "exit"},
                    {"layer", event.layer},
                    {"state", controller.graph_of(event.layer).states[event.subject].name},
                    {"behaviours", Json::array_t(behaviours.begin(), behaviours.end())}});
  }
  return list;
}

Json goals(const Character& character, const Recipe& recipe) {
  Json object = Json::object();
  for (const IkGoal& goal : recipe.goals) {
    const IkTarget& target = goal.target;
    const glm::quat& turn = target.rotation;
    object[character.ik_chains[goal.chain].name] = {
        {"joint", target.space == kNone ? Json() : Json(character.skeleton[target.space].name)},
        {"position", numbers(target.position)},
        {"rotation", numbers(glm::vec4(turn.x, turn.y, turn.z, turn.w))},
        {"hint", numbers(target.hint)},
        {"position_weight", number(goal.position_weight)},
        {"rotation_weight", number(goal.rotation_weight)},
        {"hint_weight", number(goal.hint_weight)}};
  }
  return object;
}

}  // namespace

Tracer::Tracer(const Archetype& archetype, const Level& level, bool with_joints)
    : archetype_(archetype), level_(level), planter_(archetype.character()) {
  if (with_joints) poser_.emplace(archetype.character());
}

std::string Tracer::line(std::int64_t tick, const EntityState& state, const StepOutput& output) {
  const Character& character = archetype_.character();
  const std::vector<Parameter>& parameters = character.controller.parameters;
  const Animator& animator = archetype_.animator();
  const ConstAnimatorState animated = state.animator();
  const AnimatorOutput& result = output.animator;

  Json line = {
      {"tick", tick}, {"position", numbers(state.root().position)}, {"yaw", heading(state.root().yaw)}};
  line["parameters"] = by_name(parameters, [&](std::size_t i) {
    return parameter_value(parameters[i].type, animator.parameters(animated)[i]);
  });
  for (std::size_t layer = 0; layer < character.controller.layers.size(); ++layer) {
    line["layers"].push_back(layer_json(archetype_, state, result.recipe, static_cast<Index>(layer)));
  }
  line["events"] = clip_events(character, result.events);
  line["notifications"] = notifications(character.controller, result.events);
  line["curves"] =
      by_name(character.curves, [&](std::size_t i) { return number(animator.curves(animated)[i]); });
  line["variables"] = variables_json(character.controls.variables, state.variables());
  line["attachments"] = by_name(character.attachments, [&](std::size_t i) {
    const Attachment& attachment = character.attachments[i];
    const Index socket = attachment.joint_at(animator.parameters(animated)[attachment.parameter]);
    return socket == kNone ? Json() : Json(character.skeleton[socket].name);
  });
  line["goals"] = goals(character, result.recipe);
  line["root_delta"] = {{"translation", numbers(result.root_delta.translation)},
                        {"yaw", number(to_degrees(result.root_delta.yaw))}};
  line["gravity_weight"] = number(result.gravity_weight);
  line["grounded"] = state.body().is_grounded();
  line["velocity"] = numbers(state.body().velocity);
  line["air_time"] = number(state.body().air_time);
  line["capsule_height"] = number(state.body().height);
  line["animator_speed"] = number(animator.speed(animated));
  line["matching"] = animator.is_matching(animated);

  if (poser_) {
    Recipe recipe = result.recipe;
    quantise(recipe, character.precision);
    std::vector<JointPose> joints(character.skeleton.size());
    poser_->pose(recipe, scratch_, joints);
    planter_.plant(level_, state.root(), animator.scale(animated), joints);
    line["joints"] = by_name(character.skeleton, [&](std::size_t i) {
      return numbers(to_world(state.root(), glm::dvec3(joints[i].position) * animator.scale(animated)));
    });
  }
  return line.dump();
}

}  // namespace footfall::simulation
