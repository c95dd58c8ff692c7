#include "server/world/entity.h"

#include "shared/wire/describe.h"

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
  describe(character_->archetype, state_, scratch.step, scratch.view);
  encoder_.advance(scratch.view, scratch.encoder);
  encoder_.track().read(history_.append(tick));
}

}  // namespace footfall
