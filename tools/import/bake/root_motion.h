#pragma once

#include <cstdint>
#include <optional>
#include <span>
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

/// What a root follows, when that is not a joint: a centre of mass, or a path given by curves.
struct Anchor {
  glm::dvec3 position{0.0};                 ///< Metres, in the file's space.
  glm::dquat rotation{1.0, 0.0, 0.0, 0.0};  ///< From facing +Z. Only its yaw reaches the root.
  double feet = 0.0;                        ///< The height of the lower sole.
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

/// Settings that make the root follow its anchor exactly. `joint` is as `extract_root` describes.
[[nodiscard]] RootSettings unprojected_root(Index joint);

/// What was taken out of a run of poses.
struct RootPath {
  std::vector<RootDelta> roots;  ///< From the file's origin, one for each pose.
  std::vector<bool> carried;     ///< For each joint: root times pose gives the source. The rest stand still.
  bool rotation_baked = true;
};

/// Takes the root's movement out of `poses`. Throws Error if the settings need feet that `body` lacks.
/// `anchors` is empty, or has one for each pose. The root then follows them, and the settings' joint is one
/// that travels with them in the poses; kNone says that the poses are relative to the root already.
[[nodiscard]] RootPath extract_root(const Skeleton& skeleton, const Anatomy& body,
                                    const RootSettings& settings, std::span<const Anchor> anchors,
                                    std::vector<LocalPose>& poses);

/// How far a rotation turns about +Y, in radians.
[[nodiscard]] double yaw_of(const glm::dquat& rotation);

}  // namespace footfall
