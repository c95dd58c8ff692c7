#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/hits/capsule_path.h"
#include "server/world/entity.h"

namespace footfall {

/// How each of an entity's hitboxes moved through one tick, as clients drew it.
class LimbPaths {
 public:
  LimbPaths() = default;

  /// For each hitbox in turn, `capsules` has a ball about its path, and then the path.
  LimbPaths(std::span<const WorldCapsule> capsules, std::size_t steps) : capsules_(capsules), steps_(steps) {}

  [[nodiscard]] std::size_t steps() const { return steps_; }
  [[nodiscard]] std::size_t size() const { return capsules_.size() / stride(); }
  [[nodiscard]] const WorldCapsule& ball(std::size_t hitbox) const { return capsules_[hitbox * stride()]; }
  [[nodiscard]] CapsulePath path(std::size_t hitbox) const {
    return capsules_.subspan(hitbox * stride() + 1, steps_ + 1);
  }

 private:
  [[nodiscard]] std::size_t stride() const { return steps_ + 2; }

  std::span<const WorldCapsule> capsules_;
  std::size_t steps_ = 0;
};

/// Traces an entity's limbs through a tick once, for all the swings that ask, whatever their lags.
class LimbTracer {
 public:
  /// `level` outlives this.
  explicit LimbTracer(const Level& level) : level_(level) {}

  /// Call it as each tick's swings begin. What the last tick's swings did not ask about gives up its memory.
  void next_round(Tick oldest);

  /// Into `tick` from the one before. The answer lasts until the next round, or the next call for that tick.
  [[nodiscard]] LimbPaths paths(const Entity& entity, Tick tick);

 private:
  struct Entry {
    EntityId id = 0;
    std::uint32_t steps = 0;
    std::size_t start = 0;  ///< In `Traced::capsules`.
  };

  /// All that has been asked of one tick.
  struct Traced {
    Tick tick = 0;
    std::uint64_t round = 0;     ///< The last in which it was asked about.
    std::vector<Entry> entries;  ///< By rising id.
    std::vector<WorldCapsule> capsules;
  };

  [[nodiscard]] Traced& traced_of(Tick tick);

  /// Appends what a `LimbPaths` holds, and returns its steps.
  std::uint32_t trace(const Entity& entity, Tick tick, std::vector<WorldCapsule>& capsules);

  const Level& level_;
  std::vector<Traced> ticks_;
  std::uint64_t round_ = 0;

  Posture posture_;
  HitRigScratch scratch_;
  std::vector<WorldCapsule> start_;
  std::vector<WorldCapsule> inside_;
  std::vector<WorldCapsule> end_;
};

}  // namespace footfall
