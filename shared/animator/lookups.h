#pragma once

#include <algorithm>
#include <cstddef>

#include "shared/animator/bounds.h"
#include "shared/asset/character.h"

// What an update asks of clips and trees, worked out once and packed closely.

namespace footfall::anim {

/// How long an empty motion lasts, and a clip that is a single pose.
inline constexpr double kStillSeconds = 1.0;

/// What plays in a clip's place on one side of the mirror. The default is an empty motion.
struct PlayedClip {
  const Clip* clip = nullptr;
  const RootDelta* root = nullptr;  ///< Its keys; null if it has no root motion.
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

/// What plays in the place of each clip under one override, at its `slot_of`.
using Cast = const PlayedClip* const*;

/// kNone, the empty motion, comes first.
[[nodiscard]] inline std::size_t slot_of(Index clip, bool mirrored) {
  return 2 * std::size_t{static_cast<Index>(clip + 1)} + (mirrored ? 1 : 0);
}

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

}  // namespace footfall::anim
