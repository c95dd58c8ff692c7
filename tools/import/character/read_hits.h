#pragma once

#include "tools/import/character/draft.h"

// What a character is hit on, and hits with: its hitboxes, weapons and guards.

namespace footfall::yaml {

/// After `read_body`. A humanoid whose file gives none has them made for it.
void read_hitboxes(const Value& file, Draft& draft);

/// Once all the states and clips are there, mirrored twins too.
void read_melee(const Value& file, Draft& draft);

// read_fittings.cpp
/// The events that have this name, and whichever of a clip and payloads `filter` gives; one or more.
[[nodiscard]] std::vector<ClipEventId> find_events(const Value& name, const Value& filter,
                                                   const std::vector<Clip>& clips);

}  // namespace footfall::yaml
