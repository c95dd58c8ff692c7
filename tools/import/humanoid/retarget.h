#pragma once

#include <cstdint>
#include <memory>

#include "tools/import/bake/footage.h"
#include "tools/import/humanoid/avatar.h"

namespace footfall {

/// Which of two bodies' measures gives the ratio of their movements.
enum class Scaling : std::uint8_t {
  kHumanScale,  ///< As in Unity: the centre of mass follows the source's.
  kLegLength,   ///< The hips follow the source's, so that strides suit legs of any proportion.
};

struct RetargetOptions {
  bool mirror = false;      ///< Swaps left and right, in the pose and in the path.
  bool plant_feet = false;  ///< Foot IK: bends the legs so that the feet go where the source put them.
  Scaling scaling = Scaling::kHumanScale;  ///< Muscle clips know only the human scale.
};

/// Carries footage on the skeleton of `from` to that of `to`, with its times and named curves.
/// Its anchor is the body: the centre of mass, and the way that hips and shoulders face.
[[nodiscard]] Footage retarget(const Footage& footage, std::shared_ptr<const Avatar> from,
                               std::shared_ptr<const Avatar> to, const RetargetOptions& options);

/// A humanoid clip's root offsets, as Unity shows them. They apply after any mirroring.
struct BodyOffsets {
  double orientation = 0.0;  ///< Degrees.
  double level = 0.0;        ///< In human scales.
};

/// Completes the bake and based-upon switches in `root`, for footage that was put on `avatar`.
[[nodiscard]] RootSettings body_root(RootSettings root, const BodyOffsets& offsets, const Avatar& avatar);

}  // namespace footfall
