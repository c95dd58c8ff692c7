#pragma once

#include <cstdint>
#include <vector>

#include "shared/asset/character.h"

namespace footfall::starter {

enum class Drive : std::uint8_t { kSpeed, kForward, kRight, kTurnRight };

/// A parameter that the stick should drive, and the values at which its tree has children.
struct DrivenAxis {
  Index parameter = 0;
  Drive drive = Drive::kSpeed;
  double sign = 1.0;  ///< -1 if it falls as the character goes that way.
  double walk = 1.0;  ///< The least size of a value other than 0,
  double run = 1.0;   ///< and the greatest.
};

struct Locomotion {
  std::vector<DrivenAxis> axes;
  bool in_place = true;  ///< None of the first layer's looping clips travels.

  [[nodiscard]] bool has(Drive drive) const;
};

/// Reads the first layer's blend trees: by how their clips move where they do, and else by the parameters'
/// names.
[[nodiscard]] Locomotion find_locomotion(const Character& character);

}  // namespace footfall::starter
