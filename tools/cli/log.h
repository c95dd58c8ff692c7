#pragma once

#include <cstdint>
#include <string_view>

namespace footfall {

enum class LogFormat : std::uint8_t { kText, kJson };

/// Sends spdlog's messages to standard error, each as one line whatever it holds. A thread of its own writes
/// them, so a log that nobody reads holds up no tick: it loses its oldest lines instead.
void start_log(LogFormat format, bool verbose);

/// Waits for the lines that are queued, for a second at most. False if they are still not written.
bool flush_log();

/// Says why the program fails: as `error: ...`, or as one more line of a JSON log.
void report_failure(std::string_view cause);

}  // namespace footfall
