#include "tools/import/fbx/node.h"

#include <algorithm>
#include <array>
#include <vector>

#include "tools/import/source/malformed.h"

namespace footfall::fbx {
namespace {

/// By RotationOrder, the axes in the order that they turn. The last is "spheric XYZ", which has XYZ's angles.
constexpr std::array<std::array<int, 3>, 7> kRotationOrders = {
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}, {0, 1, 2}}};

glm::dquat euler_rotation(const glm::dvec3& degrees, std::size_t order) {
  glm::dquat rotation(1.0, 0.0, 0.0, 0.0);
  for (const int axis : kRotationOrders[order]) {
    glm::dvec3 direction(0.0);
    direction[axis] = 1.0;
    rotation = glm::angleAxis(glm::radians(degrees[axis]), direction) * rotation;
  }
  return rotation;
}

glm::dmat3 scaled(glm::dmat3 matrix, const glm::dvec3& scale) {
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
  return matrix;
}

bool all_plausible(const glm::dvec3& vector) {
  return is_plausible(vector.x) && is_plausible(vector.y) && is_plausible(vector.z);
}

/// A joint's axes in model space. FBX gives `rotation * stretch`; our matrix products give `product`.
struct Axes {
  glm::dmat3 rotation{1.0};
  glm::dmat3 stretch{1.0};
  glm::dmat3 inherited{1.0};  ///< `stretch` without the joint's own scale.
  glm::dmat3 product{1.0};
};

glm::dmat3 inherited_stretch(const Axes& parent, const glm::dmat3& rotation, Inherit inherit) {
  if (inherit == Inherit::kAlongOwnAxes) return parent.stretch;
  if (inherit == Inherit::kNotFromParent) return parent.inherited;
  return glm::transpose(rotation) * parent.stretch * rotation;
}

}  // namespace

Node::Node(const Properties& properties)
    : translation(properties.vector("Lcl Translation")),
      euler(properties.vector("Lcl Rotation")),
      scale(properties.vector("Lcl Scaling", 1.0)),
      rotation_offset(properties.vector("RotationOffset")),
      rotation_pivot(properties.vector("RotationPivot")),
      scaling_offset(properties.vector("ScalingOffset")),
      scaling_pivot(properties.vector("ScalingPivot")),
      inherit(static_cast<Inherit>(properties.choice("InheritType", 3))) {
  if (properties.integer("RotationActive", 0) == 0) return;
  rotation_order = properties.choice("RotationOrder", kRotationOrders.size());
  // These two are XYZ whatever the rotation order.
  pre_rotation = euler_rotation(properties.vector("PreRotation"), 0);
  inverse_post_rotation = glm::conjugate(euler_rotation(properties.vector("PostRotation"), 0));
}

glm::dquat Node::from_euler(const glm::dvec3& degrees) const {
  return euler_rotation(degrees, rotation_order);
}

Local Node::fold(const Local& channels) const {
  const glm::dquat rotation = pre_rotation * channels.rotation * inverse_post_rotation;
  const glm::dvec3 scaled_origin = scaling_offset + scaling_pivot - channels.scale * scaling_pivot;
  const glm::dvec3 origin = rotation_offset + rotation_pivot + rotation * (scaled_origin - rotation_pivot);
  return {channels.translation + origin, rotation, channels.scale};
}

bool Node::rotation_moves_origin() const {
  return rotation_pivot != scaling_offset || scale_moves_origin();
}

bool Node::scale_moves_origin() const {
  return scaling_pivot != glm::dvec3(0.0);
}

void apply_inherit_types(const Skeleton& skeleton, std::span<const Node> nodes, std::span<Local> locals) {
  const auto is_unscaled = [](const Local& local) { return local.scale == glm::dvec3(1.0); };
  const auto is_plain = [](const Node& node) { return node.inherit == Inherit::kMatrixProduct; };
  if (std::ranges::all_of(locals, is_unscaled) || std::ranges::all_of(nodes, is_plain)) return;

  std::vector<Axes> axes(skeleton.size());
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    const Axes parent = skeleton[joint].parent == kNone ? Axes{} : axes[skeleton[joint].parent];
    Local& local = locals[joint];
    const glm::dmat3 rotation = glm::mat3_cast(local.rotation);
    Axes& own = axes[joint];
    own.rotation = parent.rotation * rotation;
    own.inherited = inherited_stretch(parent, rotation, nodes[joint].inherit);
    own.stretch = scaled(own.inherited, local.scale);

    const glm::dmat3 to_parent = glm::inverse(parent.product);
    const glm::dvec3 translation = to_parent * parent.rotation * parent.stretch * local.translation;
    const glm::dmat3 stretch = glm::transpose(rotation) * to_parent * own.rotation * own.stretch;
    const glm::dvec3 scale(stretch[0][0], stretch[1][1], stretch[2][2]);
    if (all_plausible(translation) && all_plausible(scale)) {  // Nothing undoes a parent's scale of zero.
      local.translation = translation;
      local.scale = scale;
    }
    own.product = parent.product * scaled(rotation, local.scale);
  }
}

}  // namespace footfall::fbx
