#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/import/bake/body.h"
#include "tools/import/bake/geometry.h"

namespace footfall {

/// Where one component of the root lies, relative to the joint that it follows.
enum class BasedUpon : std::uint8_t {
  kOriginal,  ///< At the file's origin when the clip starts.
  kBody,      ///< On the joint.
  kFeet,      ///< At the lowest joint of either foot. For height only.
};

struct RootSettings {
  Index joint = kNone;                ///< What the root follows. kNone gives no root motion.
  std::optional<bool> bake_rotation;  ///< Unset bakes it unless the clip really turns.
  bool bake_y = true;
  bool bake_xz = false;
  BasedUpon rotation_basis = BasedUpon::kOriginal;
  BasedUpon y_basis = BasedUpon::kOriginal;
  BasedUpon xz_basis = BasedUpon::kOriginal;
  double yaw_offset = 0.0;  ///< Radians.
  double y_offset = 0.0;    ///< Metres.
};

/// What was taken out of a run of poses.
struct RootPath {
  std::vector<RootDelta> roots;  ///< From the file's origin, one for each pose.
  std::vector<bool> carried;     ///< For each joint: root times pose gives the source. The rest stand still.
  bool rotation_baked = true;
};

/// Takes the root's movement out of `poses`. Throws Error if the settings need feet that `body` lacks.
[[nodiscard]] RootPath extract_root(const Skeleton& skeleton, const Body& body, const RootSettings& settings,
                                    std::vector<LocalPose>& poses);

/// How far a rotation turns about +Y, in radians.
[[nodiscard]] double yaw_of(const glm::dquat& rotation);

}  // namespace footfall
