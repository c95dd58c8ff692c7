#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "tools/simulate/session.h"

namespace footfall::simulation {

/// By tick, and within a tick in the order written.
using Script = std::multimap<std::int64_t, Command>;

/// Throws an Error that starts with `file` and the line.
[[nodiscard]] Script read_script(std::string_view text, std::string_view file, const Archetype& archetype);

}  // namespace footfall::simulation
