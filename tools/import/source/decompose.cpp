#include "tools/import/source/decompose.h"

#include <cmath>

namespace footfall {

Transform decompose(const glm::dmat4& matrix) {
  glm::dmat3 axes(matrix);
  glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  const double volume = glm::determinant(axes);
  if (volume < 0.0) scale.x = -scale.x;
  Transform transform{.translation = matrix[3], .scale = scale};
  if (std::abs(volume) < 1e-60) return transform;
  for (int axis = 0; axis < 3; ++axis) axes[axis] /= scale[axis];
  transform.rotation = glm::quat(glm::normalize(glm::quat_cast(axes)));
  return transform;
}

}  // namespace footfall
