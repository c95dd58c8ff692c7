#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/wire/entity_view.h"

namespace footfall {

/// Appends `events`, none of them later than `now`, to `bytes`. No events take no bytes.
void pack_events(std::span<const EntityEvent> events, Tick now, std::string& bytes);

/// Appends to `events`. False for bad bytes. The caller checks each event against its entity's schema.
[[nodiscard]] bool unpack_events(std::string_view bytes, Tick now, std::vector<EntityEvent>& events);

}  // namespace footfall
