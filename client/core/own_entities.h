#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "client/core/input_clock.h"
#include "client/core/posable_character.h"
#include "client/core/predictor.h"
#include "client/core/replica.h"
#include "shared/wire/button_queue.h"

namespace footfall {

namespace v1 {
class ClientMessage;
class OwnState;
}  // namespace v1

/// What a client fetches by hash.
struct RoomAssets {
  std::vector<std::shared_ptr<const PosableCharacter>> characters;  ///< One for each of the room's.
  Level level;
};

/// The entities that a client drives. Turns what the player holds into one input for each tick, and predicts
/// the outcome if it is asked to.
class OwnEntities {
 public:
  /// `ids` rise, and `world` outlives this.
  OwnEntities(std::vector<EntityId> ids, const Replica& world, int tick_rate, bool predict);

  [[nodiscard]] std::span<const EntityId> ids() const { return ids_; }
  [[nodiscard]] std::span<const std::uint64_t> applied_inputs() const { return applied_; }

  /// Prediction starts with the next snapshot.
  void equip(RoomAssets assets) { assets_ = std::move(assets); }

  /// Null until it is equipped.
  [[nodiscard]] const RoomAssets* assets() const { return assets_ ? &*assets_ : nullptr; }

  /// Whether it has yet to start predicting.
  [[nodiscard]] bool waiting() const { return predict_ && !drivers_.empty() && predicted_after_ == 0; }

  /// Call it once `world` has applied the snapshot. False if it is malformed.
  [[nodiscard]] bool apply(const v1::Snapshot& snapshot);

  /// Returns the number of the first input that will carry it. Throws Error if the entity is another's.
  std::uint64_t set_input(EntityId entity, const Input& input);

  /// One frame, in which the player is shown `view_tick`. In `events`, which are the frame's, it replaces
  /// those of the entities that it predicts.
  void advance(double now, double view_tick, std::vector<GameEvent>& events);

  /// No more time passes for its entities.
  void stop() { stopped_ = true; }

  /// Null unless it predicts that entity.
  [[nodiscard]] const EntityView* predicted(EntityId entity) const;

  /// Of the last frame.
  [[nodiscard]] std::span<const Correction> corrections() const { return corrections_; }

  /// Whether an input goes out in every tick.
  [[nodiscard]] bool sending() const { return sending_; }
  [[nodiscard]] bool has_unsent() const { return !unsent_.empty(); }

  /// As many as one message holds.
  void take_unsent(v1::ClientMessage& message);

 private:
  struct Driver {
    std::optional<Input> held;  ///< Nothing is sent for an entity before its first input.
    ButtonQueue buttons;
    std::vector<std::byte> baseline;  ///< The last exact state that the server sent.
    std::unique_ptr<Predictor> predictor;
    EntityId forced_target = 0;  ///< By the game, in place of the input's.
    bool removed = false;        ///< By the server. It is drawn as any other entity until it vanishes.
  };

  struct Unsent {
    EntityId entity = 0;
    std::uint32_t predicted_hash = 0;
    std::uint64_t sequence = 0;
    double view_tick = 0.0;
    Input input;
  };

  [[nodiscard]] std::optional<std::size_t> index_of(EntityId entity) const;
  [[nodiscard]] bool read_verdict(std::size_t index, const v1::OwnState& message,
                                  Predictor::Verdict& verdict);
  [[nodiscard]] bool hear_verdicts(const v1::Snapshot& snapshot);
  [[nodiscard]] bool start_predicting(Tick tick, std::span<const Predictor::Verdict> verdicts);
  [[nodiscard]] std::optional<glm::dvec3> position_of(EntityId target, EntityId seeker, double view_tick);
  void drive(std::size_t index, int ticks, double view_tick, std::vector<GameEvent>& events);

  std::vector<EntityId> ids_;
  const Replica& world_;
  int tick_rate_;
  bool predict_;
  std::optional<RoomAssets> assets_;
  std::vector<Driver> drivers_;
  std::vector<std::uint64_t> applied_;

  InputClock clock_;
  std::uint64_t sequence_ = 0;  ///< Of the last tick to end.
  bool sending_ = false;
  bool stopped_ = false;
  std::deque<Unsent> unsent_;

  Tick predicted_after_ = 0;
  std::vector<Correction> corrections_;
  std::vector<Predictor::Command> commands_;
  EntityView target_view_;
};

}  // namespace footfall
