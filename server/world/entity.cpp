#include "server/world/entity.h"

#include <limits>
#include <utility>

#include "server/world/limits.h"
#include "shared/math/elementary.h"
#include "shared/wire/describe.h"

namespace footfall {

std::size_t history_ticks(int tick_rate) {
  return static_cast<std::size_t>(kHistorySeconds * tick_rate) + 1;
}

Entity::Entity(EntityId id, const ServedCharacter& character, Index character_index, const Root& spawn,
               std::string player, int tick_rate)
    : id_(id),
      character_index_(character_index),
      character_(&character),
      state_(character.archetype, spawn),
      inputs_(tick_rate, false),
      feeds_(character),
      history_(history_ticks(tick_rate)),
      player_(std::move(player)) {}

void Entity::hand_to(Driver driver, InputQueue inputs, const ViewClock& view) {
  driver_ = driver;
  inputs_ = std::move(inputs);
  view_ = view;
}

void Entity::hold(const Input& input, std::uint32_t pressed) {
  for (const std::uint32_t buttons : {input.buttons & ~pressed, input.buttons | pressed, input.buttons}) {
    NumberedInput next{.sequence = inputs_.applied().sequence + 1, .input = input, .hold = true};
    next.input.buttons = buttons;
    inputs_.push(next);
  }
}

void Entity::take_input(Tick tick) {
  Input input = inputs_.take();
  const NumberedInput& played = inputs_.applied();
  if (played.sequence == 0) {
    // With nobody's word to go by, it looks the way that it faces, so that no rule turns it.
    input.look = static_cast<float>(to_degrees(state_.root().yaw));
    input.silent = step_input_.input.buttons;
    input = clamped(input);
  }
  if (forced_target_ != 0) input.target = forced_target_;
  view_.hear(tick, played.sequence, played.view_tick, played.acknowledged);
  force_input({.input = input, .view_lag = view_.lag()});
}

void Entity::lock_on(const Entity& target, EntityScratch& scratch) {
  if (!target.has_ticked()) return;
  const bool has_picture = driver_ == Driver::kStream && inputs_.applied().sequence != 0;
  if (has_picture) target.rewind(inputs_.view_tick(), scratch.rewound);
  step_input_.target = (has_picture ? scratch.rewound : target.posture()).root.position;
}

void Entity::force_input(const StepInput& input) {
  pressed_ = input.input.buttons & ~step_input_.input.buttons & ~input.input.silent;
  step_input_ = input;
}

void Entity::tick(Tick tick, const Level& level, const glm::dvec2& push, double seconds,
                  const RootMotionEdit& edit, EntityScratch& scratch) {
  Surroundings surroundings(level);
  surroundings.target = step_input_.target;
  surroundings.push = push;
  step(character_->archetype, state_, step_input_.input, surroundings, seconds, scratch.step, edit);
  was_disturbed_ = push != glm::dvec2(0.0) || scratch.step.edited_delta.has_value();
  events_ = scratch.step.animator.events;
  describe(character_->schema, character_->archetype, state_, scratch.step, scratch.steps);
  feeds_.advance(tick, scratch.steps, scratch.encoder);
  encoder().track().read(history_.append(tick));

  if (std::exchange(teleports_, state_.teleports()) != state_.teleports() || arrival_ == 0) arrival_ = tick;
}

double Entity::arrival() const {
  const bool has_arrived = arrival_ != 0 && teleports_ == state_.teleports();
  return has_arrived ? static_cast<double>(arrival_) : std::numeric_limits<double>::infinity();
}

}  // namespace footfall
