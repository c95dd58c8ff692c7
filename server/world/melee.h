#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "server/world/hit_scene.h"
#include "server/world/limb_paths.h"
#include "server/world/population.h"

namespace footfall {

/// Sweeps a room's weapons through each tick, and finds whom they strike. Keep one for each thread.
class Melee {
 public:
  /// All outlive this.
  Melee(const Population& population, const Level& level, HitScene& scene);

  /// Call it for each entity once it has stepped. True if it has a window open.
  bool watch(Entity& entity);

  /// Once all have stepped, and on one thread at a time: readies the scene for `sweep`.
  void prepare(Tick now);

  /// Finds the hits of those that it watched. Of the entities, it
  /// changes only those ones' swings.
  void sweep(Tick now);

  /// Of the last sweep, in no order.
  [[nodiscard]] std::span<const MeleeHit> hits() const { return hits_; }

  /// For a hit that stands.
  void set_triggers(const MeleeHit& hit) const;

 private:
  struct Swing {
    Entity* attacker = nullptr;
    Opening opening;
  };

  /// A victim's hitboxes during an opening, which lasts a tick at most, and so may cross into a second.
  struct VictimPath {
    std::array<LimbPaths, 2> ticks;
    double from = 0.0;  ///< Ticks after the start of the first.
    double to = 0.0;
    std::vector<Index> near;  ///< The hitboxes that the weapon may reach.

    [[nodiscard]] WorldCapsule at(Index hitbox, double fraction) const;
  };

  /// Fractional ticks: when a swing's window is open, and when its victims were seen.
  struct Times {
    double from = 0.0;
    double to = 0.0;
    double seen_from = 0.0;
    double seen_to = 0.0;
  };

  [[nodiscard]] Times times_of(const Swing& swing, Tick now) const;
  void sweep(const Swing& swing, const Times& times);
  void trace_path(const Entity& attacker, Index weapon, double from, double to);
  void trace_victim(const Entity& victim, double from, double to, const WorldCapsule& ball);
  [[nodiscard]] WorldCapsule weapon_at(const Entity& attacker, Index weapon, double tick);
  [[nodiscard]] std::optional<Meeting> first_meeting(const Entity& attacker) const;

  const Population& population_;
  const Level& level_;
  HitScene& scene_;
  LimbTracer tracer_;
  std::vector<Swing> swings_;
  std::vector<MeleeHit> hits_;

  std::vector<Opening> openings_;
  std::vector<HitScene::Candidate> candidates_;
  CylinderTree::Scratch leads_;
  Posture before_;
  Posture posture_;
  HitRigScratch scratch_;
  std::vector<WorldCapsule> weapons_;
  std::vector<WorldCapsule> path_;  ///< The weapon, at even steps through its opening.
  VictimPath victim_;
};

}  // namespace footfall
