#pragma once

#include <memory>
#include <span>

#include "shared/pose/poser.h"

namespace footfall {

/// What a recipe means, in plain glm and one joint at a time. It expects sensible recipes, and owns its
/// working memory.
class ReferencePoser {
 public:
  explicit ReferencePoser(const Character& character);
  ~ReferencePoser();

  /// The layers mixed, before IK. Lasts until the next call.
  std::span<const Transform> mix(const Recipe& recipe);

  void pose(const Recipe& recipe, std::span<JointPose> joints);

 private:
  struct Mixers;
  const Character& character_;
  std::unique_ptr<Mixers> mixers_;
};

/// Two-bone IK on a whole pose, for limbs that are bent and whose bones have some length.
void solve_reference_ik(const Character& character, const IkGoal& goal, std::span<JointPose> joints);

}  // namespace footfall
