#pragma once

#include <string_view>

#include "shared/wire/protocol.h"

// Log lines that anyone can cause. Any thread may call these.

namespace footfall {

/// A warning, for the first twenty in each second. The rest are for debugging, so that they bury nothing.
void warn_of_client(std::string_view text);

/// That warning if the client is at fault, and otherwise a line for debugging.
void log_leaving(std::string_view address, const Status& status);

}  // namespace footfall
