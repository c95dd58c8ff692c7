#include "shared/wire/describe.h"

namespace footfall {

void describe(const Archetype& archetype, const EntityState& entity, const StepOutput& step,
              EntityView& view) {
  const Animator& animator = archetype.animator();
  const ConstAnimatorState state = entity.animator();
  view.posture.root = entity.root();
  view.posture.teleports = entity.teleports();
  view.posture.scale = static_cast<float>(animator.scale(state));
  view.posture.recipe = step.animator.recipe;
  view.displacement = step.displacement;
  view.turn = step.turn;

  const std::span parameters = animator.parameters(state);
  view.parameters.assign(parameters.begin(), parameters.end());
  const std::span curves = animator.curves(state);
  view.curves.assign(curves.begin(), curves.end());
  view.layers.resize(archetype.character().controller.layers.size());
  for (std::size_t layer = 0; layer < view.layers.size(); ++layer) {
    view.layers[layer] = animator.layer(state, static_cast<Index>(layer));
  }
}

void describe(const Schema& schema, const Archetype& archetype, const EntityState& entity,
              const StepOutput& step, EntitySteps& steps) {
  const Animator& animator = archetype.animator();
  const ConstAnimatorState state = entity.animator();
  steps.layers.resize(schema.layers.size());
  for (std::size_t layer = 0; layer < steps.layers.size(); ++layer) {
    steps.layers[layer] = animator.layer(state, static_cast<Index>(layer));
  }
  steps.displacement = step.displacement;
  steps.turn = step.turn;
  quantise(schema,
           {entity.root(), entity.teleports(), static_cast<float>(animator.scale(state)),
            step.animator.recipe, animator.parameters(state), animator.curves(state)},
           steps);
}

}  // namespace footfall
