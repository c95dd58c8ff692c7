#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "shared/wire/quantise.h"
#include "shared/wire/schema.h"

// The order of status channels: the root, the scale, each parameter, each curve, then a group for each layer.

namespace footfall::status {

inline constexpr std::size_t kYaw = 3;  ///< After x, y and z.
inline constexpr std::size_t kRootChannels = 4;
inline constexpr std::size_t kScale = kRootChannels;
inline constexpr std::size_t kFirstParameter = kScale + 1;
enum LayerChannel : std::size_t { kLayerWeight, kTime, kNextTime, kProgress, kLayerChannels };

[[nodiscard]] inline std::size_t first_of_layer(const Schema& schema, std::size_t layer) {
  return kFirstParameter + schema.parameters.size() + schema.curves.size() + layer * kLayerChannels;
}

using RootSteps = std::array<std::int64_t, kRootChannels>;

[[nodiscard]] inline RootSteps root_steps(const glm::dvec3& position, double yaw) {
  return {kPositionGrid.steps(position.x), kPositionGrid.steps(position.y), kPositionGrid.steps(position.z),
          wrapped_yaw(kYawGrid.steps(yaw))};
}

}  // namespace footfall::status
