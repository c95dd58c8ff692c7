#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "tools/import/source/fbx_options.h"
#include "tools/import/source/source_file.h"

namespace footfall {

struct SourceOptions {
  /// Metres in one unit of the file. It replaces the file's own unit, or the guess for a BVH file.
  std::optional<double> unit;
  double scale = 1.0;  ///< Multiplies every length.
  FbxOptions fbx;
};

/// Whether the extension, in any letter case, is one that `open_source` reads.
[[nodiscard]] bool is_source_file(const std::filesystem::path& path);

/// Reads an FBX, glTF, GLB or BVH file. Throws an Error that names the file and the cause.
[[nodiscard]] std::unique_ptr<SourceFile> open_source(const std::filesystem::path& path,
                                                      const SourceOptions& options = {});

}  // namespace footfall
