#pragma once

#include <string>

namespace footfall {

/// This process's processor time and memory, in Prometheus's text format and under its standard names.
[[nodiscard]] std::string process_metrics();

}  // namespace footfall
