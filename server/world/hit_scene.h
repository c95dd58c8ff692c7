#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/world/population.h"

namespace footfall {

/// A room's last second, for hit tests. It keeps a bound for each entity in each tick, and poses only those
/// that a query's shape reaches. Queries throw Error for a number that makes no sense.
class HitScene {
 public:
  /// An entity that a query may touch.
  struct Candidate {
    double distance = 0.0;  ///< Along a ray, before which it cannot; or for melee, from the weapon.
    EntityId id = 0;
    GuardSet guards = 0;  ///< As of the query's tick.
  };

  /// Both outlive this.
  HitScene(const Population& population, const Level& level, std::size_t history_ticks);

  /// Starts a tick. Then `add` each entity once it has stepped, by rising id.
  void begin(Tick tick);
  void add(const Entity& entity);

  /// The nearest fractional tick that is kept.
  [[nodiscard]] double kept(double tick) const;

  [[nodiscard]] std::optional<Contact> sweep(const Viewpoint& view, Ray ray, double radius);
  [[nodiscard]] std::vector<Contact> overlap(const Viewpoint& view, const WorldCapsule& shape);

  // The parts of a query, for melee. Ticks are `kept`.

  /// Those whose bound a sphere touches, as they moved from tick `from` to `view.tick`, at most a tick later.
  /// Each comes once, by rising id, with the guards that it had in either tick.
  void gather(double from, const Viewpoint& view, const glm::dvec3& centre, double radius,
              std::vector<Candidate>& candidates);

  /// Null if it has left, is invulnerable, or was not yet where it could be rewound to.
  [[nodiscard]] Entity* victim(const Candidate& candidate, double tick) const;

  /// Its hitboxes at a whole tick since its arrival. They are posed once, for all the swings that ask.
  void hitboxes_at(const Entity& entity, Tick tick, std::vector<WorldCapsule>& hitboxes);

  /// Whether a blow from the direction `toward` meets a block: one that was up then, at `yaw`, or is up now.
  [[nodiscard]] static bool blocks(const Entity& entity, const Candidate& candidate, double yaw,
                                   const glm::dvec3& toward);

  /// Whether the level lies between two points.
  [[nodiscard]] bool hides(const glm::dvec3& from, const glm::dvec3& to) const;

 private:
  /// An upright cylinder that holds an entity's hitboxes all through a tick.
  struct Bound {
    float x = 0.0f;
    float z = 0.0f;
    float radius = 0.0f;
    float low = 0.0f;
    float high = 0.0f;
    EntityId id = 0;
    GuardSet guards = 0;
  };

  /// The hitboxes that have been asked for in one tick.
  struct Placed {
    std::vector<WorldCapsule> capsules;
    std::vector<std::uint32_t> ends;  ///< Into those, for each bound; 0 if it is not posed. Empty if none is.
  };

  /// Rewinds it, and returns where it stood.
  Root place(const Entity& entity, double tick, std::vector<WorldCapsule>& hitboxes);

  /// These append those whose bound is touched, as they moved into `view.tick` from the whole tick before.
  void gather(const Viewpoint& view, const WorldCapsule& shape, std::vector<Candidate>& candidates) const;
  void gather(const Viewpoint& view, const Ray& ray, double radius, std::vector<Candidate>& candidates) const;
  [[nodiscard]] std::optional<Contact> sweep_level(const Ray& ray, double radius) const;

  const Population& population_;
  const Level& level_;
  Tick now_ = 0;
  std::vector<std::vector<Bound>> ticks_;  ///< A ring,
  std::vector<Placed> placed_;             ///< and another beside it.

  std::vector<Candidate> candidates_;
  std::vector<Candidate> earlier_;
  Posture posture_;
  HitRigScratch scratch_;
  std::vector<WorldCapsule> hitboxes_;
};

}  // namespace footfall
