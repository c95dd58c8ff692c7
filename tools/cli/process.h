#pragma once

#include <functional>

#include "tools/cli/log.h"

namespace footfall {

/// Readies the process for a command that holds many connections and runs until it is told to stop:
/// the log starts, descriptors are as many as allowed, and SIGINT and SIGTERM become a request.
void prepare_long_run(bool verbose, LogFormat format = LogFormat::kText);

/// Whether SIGINT or SIGTERM has come. A second one ends the process at once.
[[nodiscard]] bool stop_requested();

/// Gives whether `condition` came to hold within the time, which may be infinite.
bool wait_until(const std::function<bool()>& condition, double seconds);

/// If the process is still there after this long, it logs an error and exits with 1.
void exit_within(double seconds);

}  // namespace footfall
