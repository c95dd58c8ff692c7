#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "server/world/hit_scene.h"

namespace footfall {

/// Sweeps a room's weapons through each tick, and finds whom they strike.
class Melee {
 public:
  /// All outlive this.
  Melee(const Population& population, const Level& level, HitScene& scene);

  /// Call it for each entity once it has stepped. True if it has a window open.
  bool watch(Entity& entity);

  /// Once all have stepped and are in the scene: finds the hits, asks in their order whether each `stands`,
  /// and sets the triggers of those that do.
  void strike(Tick now, const std::function<bool(const MeleeHit&)>& stands);

  /// Of the last tick, in the order in which they landed.
  [[nodiscard]] std::span<const MeleeHit> hits() const { return hits_; }

 private:
  struct Swing {
    Entity* attacker = nullptr;
    Opening opening;
  };

  void sweep(const Swing& swing, double tick_start);
  void trace_path(const Entity& attacker, Index weapon, double from, double to);
  [[nodiscard]] WorldCapsule weapon_at(const Entity& attacker, Index weapon, double tick);
  [[nodiscard]] std::optional<Meeting> first_meeting(const Entity& attacker) const;
  void set_triggers(const MeleeHit& hit) const;

  const Population& population_;
  const Level& level_;
  HitScene& scene_;
  std::vector<Swing> swings_;
  std::vector<MeleeHit> hits_;

  std::vector<Opening> openings_;
  std::vector<HitScene::Candidate> candidates_;
  Posture posture_;
  HitRigScratch scratch_;
  std::vector<WorldCapsule> weapons_;
  std::vector<WorldCapsule> path_;          ///< The weapon, at even steps through its opening.
  std::vector<WorldCapsule> victim_start_;  ///< Hitboxes, at each end of the opening.
  std::vector<WorldCapsule> victim_end_;
};

}  // namespace footfall
