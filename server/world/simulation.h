#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "server/world/event_list.h"
#include "server/world/melee.h"
#include "server/world/room_settings.h"
#include "shared/motion/crowd.h"

namespace footfall {

/// The part of a room that a replay repeats: its entities, their steps and their hits. It knows no stream.
class Simulation {
 public:
  /// Whoever has a say in the middle of a tick: a game's hooks, or a log. Either may be empty.
  struct Referee {
    std::function<std::optional<RootDelta>(EntityId, const RootDelta&)> root_motion;
    std::function<bool(std::uint32_t place, const event::Hit&)> stands;
  };

  /// Both outlive this.
  Simulation(const RoomSettings& settings, EventList& events);

  // Between ticks.

  Entity& spawn(Index character, const command::Spawn& spawn);
  void remove(std::span<const EntityId> ids);  ///< They rise, and are all there.
  void report(const event::Hit& hit);

  /// Puts a command in the coming tick's log, if there is a journal.
  void note(const Command& applied);

  // A tick: one of the first two, then `step`, and last `end_tick`.

  /// Each entity takes its input. Those that a stream drives are yet to lock on to their own choice.
  void begin_tick();

  /// Each takes the log's. Throws Error if that does not fit.
  void begin_tick(const TickLog& log);

  void step(const Referee& referee);

  /// Forgets the tick's hits and its log.
  void end_tick();

  [[nodiscard]] Tick now() const { return now_; }
  [[nodiscard]] const Population& population() const { return population_; }
  [[nodiscard]] HitScene& scene() { return scene_; }
  [[nodiscard]] EntityScratch& scratch() { return scratch_; }
  [[nodiscard]] std::span<const MeleeHit> melee_hits() const { return melee_.hits(); }
  [[nodiscard]] std::span<const LimbHit> hits() const { return hits_; }  ///< Since the last `end_tick`.
  [[nodiscard]] const TickLog& log() const { return log_; }

  /// The fractional tick that an entity's player was being shown.
  [[nodiscard]] double view_tick(const Entity& viewer) const;

  [[nodiscard]] std::uint64_t hash() const;

 private:
  void step_entities(const Referee& referee);
  void strike(const Referee& referee);
  [[nodiscard]] event::Hit described(const MeleeHit& hit) const;

  const RoomSettings& settings_;
  EventList& events_;
  Tick now_ = 0;
  Population population_;
  Crowd crowd_;
  HitScene scene_;
  Melee melee_;
  std::vector<LimbHit> hits_;
  TickLog log_;
  EntityScratch scratch_;
};

}  // namespace footfall
