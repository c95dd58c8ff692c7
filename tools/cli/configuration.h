#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/cli/command_line.h"

// Settings from beyond the command line. The option --view-radius is also the variable FOOTFALL_VIEW_RADIUS,
// and the key view_radius of a configuration file. docs/operations.md has the format.

namespace footfall {

/// One that was given, somewhere.
struct Setting {
  std::string key;
  std::vector<std::string> values;
  std::string source;  ///< "flag", a variable's name, or a file and line.
};

struct Configuration {
  std::vector<Setting> settings;
  std::vector<std::string> warnings;
};

/// Sets each of `options` that no flag gave from its variable, or else from the file, which may be empty for
/// none. Throws an Error that says where a bad value is.
[[nodiscard]] Configuration configure(const std::vector<Option>& options, const std::filesystem::path& file);

}  // namespace footfall
