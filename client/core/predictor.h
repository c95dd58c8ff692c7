#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "client/core/easing.h"
#include "client/core/event_ledger.h"
#include "shared/motion/step.h"

namespace footfall {

/// What a snapshot did to a predicted entity.
struct Correction {
  Tick tick = 0;
  EntityId entity = 0;
  double metres = 0.0;    ///< How far it moved the position that had been predicted for that tick.
  bool replayed = false;  ///< Some part of the state was wrong.
};

/// One of a client's own entities, run ahead of the server by the server's own step.
class Predictor {
 public:
  /// All that one step is given.
  struct Command {
    Input input;
    std::optional<glm::dvec3> target;
  };

  /// What a snapshot says of the entity.
  struct Verdict {
    Tick tick = 0;
    std::uint64_t applied = 0;  ///< The newest input that the server had used,
    std::uint64_t slot = 0;     ///< and the one that the tick stood for.
    std::uint32_t hash = 0;
    std::optional<EntityState> state;  ///< If the server thinks that the prediction was wrong.
    std::vector<GameEvent> events;
  };

  /// Starts before input 1, from a verdict that has a state. The first three outlive this.
  Predictor(const Archetype& archetype, const Schema& schema, const Level& level, EntityId id, int tick_rate,
            const Verdict& first);

  /// Keeps it for the next frame, which may first have ticks to catch up on.
  void hear(Verdict verdict) { verdicts_.push_back(std::move(verdict)); }

  /// One frame's time: `ended` are the ticks that ended in it.
  struct Frame {
    std::span<const Command> ended;
    Command next;           ///< For the tick in progress, as things stand,
    double fraction = 0.0;  ///< of which this much has passed.
    double seconds = 0.0;
  };

  /// Steps, answers the verdicts heard, and works out what to draw. Appends what the game should be told.
  void advance(const Frame& frame, std::vector<GameEvent>& events, std::vector<Correction>& corrections);

  [[nodiscard]] const EntityView& drawn() const { return drawn_; }

  /// Of the state after input `sequence`, which ended in the last frame.
  [[nodiscard]] std::uint32_t hash_after(std::uint64_t sequence) const;

 private:
  struct Step {
    Command command;
    std::uint32_t hash = 0;  ///< Of the state that it led to.
    glm::dvec3 position{0.0};
  };

  [[nodiscard]] std::uint64_t newest() const { return first_kept_ + steps_.size() - 1; }
  [[nodiscard]] bool keeps(std::uint64_t sequence) const { return sequence - first_kept_ < steps_.size(); }
  [[nodiscard]] Step& step_for(std::uint64_t sequence) { return steps_[sequence - first_kept_]; }

  void run(const Command& command, EntityState& state);
  void predict(std::uint64_t sequence, const Command& command);
  [[nodiscard]] Correction answer(const Verdict& verdict);
  void replay(const Verdict& verdict, std::uint64_t slot);
  void restore(const EntityState& state);
  void look_ahead(const Command& next, double fraction, EntityView& view);

  const Archetype& archetype_;
  const Schema& schema_;
  const Level& level_;
  EntityId id_;
  double tick_seconds_;
  std::uint64_t kept_ticks_;
  std::uint64_t most_steps_;  ///< Bounds memory and replays, should a server never take an input.

  EntityState state_;  ///< After the newest step.
  EntityView view_;    ///< Of that state.
  std::deque<Step> steps_;
  std::uint64_t first_kept_ = 0;
  Tick tick_of_zero_;  ///< The server's tick for an input is about this plus its number.
  std::vector<Verdict> verdicts_;
  EventLedger ledger_;

  double fraction_ = 0.0;  ///< Of the last frame.
  EntityView exact_;       ///< The last frame's, before easing.
  EntityView drawn_;
  Easing easing_;

  StepOutput output_;
  EntityState ahead_state_;
  EntityView ahead_view_;
};

}  // namespace footfall
