#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "server/world/crew.h"
#include "server/world/event_list.h"
#include "server/world/hash_sums.h"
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
  void force_target(Entity& entity, EntityId target);

  /// Puts a command in the coming tick's log, if there is a journal.
  void note(const Command& applied);

  // A tick: one of the first two, then `step`, and last `end_tick`.

  /// Those with a forced target take their inputs, and lock on. The caller then does the same for any others
  /// that a stream drives. The rest lock on to nothing, so they can leave it until they step.
  void begin_tick();

  /// Each takes the log's. Throws Error if that does not fit.
  void begin_tick(const TickLog& log);

  /// A referee of root motion keeps the entities to this thread, and to their order.
  void step(const Referee& referee);

  /// Forgets the tick's hits and its log.
  void end_tick();

  [[nodiscard]] Tick now() const { return now_; }
  [[nodiscard]] const Population& population() const { return population_; }
  [[nodiscard]] HitScene& scene() { return scene_; }
  [[nodiscard]] std::span<const MeleeHit> melee_hits() const { return melee_hits_; }
  [[nodiscard]] std::span<const LimbHit> hits() const { return hits_; }  ///< Since the last `end_tick`.
  [[nodiscard]] const TickLog& log() const { return log_; }

  /// Where the last step left each entity, on the ground.
  [[nodiscard]] std::span<const glm::dvec2> places() const { return places_; }

  /// The fractional tick that an entity's player was being shown.
  [[nodiscard]] double view_tick(const Entity& viewer) const;

  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] HashSums hash_sums() const;

 private:
  /// What one worker works with, and what it gathers during a step.
  struct alignas(kThreadSpacing) Desk {
    explicit Desk(Simulation& simulation);

    EntityScratch scratch;
    Melee melee;
    std::size_t swinging = 0;  ///< How many entities `melee` has to sweep.
    HashSums sums;
  };

  void measure_crowd();
  void step_entities(const Referee& referee);
  void step_part(const Part& part, const Referee& referee, Desk& desk);
  void prefetch_after(std::size_t index, const Part& part) const;
  void find_melee_hits();
  void judge_melee_hits(const Referee& referee);
  void set_triggers(const MeleeHit& hit);
  [[nodiscard]] event::Hit described(const MeleeHit& hit) const;

  const RoomSettings& settings_;
  EventList& events_;
  Tick now_ = 0;
  History history_;
  Population population_;
  std::vector<EntityId> targeters_;  ///< Rising. All with a forced target, and some that have just lost it.
  bool is_replaying_ = false;
  Crowd crowd_;
  HitScene scene_;
  Crew<Desk> crew_;

  std::vector<glm::dvec2> places_;
  std::vector<std::vector<RoomEvent>> part_events_;  ///< Kept apart, to be joined in order.
  std::vector<MeleeHit> melee_hits_;
  std::vector<LimbHit> hits_;
  TickLog log_;
  std::optional<HashSums> sums_;  ///< For a journal, taken while each state was in the cache.
};

}  // namespace footfall
