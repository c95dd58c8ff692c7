#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "tools/import/source/source_file.h"

namespace footfall {

/// Reads glTF 2.0, as JSON or as GLB. `folder` holds its external buffers. `unit` is in metres, and is 1 by
/// the format's rules. `nodes` is set to the node of each joint. Throws Malformed.
[[nodiscard]] std::unique_ptr<SourceFile> read_gltf(std::string_view bytes,
                                                    const std::filesystem::path& folder,
                                                    std::optional<double> unit,
                                                    std::vector<std::size_t>* nodes = nullptr);

}  // namespace footfall
