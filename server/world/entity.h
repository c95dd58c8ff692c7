#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/hits/history.h"
#include "server/hits/view_clock.h"
#include "server/world/feeds.h"
#include "server/world/input_queue.h"
#include "server/world/journal.h"
#include "server/world/served_character.h"

namespace footfall {

/// Working memory for ticking entities, shared by all those of a room so that it stays in cache.
struct EntityScratch {
  StepOutput step;
  EntitySteps steps;
  EncoderScratch encoder;
  Posture rewound;
};

/// How many ticks a room can rewind through, the present included.
[[nodiscard]] std::size_t history_ticks(int tick_rate);

/// Where an entity's input comes from.
enum class Driver : std::uint8_t {
  kGame,    ///< Commands.
  kStream,  ///< A live stream.
  kAbsent,  ///< Nowhere: its player has dropped, and may come back.
};

/// One character in a room, and all that is kept about it.
class Entity {
 public:
  /// `character` outlives this, and is number `character_index` of the room. The game drives it at first.
  Entity(EntityId id, const ServedCharacter& character, Index character_index, const Root& spawn,
         std::string player, int tick_rate);

  /// Forgets its inputs, and lets go of its buttons without releasing them.
  void hand_to(Driver driver, InputQueue inputs, const ViewClock& view);

  /// For one that the game drives. The buttons in `pressed` go down for one tick.
  void hold(const Input& input, std::uint32_t pressed);

  /// The game's choice of what it locks on to, in place of its input's; 0 for none.
  void force_target(EntityId target) { forced_target_ = target; }
  [[nodiscard]] EntityId forced_target() const { return forced_target_; }

  /// Starts a tick: takes the input for it, locked on to nothing.
  void take_input(Tick tick);

  /// Locks this tick on to `target`, where the player saw it. Call it before any entity steps.
  void lock_on(const Entity& target, EntityScratch& scratch);

  /// In place of those two, for a replay.
  void force_input(const StepInput& input);

  /// Asks for the memory that a tick reaches through its pointers.
  void prefetch() const;

  /// Steps with that input, and encodes the result. `push` is `Surroundings::push`.
  void tick(Tick tick, const Level& level, const glm::dvec2& push, double seconds, const RootMotionEdit& edit,
            EntityScratch& scratch);

  /// Then adds that result to the room's history, which outlives this, at its `place` by rising id.
  void remember(History& history, std::size_t place, const EntityScratch& scratch);

  [[nodiscard]] EntityId id() const { return id_; }
  [[nodiscard]] const ServedCharacter& character() const { return *character_; }
  [[nodiscard]] Index character_index() const { return character_index_; }
  [[nodiscard]] const std::string& player() const { return player_; }  ///< Empty for no name.
  [[nodiscard]] Driver driver() const { return driver_; }

  /// Exact. Change it by commands: anything else is in no journal, and so spoils a recording.
  [[nodiscard]] EntityState& state() { return state_; }
  [[nodiscard]] const EntityState& state() const { return state_; }

  [[nodiscard]] InputQueue& inputs() { return inputs_; }
  [[nodiscard]] const InputQueue& inputs() const { return inputs_; }
  [[nodiscard]] Feeds& feeds() { return feeds_; }
  [[nodiscard]] EntityEncoder& encoder() { return feeds_.encoder(); }

  /// Of the last tick.
  [[nodiscard]] std::span<const AnimatorEvent> events() const { return events_; }
  [[nodiscard]] const StepInput& step_input() const { return step_input_; }
  [[nodiscard]] std::uint32_t pressed() const { return pressed_; }  ///< The buttons that went down.

  /// Whether something that no client can foresee had a part in the last step.
  [[nodiscard]] bool was_disturbed() const { return was_disturbed_; }

  [[nodiscard]] bool has_ticked() const { return history_ != nullptr; }

  // These need it to have ticked. Outside the ticks that it has in the history, the nearest holds.

  /// The entity as a client drew it at a fractional tick.
  void rewind(double tick, Posture& posture) const;

  /// The same at the end of a tick: by default, of the last.
  [[nodiscard]] PackedPosture packed(Tick tick = UINT64_MAX) const;

  /// At the start of the last tick, unless it arrived in that tick.
  [[nodiscard]] PackedPosture packed_before() const { return packed(std::max(last_tick_ - 1, arrival_)); }

  /// The first tick since its spawn or its last teleport; infinite if that is yet to run.
  [[nodiscard]] double arrival() const;

  [[nodiscard]] Swings& swings() { return swings_; }

 private:
  EntityId id_;
  Index character_index_;
  const ServedCharacter* character_;
  EntityState state_;
  InputQueue inputs_;
  ViewClock view_;
  StepInput step_input_;
  std::uint32_t pressed_ = 0;
  EntityId forced_target_ = 0;
  Driver driver_ = Driver::kGame;
  bool was_disturbed_ = false;
  Feeds feeds_;
  const History* history_ = nullptr;
  Tick first_tick_ = 0;
  Tick last_tick_ = 0;
  std::vector<AnimatorEvent> events_;
  Tick arrival_ = 0;
  std::uint32_t teleports_ = 0;  ///< As of the last tick.
  std::uint32_t place_ = 0;      ///< In the history of that tick.
  Swings swings_;
  std::string player_;
};

}  // namespace footfall
