#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "tools/import/source/fbx_options.h"
#include "tools/import/source/source_file.h"

namespace footfall {

/// Reads FBX 7, binary or text. `unit`, in metres, replaces the file's own. Throws Malformed.
[[nodiscard]] std::unique_ptr<SourceFile> read_fbx(std::string_view bytes, std::optional<double> unit,
                                                   const FbxOptions& options);

}  // namespace footfall
