#pragma once

#include <array>
#include <memory>
#include <vector>

#include "tools/import/fbx/curve.h"
#include "tools/import/fbx/node.h"

namespace footfall::fbx {

/// An AnimationCurveNode: up to three components of one property, each a curve or a constant.
struct Channels {
  std::array<std::shared_ptr<const Curve>, 3> curves;  ///< Null, or with keys.
  glm::dvec3 constants{0.0};

  [[nodiscard]] bool has_keys() const { return curves[0] || curves[1] || curves[2]; }
  [[nodiscard]] glm::dvec3 evaluate(double seconds) const;
};

/// How an animation layer combines with those below it. The default replaces them.
struct Blend {
  Channels percent{.constants = glm::dvec3(100.0)};
  bool additive = false;
  bool rotation_by_channel = true;  ///< Blends Euler angles, rather than rotations.
  bool scale_multiplies = false;    ///< When additive.
};

/// One property's animation in a take, from the lowest layer up.
struct Track {
  struct Layer {
    Channels channels;
    Blend blend;
  };

  std::vector<Layer> layers;

  /// Each starts from `rest`, the value with no animation.
  [[nodiscard]] glm::dvec3 evaluate(double seconds, glm::dvec3 rest) const;
  [[nodiscard]] glm::dvec3 evaluate_scale(double seconds, glm::dvec3 rest) const;
  [[nodiscard]] glm::dquat evaluate_rotation(double seconds, const Node& rest) const;

  [[nodiscard]] bool has_keys() const;

  /// Whether any key or constant is not `rest`.
  [[nodiscard]] bool departs_from(const glm::dvec3& rest) const;

  /// Whether an angle leaps from one frame to the next, as baked Euler angles do where they wrap or flip.
  [[nodiscard]] bool leaps(double frame_rate) const;
};

}  // namespace footfall::fbx
