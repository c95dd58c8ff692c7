#pragma once

#include "shared/math/transform.h"

namespace footfall {

/// Shear is lost, and a reflection becomes a negative scale. A matrix that flattens gives no rotation.
[[nodiscard]] Transform decompose(const glm::dmat4& matrix);

}  // namespace footfall
