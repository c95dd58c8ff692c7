#pragma once

#include <functional>
#include <memory>

#include "tools/import/bake/footage.h"
#include "tools/import/humanoid/stance.h"

namespace footfall {

/// The default person's skeleton, made over as another artist would have built it.
class Figure {
 public:
  Figure();

  /// Turns a bone, and all below it, in model space.
  Figure& bend(HumanBone bone, const glm::dvec3& axis, double degrees);

  /// Scales the offsets of a bone and its opposite. Legs stay on the ground.
  Figure& stretch(HumanBone bone, float factor);

  Figure& remove(HumanBone bone);
  Figure& move(const glm::vec3& metres);

  /// Gives each joint axes of its own, and puts all under a top joint that scales centimetres. No joint
  /// moves.
  Figure& scramble();

  [[nodiscard]] std::shared_ptr<const Avatar> avatar() const;

  Skeleton skeleton;
};

[[nodiscard]] Stance stance_at(const Footage& footage, const Avatar& avatar, double time);

/// One second of a pose, which `pose` makes from the T-pose.
[[nodiscard]] Footage still(const Avatar& avatar, const std::function<void(Stance&)>& pose);

[[nodiscard]] double degrees_between(const glm::dquat& a, const glm::dquat& b);
[[nodiscard]] double degrees_between(const glm::dvec3& a, const glm::dvec3& b);

}  // namespace footfall
