#pragma once

#include <span>
#include <string>
#include <vector>

#include "shared/asset/index.h"
#include "shared/math/transform.h"

namespace footfall {

/// Any named node of a model: a bone, a socket or a door.
struct Joint {
  std::string name;      ///< As in the source; unique.
  Index parent = kNone;  ///< Earlier in the skeleton. There may be several top joints.
  Transform rest;        ///< The value of each channel that no clip animates.

  bool operator==(const Joint&) const = default;
};

using Skeleton = std::vector<Joint>;

/// Model-space matrices from one local transform for each joint. For import and tools; not for the tick.
[[nodiscard]] std::vector<glm::dmat4> model_matrices(const Skeleton& skeleton,
                                                     std::span<const Transform> locals);

/// False for the joint itself.
[[nodiscard]] bool descends_from(const Skeleton& skeleton, Index joint, Index ancestor);

[[nodiscard]] std::vector<Transform> rest_pose(const Skeleton& skeleton);

}  // namespace footfall
