#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/wire/entity_view.h"
#include "shared/wire/quantise.h"

namespace footfall {

/// A recipe entry less its phase and weight.
struct EntryShape {
  Index clip = kNone;
  std::uint8_t layer = 0;
  EntryRole role = EntryRole::kSource;
  std::uint8_t generation = 0;
  bool keeps = false;

  bool operator==(const EntryShape&) const = default;
};

/// A Posture as clients decode it, in whole steps of the wire's grids. All are final: wrapped and clamped.
struct PostureSteps {
  struct Entry {
    EntryShape shape;
    std::uint32_t phase = 0;   ///< From 0 to 2^phase_bits.
    std::uint32_t weight = 0;  ///< Positive; above 2^weight_bits in a direct blend.
  };

  std::array<std::int32_t, 3> position{};
  std::int32_t yaw = 0;  ///< Within half a turn of 0.
  std::uint32_t teleports = 0;
  float scale = 1.0f;                        ///< Decoded.
  std::vector<std::uint32_t> layer_weights;  ///< From 0 to 2^weight_bits.
  std::vector<Entry> entries;
  std::vector<IkGoal> goals;  ///< Decoded.
};

/// The root that these steps stand for.
[[nodiscard]] inline Root root_of(const std::array<std::int32_t, 3>& position, std::int32_t yaw) {
  return {
      {kPositionGrid.value(position[0]), kPositionGrid.value(position[1]), kPositionGrid.value(position[2])},
      wrap_angle(kYawGrid.value(yaw))};
}

}  // namespace footfall
