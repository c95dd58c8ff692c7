#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/hits/reach.h"
#include "server/hits/world_capsule.h"
#include "shared/motion/foot_planter.h"
#include "shared/wire/entity_view.h"

namespace footfall {

/// Working memory for placing hitboxes, of any character.
struct HitRigScratch {
  PoseScratch pose;
  std::vector<JointPose> joints;
};

/// Puts capsules on joints where a client draws them, and poses only the joints that they need.
/// Immutable, and shared between threads.
class HitRig {
 public:
  /// `character` is validated, and outlives this.
  HitRig(const Character& character, std::span<const Hitbox> shapes);

  /// Fills `capsules` with one for each shape.
  void place(const Posture& posture, const Level& level, HitRigScratch& scratch,
             std::vector<WorldCapsule>& capsules) const;

  /// The first shape that a sphere touches along `ray`, whose direction is of unit length.
  [[nodiscard]] std::optional<Contact> sweep(const Posture& posture, const Level& level, const Ray& ray,
                                             double radius, HitRigScratch& scratch) const;

  /// What holds them all, at scale 1, in this recipe and on the way to any other with the same answer.
  [[nodiscard]] Reach reach(const Recipe& recipe) const;

  /// Whether that depends on the recipe at all.
  [[nodiscard]] bool may_overshoot() const { return may_overshoot_; }

 private:
  void pose(const Posture& posture, const Level& level, HitRigScratch& scratch) const;

  std::vector<Index> joints_;  ///< Those that are posed. They rise, and include their ancestors.
  Poser poser_;
  FootPlanter planter_;
  std::vector<Hitbox> shapes_;   ///< On places in `joints_`, and relative to a JointPose.
  std::vector<double> extents_;  ///< From the joint of each to its further end.
  Reach reach_;
  bool may_overshoot_;
  const Character& character_;
};

}  // namespace footfall
