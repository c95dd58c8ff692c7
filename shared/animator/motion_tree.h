#pragma once

#include <algorithm>

#include "shared/animator/tables.h"
#include "shared/asset/sampling.h"

namespace footfall::anim {

/// What a branch that is no tree plays.
[[nodiscard]] inline const PlayedClip& clip_of(Cast cast, const Branch& branch) {
  return *cast[slot_of(branch.clip, branch.mirrored)];
}

[[nodiscard]] inline Leaf leaf_of(const PlayedClip& played, const Branch& branch, double weight) {
  return {&played, branch.reversed, weight, played.loop ? branch.offset + played.offset : 0.0};
}

/// Appends the leaves of a tree to the scratch list, and returns its length in seconds. `memo` may be null.
[[nodiscard]] double flatten_tree(const View& view, const Branch& trunk, WeightMemo* memo);

/// Flattens a state's motion into leaves, in tree order, at the end of the scratch list. A blank state gets
/// none.
[[nodiscard]] inline Blend evaluate_motion(const View& view, const StateTable& state,
                                           WeightMemo* memo = nullptr) {
  if (state.blank) return {.seconds = kStillSeconds};
  Branch trunk = state.trunk;
  if (state.offset_parameter != kNone)
    trunk.offset = limited(view.parameters[state.offset_parameter], kMaxTime);
  if (state.mirror_parameter != kNone) trunk.mirrored = view.parameters[state.mirror_parameter] != 0.0;

  std::vector<Leaf>& leaves = view.scratch.leaves;
  const auto first = static_cast<std::uint32_t>(leaves.size());
  if (trunk.tree != kNone) {
    const double seconds = flatten_tree(view, trunk, memo);
    return {first, static_cast<std::uint32_t>(leaves.size()) - first, seconds};
  }
  const PlayedClip& played = clip_of(view.cast, trunk);
  leaves.emplace_back() = leaf_of(played, trunk, 1.0);
  return {first, 1, played.seconds};
}

/// Where a leaf's clip is at its state's `time`: in cycles, not wrapped or clamped.
[[nodiscard]] inline double cycles_at(const Leaf& leaf, double time) {
  const double cycles = time + leaf.offset;
  return leaf.reversed ? 1.0 - cycles : cycles;
}

/// The same place, in [0, 1].
[[nodiscard]] inline double phase_at(const Leaf& leaf, double time) {
  const double cycles = time + leaf.offset;
  const double phase = leaf.played->loop ? cycles - whole_cycles(cycles) : std::clamp(cycles, 0.0, 1.0);
  return leaf.reversed ? 1.0 - phase : phase;
}

}  // namespace footfall::anim
