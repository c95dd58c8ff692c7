#include "server/world/entity.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "server/world/limits.h"
#include "shared/math/elementary.h"
#include "shared/math/prefetch.h"
#include "shared/wire/describe.h"
#include "shared/wire/interpolate.h"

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
  step_input_.target = has_picture ? scratch.rewound.root.position : target.packed().outline().position;
}

void Entity::force_input(const StepInput& input) {
  pressed_ = input.input.buttons & ~step_input_.input.buttons & ~input.input.silent;
  step_input_ = input;
}

void Entity::prefetch() const {
  state_.prefetch(character_->archetype);
  feeds_.prefetch();
}

void Entity::tick(Tick tick, const Level& level, const glm::dvec2& push, double seconds,
                  const RootMotionEdit& edit, EntityScratch& scratch) {
  Surroundings surroundings(level);
  surroundings.target = step_input_.target;
  surroundings.push = push;
  step(character_->archetype, state_, step_input_.input, surroundings, seconds, scratch.step, edit);
  was_disturbed_ = push != glm::dvec2(0.0) || scratch.step.edited_delta.has_value();
  events_.clear();
  for (const AnimatorEvent& event : scratch.step.animator.events) events_.push_back(event);
  describe(character_->schema, character_->archetype, state_, scratch.step, scratch.steps);
  feeds_.advance(tick, scratch.steps, scratch.encoder);

  if (std::exchange(teleports_, state_.teleports()) != state_.teleports() || arrival_ == 0) arrival_ = tick;
}

void Entity::remember(History& history, std::size_t place, const EntityScratch& scratch) {
  history.add(place, character_->packer, scratch.steps.posture, character_->guards.raised(state_.animator()));
  last_tick_ = history.newest();
  if (std::exchange(history_, &history) == nullptr) first_tick_ = last_tick_;
  place_ = static_cast<std::uint32_t>(place);
}

PackedPosture Entity::packed(Tick tick) const {
  tick = std::clamp(tick, std::max(first_tick_, history_->oldest()), last_tick_);
  return history_->at(tick, history_->find(tick, id_, place_).value_or(0));
}

void Entity::rewind(double tick, Posture& posture) const {
  static thread_local std::array<Posture, 2> ends;  // Kept, so that a query allocates nothing.
  const Tick oldest = std::max(first_tick_, history_->oldest());
  tick = std::clamp(tick, static_cast<double>(oldest), static_cast<double>(last_tick_));
  const auto whole = static_cast<Tick>(tick);
  const double fraction = tick - static_cast<double>(whole);
  if (fraction == 0.0) return character_->packer.unpack(packed(whole), posture);
  const std::array both{packed(whole), packed(whole + 1)};
  prefetch_all(both[1].bytes());
  for (std::size_t i = 0; i < both.size(); ++i) character_->packer.unpack(both[i], ends[i]);
  interpolate(character_->schema, ends[0], ends[1], fraction, posture);
}

double Entity::arrival() const {
  const bool has_arrived = arrival_ != 0 && teleports_ == state_.teleports();
  return has_arrived ? static_cast<double>(arrival_) : std::numeric_limits<double>::infinity();
}

}  // namespace footfall
