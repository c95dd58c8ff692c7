#pragma once

#include "tools/import/character/draft.h"

// What the reader of clips needs to know of humanoids.

namespace footfall::yaml {

/// A whole take on the model: retargeted if both are humanoids of different rigs, or else bound by name.
[[nodiscard]] Footage read_take(const Value& clip, const Value& file, Source& source, std::size_t take,
                                const Draft& draft);

[[nodiscard]] inline bool is_retargeted(const Footage& footage) {
  return footage.anchor != nullptr;
}

/// Leaves out the frame of T-pose that opens many motion captures.
void skip_stray_pose(Footage& footage, const Draft& draft);

/// Puts the root under the body, if the footage starts away from its origin or facing away from +Z.
void centre_capture(const Footage& footage, RootSettings& root, const Draft& draft);

/// Mirrors a baked clip and its footage, if the entry asks for that.
void read_mirror(const Value& entry, Clip& clip, Footage& footage, const Draft& draft);

/// Makes a clip's twin, if it has one, its mirror image again.
void renew_twin(Index clip, Draft& draft);

}  // namespace footfall::yaml
