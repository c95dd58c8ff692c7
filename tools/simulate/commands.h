#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/simulate/script_value.h"
#include "tools/simulate/session.h"

namespace footfall::simulation {

/// The keys of a script line, apart from `tick`.
[[nodiscard]] std::vector<std::string> command_names();

/// `name` is one of those. Throws Error.
[[nodiscard]] Command read_command(std::string_view name, const Value& value, const Archetype& archetype);

}  // namespace footfall::simulation
