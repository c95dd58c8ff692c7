#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/animator/bounds.h"
#include "shared/asset/character.h"
#include "shared/asset/sampling.h"

// What an update asks of clips, trees and transitions, worked out once and packed closely.

namespace footfall::anim {

/// How long an empty motion lasts, and a clip that is a single pose.
inline constexpr double kStillSeconds = 1.0;

/// What plays in a clip's place on one side of the mirror. The default is an empty motion.
struct PlayedClip {
  const Clip* clip = nullptr;
  Index index = kNone;
  bool loop = false;
  bool moves_body = false;  ///< One that animates only curves, such as a face, has no say in root motion.
  bool turns = false;
  double seconds = kStillSeconds;
  double offset = 0.0;  ///< Cycles.
  double gravity_weight = 1.0;
  double segments = 0.0;   ///< Between its root keys.
  glm::dvec3 stride{0.0};  ///< Metres in a cycle, with every step taken in the frame that the root then has.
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

/// `child`, with all that the state and the trees above hand down to it.
[[nodiscard]] inline Branch joined(const Branch& above, const Branch& child) {
  return {.tree = child.tree,
          .clip = child.clip,
          .reversed = above.reversed != child.reversed,
          .mirrored = above.mirrored != child.mirrored,
          .stretch = std::min(above.stretch * child.stretch, kMaxTime),
          .offset = above.offset + child.offset};
}

/// The parts of a state's cycle in which its clips have events. Most updates touch none of them.
class EventTimes {
 public:
  /// At a time of the state, not wrapped.
  void add(double time) { bins_ |= std::uint64_t{1} << bin_of(time); }
  void add_all() { bins_ = ~std::uint64_t{0}; }
  [[nodiscard]] bool empty() const { return bins_ == 0; }

  /// False only if no event lies between two times, in either order, or within the tolerance of them.
  [[nodiscard]] bool any_between(double from, double to) const {
    if (empty()) return false;
    const double earliest = std::min(from, to) - kMargin;
    const double bins = (std::max(from, to) + kMargin - earliest) * kBins + 2.0;  // Both ends may be partial.
    if (bins >= kBins) return true;
    return (std::rotr(bins_, bin_of(earliest)) & ((std::uint64_t{1} << static_cast<int>(bins)) - 1)) != 0;
  }

 private:
  static constexpr int kBins = 64;
  static constexpr double kMargin = 2.0 * kTimeTolerance;

  static int bin_of(double time) {
    const double phase = time - whole_cycles(time);
    return static_cast<int>(phase * kBins) % kBins;
  }

  std::uint64_t bins_ = 0;  ///< A bit for each equal part of the cycle.
};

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
