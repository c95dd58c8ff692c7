#pragma once

#include <cstdint>
#include <vector>

#include "tools/import/fbx/record.h"
#include "tools/import/fbx/settings.h"

namespace footfall::fbx {

enum class Interpolation : std::uint8_t { kHold, kHoldNext, kLinear, kCubic };

/// A key, and the segment that runs from it to the next.
struct Key {
  static constexpr float kPlainWeight = 1.0f / 3.0f;

  double time = 0.0;  ///< Seconds.
  float value = 0.0f;
  float start_slope = 0.0f;           ///< Per second.
  float end_slope = 0.0f;             ///< Per second.
  float start_weight = kPlainWeight;  ///< A handle's length, as a share of the segment.
  float end_weight = kPlainWeight;
  Interpolation interpolation = Interpolation::kLinear;
};

/// What a curve does beyond one of its ends.
struct Extrapolation {
  /// By the letters that files use.
  enum class Mode : char { kHold = 'C', kRepeat = 'R', kMirror = 'M', kKeepSlope = 'K', kAccumulate = 'A' };

  Mode mode = Mode::kHold;
  double repeats = 0.0;  ///< May be infinite.
};

struct Curve {
  std::vector<Key> keys;  ///< By rising time.
  Extrapolation before;
  Extrapolation after;

  /// The curve must have a key.
  [[nodiscard]] double evaluate(double seconds) const;
};

/// From an AnimationCurve record.
[[nodiscard]] Curve read_curve(const Record& record, const Settings& settings);

}  // namespace footfall::fbx
