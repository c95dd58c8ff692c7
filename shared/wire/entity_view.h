#pragma once

#include <cstdint>
#include <vector>

#include "shared/animator/output.h"
#include "shared/pose/poser.h"
#include "shared/wire/protocol.h"

namespace footfall {

/// Enough to place every joint of an entity in the world.
struct Posture {
  Root root;
  std::uint32_t teleports = 0;  ///< Changes when the root jumps.
  float scale = 1.0f;           ///< Of the whole model.
  Recipe recipe;                ///< Has layer weights alone in any mode but `PoseMode::kRecipe`.

  /// The world position of a point in model space, such as a posed joint.
  [[nodiscard]] glm::dvec3 to_world(const glm::vec3& model_point) const {
    return footfall::to_world(root, glm::dvec3(model_point * scale));
  }

  bool operator==(const Posture&) const = default;
};

/// All that a snapshot says of one entity. Lists are in the order of its character's schema.
struct EntityView {
  Posture posture;
  glm::dvec3 displacement{0.0};  ///< The root delta: metres in world space over one tick, teleports excluded.
  double turn = 0.0;             ///< Radians over that tick.
  std::vector<double> parameters;
  std::vector<float> curves;
  std::vector<LayerStatus> layers;
  std::vector<JointPose> joints;  ///< Only in `PoseMode::kJoints`. Model space, in the skeleton's order.

  bool operator==(const EntityView&) const = default;
};

/// An animator's event, with when and to whom it happened.
struct EntityEvent {
  Tick tick = 0;
  EntityId entity = 0;
  AnimatorEvent event;

  bool operator==(const EntityEvent&) const = default;
};

}  // namespace footfall
