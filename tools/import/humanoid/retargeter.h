#pragma once

#include <memory>
#include <vector>

#include "tools/import/humanoid/feet.h"
#include "tools/import/humanoid/links.h"
#include "tools/import/humanoid/retarget.h"

namespace footfall {

/// Carries poses from one avatar to another.
class Retargeter {
 public:
  /// `ground` is the height that the source stands on.
  Retargeter(std::shared_ptr<const Avatar> from, std::shared_ptr<const Avatar> to,
             const RetargetOptions& options, double ground = 0.0);

  [[nodiscard]] LocalPose apply(const LocalPose& source_pose) const;

  /// The channels that those poses animate.
  [[nodiscard]] std::vector<AnimatedChannels> apply(const std::vector<AnimatedChannels>& animated) const;

  /// The height of the source's lower sole, at the target's size.
  [[nodiscard]] double feet_height(const LocalPose& source_pose) const;

 private:
  [[nodiscard]] bool by_legs() const { return options_.scaling == Scaling::kLegLength; }

  template <typename Value>
  [[nodiscard]] Value seen(const Value& value) const {
    return options_.mirror ? reflected(value) : value;
  }

  /// Where a point of the source's world lies in the target's.
  [[nodiscard]] glm::dvec3 scaled(const glm::dvec3& point) const;

  void place_body(const Stance& source, Stance& stance) const;
  [[nodiscard]] FootGoal goal_of(const Stance& source, Side side) const;

  std::shared_ptr<const Avatar> from_;
  std::shared_ptr<const Avatar> to_;
  RetargetOptions options_;
  Links links_;
  double ratio_;  ///< The target's size over the source's.
  double ground_;
};

}  // namespace footfall
