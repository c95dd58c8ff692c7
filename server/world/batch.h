#pragma once

#include <span>
#include <string_view>

#include "server/world/roster.h"

namespace footfall {

/// Rehearses a batch on copies of the entities that it touches, and applies it only if all of it went
/// through.
[[nodiscard]] Applied apply_batch(std::span<const Command> batch, OnMissing on_missing,
                                  const RoomSettings& settings, Simulation& simulation, Roster& roster);

/// The first for an empty name. Throws Refusal if there is none.
[[nodiscard]] Index character_named(const RoomSettings& settings, std::string_view name);

}  // namespace footfall
