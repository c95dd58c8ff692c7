#pragma once

#include "server/world/commands.h"

namespace footfall {

namespace v1::recording {
class Command;
}

/// Keeps every bit that the simulation reads, and no player's name. `message` is clear.
/// Throws Error for a kind that no journal holds.
void write_command(const Command& command, v1::recording::Command& message);

/// Throws Error if the message does not have the fields of its kind.
[[nodiscard]] Command read_command(const v1::recording::Command& message);

}  // namespace footfall
