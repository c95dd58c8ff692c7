#pragma once

#include <span>
#include <vector>

#include "shared/motion/level.h"
#include "shared/pose/two_bone.h"

namespace footfall {

/// Sets a pose's feet on a level, as `Character::foot_ik` asks. It remembers nothing, so a client and a hit
/// test get the same joints from the same snapshot. Immutable, and shared between threads.
class FootPlanter {
 public:
  /// `character` is validated.
  explicit FootPlanter(const Character& character);

  /// `joints` is a whole pose at scale 1, as `Poser` gives it, of an entity at `root`. On flat ground, in the
  /// air, or with no legs to set, nothing changes.
  void plant(const Level& level, const Root& root, double scale, std::span<JointPose> joints) const;

 private:
  struct Foot {
    posing::Limb leg;
    double ankle_height = 0.0;  ///< Metres over the ground when it stands.
  };

  std::vector<Foot> feet_;
  std::vector<Index> with_hips_;  ///< The hips, and all that hangs from them.
  double reach_;
  double radius_;  ///< Of the capsule.
};

}  // namespace footfall
