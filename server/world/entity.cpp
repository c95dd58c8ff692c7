#include "server/world/entity.h"

#include <limits>
#include <utility>

#include "shared/wire/describe.h"

namespace footfall {

Entity::Entity(EntityId id, const ServedCharacter& character, Index character_index, const Root& spawn,
               InputQueue inputs, std::size_t history_ticks)
    : id_(id),
      character_index_(character_index),
      character_(&character),
      state_(character.archetype, spawn),
      inputs_(std::move(inputs)),
      feeds_(character),
      history_(history_ticks) {}

const Input& Entity::take_input() {
  target_.reset();
  return input_ = inputs_.take();
}

void Entity::lock_on(const Entity& target, EntityScratch& scratch) {
  if (target.history_.empty()) return;
  target.rewind(inputs_.view_tick(), scratch.rewound);
  target_ = scratch.rewound.root.position;
}

void Entity::tick(Tick tick, const Level& level, const glm::dvec2& push, double seconds,
                  EntityScratch& scratch) {
  Surroundings surroundings(level);
  surroundings.target = target_;
  surroundings.push = push;
  was_pushed_ = push != glm::dvec2(0.0);
  step(character_->archetype, state_, input_, surroundings, seconds, scratch.step);
  events_ = scratch.step.animator.events;
  describe(character_->archetype, state_, scratch.step, scratch.view);
  feeds_.advance(tick, scratch.view, scratch.encoder);
  encoder().track().read(history_.append(tick));

  if (std::exchange(teleports_, state_.teleports()) != state_.teleports() || arrival_ == 0) arrival_ = tick;
  const NumberedInput& played = inputs_.applied();
  view_.hear(tick, played.sequence, played.view_tick, played.acknowledged);
}

double Entity::arrival() const {
  const bool has_arrived = arrival_ != 0 && teleports_ == state_.teleports();
  return has_arrived ? static_cast<double>(arrival_) : std::numeric_limits<double>::infinity();
}

}  // namespace footfall
