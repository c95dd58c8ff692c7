#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/world/entity.h"

namespace footfall {

/// A room's last second, for hit tests. It keeps a bound for each entity in each tick, and poses only those
/// that a query's shape reaches. Queries throw Error for a number that makes no sense.
class HitScene {
 public:
  /// One entity in one tick.
  struct Passage {
    const Entity* entity = nullptr;   ///< Null once it has left.
    const Posture* before = nullptr;  ///< Both are in its history. The first is stale in the oldest tick.
    const Posture* after = nullptr;
    float low = 0.0f;  ///< The ends of an upright cylinder that holds its hitboxes all through the tick.
    float high = 0.0f;
    EntityId id = 0;
    GuardSet guards = 0;
  };

  /// An entity that a query may touch.
  struct Candidate {
    double distance = 0.0;  ///< Along a ray, before which it cannot; or for melee, from the weapon.
    EntityId id = 0;
    GuardSet guards = 0;  ///< As of the query's tick.
    const Passage* passage = nullptr;
  };

  /// `level` outlives this.
  HitScene(const Level& level, std::size_t history_ticks);

  /// Starts a tick of `count` entities. Then `add` each once it has stepped, at its place by rising id.
  /// Threads may add at once, each to its own runs of 64.
  void begin(Tick tick, std::size_t count);
  void add(std::size_t index, const Entity& entity);

  /// Call it before entities are destroyed. `ids` rise.
  void forget(std::span<const EntityId> ids);

  /// The nearest fractional tick that is kept.
  [[nodiscard]] double kept(double tick) const;

  [[nodiscard]] std::optional<Contact> sweep(const Viewpoint& view, Ray ray, double radius);
  [[nodiscard]] std::vector<Contact> overlap(const Viewpoint& view, const WorldCapsule& shape);

  // The parts of a query, for melee. Ticks are `kept`.

  /// Those whose bound a sphere touches, as they moved from tick `from` to `view.tick`, at most a tick later.
  /// Each comes once, by rising id, with the guards that it had in either tick.
  void gather(double from, const Viewpoint& view, const glm::dvec3& centre, double radius,
              std::vector<Candidate>& candidates);

  /// Null if it is invulnerable, or was not yet where it could be rewound to.
  [[nodiscard]] static const Entity* victim(const Candidate& candidate, double tick);

  /// Whether a blow from the direction `toward` meets a block: one that was up then, at `yaw`, or is up now.
  [[nodiscard]] static bool blocks(const Entity& entity, const Candidate& candidate, double yaw,
                                   const glm::dvec3& toward);

  /// Whether the level lies between two points.
  [[nodiscard]] bool hides(const glm::dvec3& from, const glm::dvec3& to) const;

 private:
  using Floats = float __attribute__((vector_size(16)));
  static constexpr std::size_t kLanes = sizeof(Floats) / sizeof(float);

  /// Those cylinders from above, an entity in each lane. Every query reads them all, so they are kept apart.
  struct Circles {
    Floats x;
    Floats z;
    Floats radius;
  };

  struct Frame {
    std::vector<Circles> circles;
    std::vector<Passage> passages;  ///< By rising id.
  };

  /// That of the whole tick that holds a fractional one.
  [[nodiscard]] const Frame& frame_at(double tick) const;

  /// Sets `posture_` as `Entity::rewind` would, with no search of its history.
  void rewind(const Candidate& candidate, double tick);

  /// These list those whose bound is touched, as they moved into `view.tick` from the whole tick before.
  void gather(const Viewpoint& view, const WorldCapsule& shape, std::vector<Candidate>& candidates) const;
  void gather(const Viewpoint& view, const Ray& ray, double radius, std::vector<Candidate>& candidates) const;
  [[nodiscard]] std::optional<Contact> sweep_level(const Ray& ray, double radius) const;

  const Level& level_;
  Tick now_ = 0;
  std::vector<Frame> frames_;  ///< A ring.

  std::vector<Candidate> candidates_;
  std::vector<Candidate> earlier_;
  Posture posture_;
  HitRigScratch scratch_;
  std::vector<WorldCapsule> hitboxes_;
};

}  // namespace footfall
