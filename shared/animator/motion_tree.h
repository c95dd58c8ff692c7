#pragma once

#include <algorithm>

#include "shared/animator/tables.h"
#include "shared/asset/sampling.h"

namespace footfall::anim {

/// Flattens a state's motion into leaves, in tree order, at the end of the scratch list. `memo` may be null.
[[nodiscard]] Blend flatten_motion(const View& view, const StateTable& state, WeightMemo* memo);

/// The same, except that a blank state gets no leaf.
[[nodiscard]] inline Blend evaluate_motion(const View& view, const StateTable& state,
                                           WeightMemo* memo = nullptr) {
  return state.blank ? Blend{.seconds = kStillSeconds} : flatten_motion(view, state, memo);
}

/// Where a leaf's clip is at its state's `time`: in cycles, not wrapped or clamped.
[[nodiscard]] inline double cycles_at(const Leaf& leaf, double time) {
  const double cycles = time + leaf.offset;
  return leaf.reversed ? 1.0 - cycles : cycles;
}

/// The same place, in [0, 1].
[[nodiscard]] inline double phase_at(const Leaf& leaf, double time) {
  if (leaf.clip == nullptr) return 0.0;
  const double cycles = time + leaf.offset;
  const double phase = leaf.clip->loop ? cycles - whole_cycles(cycles) : std::clamp(cycles, 0.0, 1.0);
  return leaf.reversed ? 1.0 - phase : phase;
}

}  // namespace footfall::anim
