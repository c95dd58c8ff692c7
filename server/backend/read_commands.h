#pragma once

#include "server/backend/command_batch.h"

namespace footfall {

namespace v1 {
class ApplyRequest;
}

/// Throws Error for a command that lacks a part. The room checks names and numbers.
[[nodiscard]] CommandBatch read_commands(const v1::ApplyRequest& request);

}  // namespace footfall
