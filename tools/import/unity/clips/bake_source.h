#pragma once

#include "tools/import/unity/clips/shot.h"

namespace footfall::unity {

/// The whole clip but for its name and its links to others. Its curves are added to `curves`. Throws Error.
[[nodiscard]] Clip bake_source(const ClipSource& source, const Shot& shot, const Rig& rig,
                               std::vector<Curve>& curves, Report& report);

}  // namespace footfall::unity
