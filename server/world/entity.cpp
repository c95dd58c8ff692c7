#include "server/world/entity.h"

namespace footfall {

Entity::Entity(EntityId id, const ServedCharacter& character, Index character_index, const Root& spawn,
               std::size_t history_ticks)
    : id_(id),
      character_index_(character_index),
      character_(&character),
      state_(character.archetype, spawn),
      encoder_(character.schema),
      history_(history_ticks) {}

void Entity::tick(Tick tick, const Level& level, double seconds, EntityScratch& scratch) {
  step(character_->archetype, state_, inputs_.take(), level, seconds, scratch.step);
  events_ = scratch.step.animator.events;
  describe(scratch.step, scratch.view);
  encoder_.advance(scratch.view, scratch.encoder);
  encoder_.track().read(history_.append(tick));
}

void Entity::describe(const StepOutput& step, EntityView& view) const {
  const Animator& animator = character_->archetype.animator();
  const ConstAnimatorState state = state_.animator();
  view.posture.root = state_.root();
  view.posture.teleports = state_.teleports();
  view.posture.scale = static_cast<float>(animator.scale(state));
  view.posture.recipe = step.animator.recipe;
  view.displacement = step.displacement;
  view.turn = step.turn;

  const std::span parameters = animator.parameters(state);
  view.parameters.assign(parameters.begin(), parameters.end());
  const std::span curves = animator.curves(state);
  view.curves.assign(curves.begin(), curves.end());
  view.layers.resize(character_->schema.layers.size());
  for (std::size_t layer = 0; layer < view.layers.size(); ++layer) {
    view.layers[layer] = animator.layer(state, static_cast<Index>(layer));
  }
}

}  // namespace footfall
