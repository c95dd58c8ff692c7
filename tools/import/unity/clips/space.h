#pragma once

#include <glm/gtc/quaternion.hpp>

namespace footfall::unity {

/// Negates X. That takes Unity's space to ours, and it swaps left for right.
template <typename T>
[[nodiscard]] glm::vec<3, T> reflect(const glm::vec<3, T>& position) {
  return {-position.x, position.y, position.z};
}

template <typename T>
[[nodiscard]] glm::qua<T> reflect(const glm::qua<T>& rotation) {
  return {rotation.w, rotation.x, -rotation.y, -rotation.z};
}

}  // namespace footfall::unity
