#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "shared/asset/skeleton.h"

namespace footfall {

/// Which of a joint's channels a take has keys for.
struct AnimatedChannels {
  bool translation = false;
  bool rotation = false;
  bool scale = false;
};

/// One animation in a file. Times are seconds on the file's own time line; frame f is at f / frame_rate.
struct Take {
  std::string name;
  double start = 0.0;  ///< What a clip covers when it names no frames. Keys may lie outside it.
  double end = 0.0;
  double frame_rate = 30.0;
  std::vector<AnimatedChannels> animated;  ///< One for each joint.
  std::vector<std::string> curves;         ///< Its named floats: blend shapes and custom properties.
};

/// A model or animation file, already in our space: right-handed, +Y up, metres.
/// Each format derives from this, so that the rest of import knows none of them.
class SourceFile {
 public:
  virtual ~SourceFile() = default;

  /// Writes each joint's local transform at any time; outside the keys, the nearest holds.
  virtual void sample(std::size_t take, double seconds, std::span<Transform> locals) const = 0;

  /// Writes one value for each of the take's `curves`. Blend shapes run from 0 to 1.
  virtual void sample_curves(std::size_t /*take*/, double /*seconds*/, std::span<float> /*values*/) const {}

  Skeleton skeleton;
  std::vector<Take> takes;
  std::vector<std::string> warnings;  ///< What was guessed or ignored. The caller adds the file's name.
  bool skinned = false;               ///< It has a skinned mesh, so it is a character and not only a clip.

  /// For each joint, the scale of its top node that was moved into translations. Empty if there was none.
  std::vector<float> folded_scales;
};

}  // namespace footfall
