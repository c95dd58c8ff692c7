#pragma once

#include <memory>

#include "tools/import/source/source_file.h"

namespace footfall {

/// Exporters often convert units by scaling a top node by 0.01 or 100. This moves such a power of ten into
/// the translations below it, so that they are in metres. No joint's position changes.
[[nodiscard]] std::unique_ptr<SourceFile> fold_unit_scales(std::unique_ptr<SourceFile> file);

}  // namespace footfall
