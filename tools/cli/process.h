#pragma once

namespace footfall {

/// Readies the process for a command that holds many connections and runs until it is told to stop:
/// logs go to standard error, descriptors are as many as allowed, and SIGINT and SIGTERM become a request.
void prepare_long_run(bool verbose);

/// Whether SIGINT or SIGTERM has come. A second one ends the process at once.
[[nodiscard]] bool stop_requested();

}  // namespace footfall
