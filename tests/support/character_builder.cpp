#include "tests/support/character_builder.h"

#include <algorithm>
#include <utility>

namespace footfall {
namespace {

template <typename Item>
Index append(std::vector<Item>& list, Item item) {
  list.push_back(std::move(item));
  return static_cast<Index>(list.size() - 1);
}

}  // namespace

CharacterBuilder::CharacterBuilder() {
  character.name = "test";
  joint("Hips", kNone);
  layer("Base Layer");
}

Index CharacterBuilder::joint(std::string name, Index parent, glm::vec3 translation) {
  return append(character.skeleton, {std::move(name), parent, {.translation = translation}});
}

Index CharacterBuilder::parameter(std::string name, ParameterType type, double initial) {
  return append(character.controller.parameters, {std::move(name), type, initial});
}

Index CharacterBuilder::curve(std::string name, float rest) {
  const Index driven = index_by_name(character.controller.parameters, name);
  return append(character.curves, {std::move(name), rest, driven});
}

Index CharacterBuilder::clip(std::string name, double seconds, bool loop) {
  return append(character.clips, {.name = std::move(name), .seconds = seconds, .loop = loop});
}

void CharacterBuilder::animate_root(Index clip, glm::dvec3 translation, double yaw) {
  character.clips[clip].root = {{}, {translation, yaw}};
}

void CharacterBuilder::animate_joint(Index clip, Index joint, glm::vec3 from, glm::vec3 to) {
  std::vector<JointTrack>& tracks = character.clips[clip].tracks;
  tracks.insert(std::ranges::upper_bound(tracks, joint, {}, &JointTrack::joint),
                {.joint = joint, .translations = {from, to}});
}

void CharacterBuilder::animate_curve(Index clip, Index curve, float from, float to) {
  std::vector<CurveTrack>& curves = character.clips[clip].curves;
  const float slope = to - from;
  curves.insert(std::ranges::upper_bound(curves, curve, {}, &CurveTrack::curve),
                {curve, {{0.0f, from, slope, slope}, {1.0f, to, slope, slope}}});
}

void CharacterBuilder::event(Index clip, std::string name, double phase) {
  character.clips[clip].events.push_back({.name = std::move(name), .phase = phase});
}

Index CharacterBuilder::motion(Index clip) {
  return append(character.controller.motions, {.clip = clip});
}

Index CharacterBuilder::tree(MotionKind kind, std::vector<BlendChild> children, Index x, Index y) {
  return append(character.controller.motions,
                {.kind = kind, .x_parameter = x, .y_parameter = y, .children = std::move(children)});
}

Index CharacterBuilder::layer(std::string name, float weight, LayerBlend blend) {
  return append(character.controller.layers,
                {.name = std::move(name), .blend = blend, .weight = weight, .machines = {Machine{}}});
}

Index CharacterBuilder::machine(std::string name, Index parent, Index layer) {
  return append(layer_at(layer).machines, {.name = std::move(name), .parent = parent});
}

Index CharacterBuilder::state(std::string name, Index motion, Index layer, Index machine) {
  Layer& graph = layer_at(layer);
  const Index added = append(graph.states, {.name = std::move(name), .machine = machine, .motion = motion});
  for (Index around = machine; around != kNone; around = graph.machines[around].parent) {
    if (graph.machines[around].default_state == kNone) graph.machines[around].default_state = added;
  }
  return added;
}

Index CharacterBuilder::clip_state(const std::string& name, double seconds, Index layer, Index machine) {
  return state(name, motion(clip(name, seconds)), layer, machine);
}

Transition& CharacterBuilder::transition(Index from, Index to, std::vector<Condition> conditions,
                                         double seconds, Index layer) {
  std::vector<Transition>& list =
      from == kNone ? layer_at(layer).any_state : state_at(from, layer).transitions;
  return list.emplace_back(
      Transition{.route = {.target = to, .conditions = std::move(conditions)}, .duration = seconds});
}

}  // namespace footfall
