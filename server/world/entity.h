#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/hits/view_clock.h"
#include "server/world/feeds.h"
#include "server/world/input_queue.h"
#include "server/world/served_character.h"
#include "shared/wire/timeline.h"

namespace footfall {

/// Working memory for ticking entities, shared by all those of a room so that it stays in cache.
struct EntityScratch {
  StepOutput step;
  EntityView view;
  EncoderScratch encoder;
  Posture rewound;
};

/// One character in a room, and all that is kept about it.
class Entity {
 public:
  /// `character` outlives this, and is number `character_index` of the room.
  Entity(EntityId id, const ServedCharacter& character, Index character_index, const Root& spawn,
         InputQueue inputs, std::size_t history_ticks);

  /// Starts a tick: takes the input for it, locked on to nothing.
  const Input& take_input();

  /// Locks this tick on to `target`, where the player saw it. Call it before any entity steps.
  void lock_on(const Entity& target, EntityScratch& scratch);

  /// Steps with that input, encodes the result and remembers it. `push` is `Surroundings::push`.
  void tick(Tick tick, const Level& level, const glm::dvec2& push, double seconds, EntityScratch& scratch);

  [[nodiscard]] EntityId id() const { return id_; }
  [[nodiscard]] const ServedCharacter& character() const { return *character_; }
  [[nodiscard]] Index character_index() const { return character_index_; }

  /// Exact. The game may change it between ticks: teleport it, or set a parameter.
  [[nodiscard]] EntityState& state() { return state_; }
  [[nodiscard]] const EntityState& state() const { return state_; }

  [[nodiscard]] InputQueue& inputs() { return inputs_; }
  [[nodiscard]] const InputQueue& inputs() const { return inputs_; }
  [[nodiscard]] Feeds& feeds() { return feeds_; }
  [[nodiscard]] EntityEncoder& encoder() { return feeds_.encoder(); }

  /// Of the last tick.
  [[nodiscard]] std::span<const AnimatorEvent> events() const { return events_; }
  [[nodiscard]] bool was_pushed() const { return was_pushed_; }

  /// The entity as a client drew it at a fractional tick of the last second. It must have ticked.
  void rewind(double tick, Posture& posture) const { history_.sample(character_->schema, tick, posture); }

  /// The same at the end of the last tick, and at its start unless it arrived in that tick.
  [[nodiscard]] const Posture& posture() const { return history_.newest(); }
  [[nodiscard]] const Posture& posture_before() const {
    return history_.back(history_.back(0).tick == arrival_ ? 0 : 1).value;
  }

  /// The first tick since its spawn or its last teleport; infinite if that is yet to run.
  [[nodiscard]] double arrival() const;

  /// How far behind the room its player sees it.
  [[nodiscard]] ViewClock& view() { return view_; }
  [[nodiscard]] const ViewClock& view() const { return view_; }

  [[nodiscard]] Swings& swings() { return swings_; }

 private:
  EntityId id_;
  Index character_index_;
  const ServedCharacter* character_;
  EntityState state_;
  InputQueue inputs_;
  Input input_;
  std::optional<glm::dvec3> target_;
  bool was_pushed_ = false;
  Feeds feeds_;
  Timeline<Posture> history_;
  std::vector<AnimatorEvent> events_;
  Tick arrival_ = 0;
  std::uint32_t teleports_ = 0;  ///< As of the last tick.
  ViewClock view_;
  Swings swings_;
};

}  // namespace footfall
