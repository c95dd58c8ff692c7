#pragma once

#include <string>
#include <vector>

#include "shared/asset/character.h"

namespace footfall {

/// Makes small characters in code. Each call returns the index of what it adds; whatever has no call of its
/// own is set through `character`. It starts with one joint, "Hips", and one layer, "Base Layer".
struct CharacterBuilder {
  CharacterBuilder();

  Index joint(std::string name, Index parent, glm::vec3 translation = {});
  Index parameter(std::string name, ParameterType type = ParameterType::kFloat, double initial = 0.0);
  Index trigger(std::string name) { return parameter(std::move(name), ParameterType::kTrigger); }

  /// It drives the parameter of the same name, if there is one already.
  Index curve(std::string name, float rest = 0.0f);

  /// A clip with two keys, which animates nothing yet.
  Index clip(std::string name, double seconds = 1.0, bool loop = true);

  /// Each of these moves at a steady rate from the clip's start to its end.
  void animate_root(Index clip, glm::dvec3 translation, double yaw = 0.0);
  void animate_joint(Index clip, Index joint, glm::vec3 from, glm::vec3 to);
  void animate_curve(Index clip, Index curve, float from, float to);

  /// Add them by rising phase.
  void event(Index clip, std::string name, double phase);

  /// The motion that plays a clip.
  Index motion(Index clip);
  Index tree(MotionKind kind, std::vector<BlendChild> children, Index x = kNone, Index y = kNone);

  Index layer(std::string name, float weight = 1.0f, LayerBlend blend = LayerBlend::kOverride);
  Index machine(std::string name, Index parent = 0, Index layer = 0);

  /// The first state in a machine, at any depth, is its default.
  Index state(std::string name, Index motion, Index layer = 0, Index machine = 0);

  /// A state that plays a new looping clip of the same name.
  Index clip_state(const std::string& name, double seconds = 1.0, Index layer = 0, Index machine = 0);

  /// From Any State if `from` is kNone. The reference lasts until the next transition is added.
  Transition& transition(Index from, Index to, std::vector<Condition> conditions = {}, double seconds = 0.0,
                         Index layer = 0);

  [[nodiscard]] State& state_at(Index state, Index layer = 0) { return layer_at(layer).states[state]; }
  [[nodiscard]] Layer& layer_at(Index layer) { return character.controller.layers[layer]; }

  Character character;
};

/// The condition that a bool or a trigger is set.
[[nodiscard]] inline std::vector<Condition> when(Index parameter) {
  return {{.parameter = parameter}};
}

}  // namespace footfall
