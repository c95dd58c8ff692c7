#pragma once

#include <algorithm>

#include "server/hits/guards.h"

namespace footfall {

/// Whether a layer's current state still counts for guards and weapons. An interruption starts the progress
/// again, but what then fades out is a still pose, and no longer that state.
[[nodiscard]] inline bool source_counts(const LayerStatus& status, Index layer, const Recipe& recipe) {
  return 1.0 - status.progress >= kTellingWeight &&
         std::ranges::none_of(recipe.entries, [&](const RecipeEntry& entry) {
           return entry.layer == layer && entry.role == EntryRole::kFrozen;
         });
}

}  // namespace footfall
