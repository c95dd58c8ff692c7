#pragma once

#include "shared/asset/clip.h"
#include "tools/import/bake/geometry.h"

namespace footfall {

/// The pose at one of a clip's keys, relative to its root.
[[nodiscard]] LocalPose pose_at_key(const Skeleton& skeleton, const Clip& clip, std::size_t key);

/// A clip's root motion, from its start straight to its end, over its length.
struct Travel {
  glm::dvec3 velocity{0.0};  ///< Metres a second, in the frame that it starts in.
  double speed = 0.0;        ///< Of the horizontal part.
  double turn_rate = 0.0;    ///< Radians a second about +Y.
};

[[nodiscard]] Travel measure_travel(const Clip& clip);

/// How a clip's last pose differs from its first, both relative to the root.
struct Seam {
  double metres = 0.0;   ///< Of the joint that is furthest off.
  double radians = 0.0;  ///< Likewise.
  bool matches = true;   ///< It would loop unnoticed.
  bool near = true;      ///< It was probably made to loop, if carelessly.
  bool returns = true;   ///< It comes back toward its first pose, as a rough gait does and a death does not.
};

[[nodiscard]] Seam measure_seam(const Skeleton& skeleton, const Clip& clip);

/// Whether the first key is far from the rest, as the T-pose is that opens many motion captures.
[[nodiscard]] bool starts_with_stray_pose(const Skeleton& skeleton, const Clip& clip);

}  // namespace footfall
