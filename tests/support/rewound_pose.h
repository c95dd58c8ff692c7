#pragma once

#include <vector>

#include "server/world/entity.h"

namespace footfall {

/// An entity's joints as a client drew them, feet planted and all. Reuse it: once grown, it allocates
/// nothing.
class RewoundPose {
 public:
  /// At a fractional tick of the last second. `entity` has ticked, in `level`.
  void rewind(const Entity& entity, double tick, const Level& level);

  [[nodiscard]] const Posture& posture() const { return posture_; }

  /// Model space, in the skeleton's order.
  [[nodiscard]] std::span<const JointPose> joints() const { return joints_; }

 private:
  Posture posture_;
  std::vector<JointPose> joints_;
  PoseScratch scratch_;
};

}  // namespace footfall
