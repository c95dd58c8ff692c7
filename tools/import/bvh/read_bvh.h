#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "tools/import/source/source_file.h"

namespace footfall {

/// Reads BVH, which names neither its take nor its unit. `unit` is in metres; without it, a guess is made and
/// stated in the warnings. Throws Malformed.
[[nodiscard]] std::unique_ptr<SourceFile> read_bvh(std::string_view text, std::string_view take_name,
                                                   std::optional<double> unit);

}  // namespace footfall
