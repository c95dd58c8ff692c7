#pragma once

#include <string>

namespace footfall {

/// This process's processor time, memory and descriptors, in Prometheus's text format and under its standard
/// names.
[[nodiscard]] std::string process_metrics();

}  // namespace footfall
