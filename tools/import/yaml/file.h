#pragma once

#include <filesystem>

#include "tools/import/yaml/value.h"

// What all our YAML formats have in common. Both throw Error.

namespace footfall::yaml {

[[nodiscard]] Value read(const std::filesystem::path& path);

/// A file with no `version` has the first. Call this before the keys are checked, since a newer version may
/// have new ones.
void check_version(const Value& file, int newest);

}  // namespace footfall::yaml
