#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/asset/character.h"

// What an update asks of clips, trees and transitions, worked out once and packed closely.

namespace footfall::anim {

/// How long an empty motion lasts, and a clip that is a single pose.
inline constexpr double kStillSeconds = 1.0;

/// A cycle is cut into this many equal bins, one for each bit of a word.
inline constexpr int kEventBins = 64;

struct ClipTraits {
  explicit ClipTraits(const Clip& clip);

  std::uint64_t event_bins = 0;  ///< Those that hold an event. Phase 1 is in the first.
  std::int64_t segments = 0;     ///< Between its root keys, if it has any and none of them turns.
  bool moves_body = false;  ///< One that animates only curves, such as a face, has no say in root motion.
};

/// What plays in a clip's place on one side of the mirror.
struct PlayedClip {
  const Clip* clip = nullptr;
  Index index = kNone;
  bool loop = false;
  double seconds = kStillSeconds;
  double offset = 0.0;  ///< Cycles.
};

[[nodiscard]] PlayedClip played_clip(const Character& character, Index index, bool mirrored);

/// How a state or a tree plays a motion. With neither a tree nor a clip, the motion is empty.
struct Branch {
  Index tree = kNone;
  Index clip = kNone;
  bool reversed = false;
  bool mirrored = false;
  double stretch = 1.0;  ///< Multiplies lengths.
  double offset = 0.0;   ///< Cycles.
};

[[nodiscard]] Branch branch_to(const Controller& controller, const BlendChild& child);

/// Leaves out what the state takes from parameters.
[[nodiscard]] Branch branch_to(const Controller& controller, Index motion, const State& state);

/// A transition's first condition, as a range of values. Most transitions get no further in most updates.
class Gate {
 public:
  explicit Gate(const Transition& transition);

  [[nodiscard]] const Transition& transition() const { return *transition_; }

  [[nodiscard]] bool is_shut(std::span<const double> parameters) const {
    if (parameter_ == kNone) return false;
    const double value = parameters[parameter_];
    return ((value >= low_) & (value <= high_)) == shut_within_;
  }

 private:
  const Transition* transition_;
  double low_ = 0.0;
  double high_ = 0.0;
  Index parameter_ = kNone;
  bool shut_within_ = true;
};

}  // namespace footfall::anim
