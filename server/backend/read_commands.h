#pragma once

#include <vector>

#include "server/world/commands.h"

namespace footfall {

namespace v1 {
class ApplyRequest;
}

/// Throws Error for a command that lacks a part. The room checks names and numbers.
[[nodiscard]] std::vector<Command> read_commands(const v1::ApplyRequest& request);

}  // namespace footfall
