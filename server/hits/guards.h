#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/animator/animator.h"

namespace footfall {

/// A layer, or a state that is fading out, counts for guards and weapons while it has this much weight.
inline constexpr double kTellingWeight = 0.5;

using GuardSet = std::uint32_t;  ///< Bit i is `Character::guards[i]`.

/// Tells which of a character's guards are up, and what they stop. Immutable.
class Guards {
 public:
  /// Both outlive this.
  Guards(const Character& character, const Animator& animator);

  [[nodiscard]] GuardSet raised(ConstAnimatorState state) const;

  [[nodiscard]] bool is_invulnerable(GuardSet raised) const { return (raised & invulnerable_) != 0; }

  /// For an entity that faces `yaw`. `toward` points from it to where the blow comes from.
  [[nodiscard]] bool blocks(GuardSet raised, double yaw, const glm::dvec3& toward) const;

 private:
  struct GuardedLayer {
    Index layer = 0;
    std::vector<GuardSet> states;
  };

  const Animator& animator_;
  std::span<const Guard> guards_;
  std::vector<GuardedLayer> layers_;
  GuardSet invulnerable_ = 0;
};

}  // namespace footfall
