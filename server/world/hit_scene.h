#pragma once

#include <optional>
#include <vector>

#include "server/world/hit_index.h"

namespace footfall {

/// Hit tests in a room's last second. It poses only the entities that a query's shape reaches. Queries throw
/// Error for a number that makes no sense.
class HitScene {
 public:
  /// An entity that a query may touch.
  struct Candidate {
    const Entity* entity = nullptr;
    GuardSet guards = 0;    ///< As of the query's ticks.
    double distance = 0.0;  ///< For melee, from the weapon.
  };

  /// All outlive this.
  HitScene(const Level& level, const Population& population, const History& history);

  /// The nearest fractional tick that is kept.
  [[nodiscard]] double kept(double tick) const;

  [[nodiscard]] std::optional<Contact> sweep(const Viewpoint& view, Ray ray, double radius);
  [[nodiscard]] std::vector<Contact> overlap(const Viewpoint& view, const WorldCapsule& shape);

  // The parts of a query, for melee. Ticks are `kept`. Threads may call the const ones at once.

  /// Call it for both ticks of a `gather`, since the room last ticked.
  void prepare(double tick);

  /// The nearest that can be hit, `most` at most, of those whose bound a sphere touches as they moved from
  /// tick `from` to `view.tick`, at most a tick later.
  void gather(double from, const Viewpoint& view, const glm::dvec3& centre, double radius, std::size_t most,
              CylinderTree::Scratch& scratch, std::vector<Candidate>& candidates) const;

  /// Whether a blow from the direction `toward` meets a block: one that was up then, at `yaw`, or is up now.
  [[nodiscard]] static bool blocks(const Candidate& candidate, double yaw, const glm::dvec3& toward);

  /// Whether the level lies between two points.
  [[nodiscard]] bool hides(const glm::dvec3& from, const glm::dvec3& to) const;

 private:
  /// Nothing for the viewer, or for one that has left, is invulnerable, or was not yet where it could be
  /// rewound to. It has the guards of both ticks.
  [[nodiscard]] std::optional<Candidate> candidate(EntityId id, double from, const Viewpoint& view) const;

  /// Calls `visit(id, distance)` as `CylinderTree::along` does.
  template <typename Visit>
  void search(double tick, const Ray& ray, double radius, const Visit& visit);

  [[nodiscard]] std::optional<Contact> sweep_level(const Ray& ray, double radius) const;
  [[nodiscard]] std::optional<Contact> nearest_limb(const Candidate& candidate, double tick,
                                                    const WorldCapsule& shape);

  const Level& level_;
  const Population& population_;
  const History& history_;
  HitIndex index_;

  CylinderTree::Scratch leads_;
  Posture posture_;
  HitRigScratch scratch_;
  std::vector<WorldCapsule> hitboxes_;
};

}  // namespace footfall
