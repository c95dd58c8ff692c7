#pragma once

#include <memory>

#include "tools/import/source/source_file.h"

namespace footfall {

/// Exporters often convert units by scaling a top node by 0.01 or 100. This moves such a power of ten into
/// the translations below it, so that they are in metres. No joint's position changes, but by `scale`.
[[nodiscard]] std::unique_ptr<SourceFile> fold_unit_scales(std::unique_ptr<SourceFile> file, float scale);

/// Does the same to one local transform, given the scale that was folded out of its top node.
void fold_unit_scale(float folded, bool is_top, Transform& local);

}  // namespace footfall
