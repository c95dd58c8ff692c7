#pragma once

#include <string>
#include <vector>

#include "tools/import/bake/geometry.h"
#include "tools/import/source/source_file.h"

namespace footfall {

/// Carries poses from a file's skeleton to a character's, by joint name. Matched joints land where the file
/// puts them in model space, whatever top nodes and units the two have. It does not retarget.
class Binding {
 public:
  /// Throws Error if no joint matches.
  Binding(Skeleton source, Skeleton target);

  [[nodiscard]] LocalPose apply(const LocalPose& source_pose) const;

  /// The same channels, for each of the character's joints.
  [[nodiscard]] std::vector<AnimatedChannels> apply(const std::vector<AnimatedChannels>& animated) const;

  /// Whether the source has this joint of the character's, where the character has it on its parent.
  [[nodiscard]] bool fits(Index joint) const;

  /// What of this take will be lost or look wrong.
  [[nodiscard]] std::vector<std::string> warnings(const Take& take) const;

 private:
  struct Link {
    Index source = kNone;
    bool direct = false;  ///< Its parent is linked to its source's parent, so local transforms carry over.
    double unit = 1.0;    ///< The size of the source's local space over that of the joint's own, at rest.
  };

  void unlink_differing_tops();

  /// Whether a joint's seat on its parent differs in the source, by more than this share of its length.
  [[nodiscard]] bool is_reshaped(std::size_t joint, double share) const;

  Skeleton source_;
  Skeleton target_;
  std::vector<Link> links_;  ///< One for each of the target's joints.
};

}  // namespace footfall
