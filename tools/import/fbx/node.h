#pragma once

#include <cstdint>
#include <span>

#include "shared/asset/skeleton.h"
#include "tools/import/fbx/scene.h"

namespace footfall::fbx {

/// A Transform in the file's axes and units.
struct Local {
  glm::dvec3 translation{0.0};
  glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
  glm::dvec3 scale{1.0};
};

/// How a parent's scale reaches a node, in the order of FBX's InheritType.
enum class Inherit : std::uint8_t {
  kAlongOwnAxes,   ///< RrSs: the ancestors' scale applies after the node's rotation, so nothing shears.
  kMatrixProduct,  ///< RSrs: as in our skeletons.
  kNotFromParent,  ///< Rrs: as the first, less the parent's own scale. Maya's "segment scale compensate".
};

/// What a Model says about its place, when no take animates it.
struct Node {
  explicit Node(const Properties& properties);

  /// Euler angles in degrees, in this node's rotation order.
  [[nodiscard]] glm::dquat from_euler(const glm::dvec3& degrees) const;

  /// Folds pivots, offsets and the pre- and post-rotation into the three channels that takes animate.
  [[nodiscard]] Local fold(const Local& channels) const;

  [[nodiscard]] bool rotation_moves_origin() const;
  [[nodiscard]] bool scale_moves_origin() const;

  glm::dvec3 translation;
  glm::dvec3 euler;
  glm::dvec3 scale;
  glm::dvec3 rotation_offset;
  glm::dvec3 rotation_pivot;
  glm::dvec3 scaling_offset;
  glm::dvec3 scaling_pivot;
  glm::dquat pre_rotation{1.0, 0.0, 0.0, 0.0};
  glm::dquat inverse_post_rotation{1.0, 0.0, 0.0, 0.0};
  std::size_t rotation_order = 0;
  Inherit inherit;
};

/// Rewrites translations and scales so that plain matrix products put each joint where its inherit type does.
/// Positions are always exact. Axes are too, except below a non-uniform scale, where they would need a shear.
void apply_inherit_types(const Skeleton& skeleton, std::span<const Node> nodes, std::span<Local> locals);

}  // namespace footfall::fbx
