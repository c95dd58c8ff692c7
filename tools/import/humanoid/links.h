#pragma once

#include <utility>
#include <vector>

#include "tools/import/humanoid/avatar.h"

namespace footfall {

/// A joint of the target turns as a joint of the source does, or somewhere between two.
struct Link {
  Index first = kNone;  ///< kNone follows the joint's parent.
  Index second = kNone;
  double fraction = 0.0;
};

/// Which joints of one avatar drive which of another.
struct Links {
  std::vector<Link> turns;                      ///< One for each of the target's joints.
  std::vector<Index> driven;                    ///< The linked ones and those between them, from the hips.
  std::vector<std::pair<Index, Index>> copied;  ///< Target and source: joints that the two rigs share.
  bool same_rig = false;
};

/// Whether two avatars have the same bones, standing in the same T-pose.
[[nodiscard]] bool same_rig(const Avatar& from, const Avatar& to);

[[nodiscard]] Links link_avatars(const Avatar& from, const Avatar& to, bool mirror);

}  // namespace footfall
