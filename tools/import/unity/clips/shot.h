#pragma once

#include "tools/import/bake/bake.h"
#include "tools/import/unity/clips/rig.h"

namespace footfall::unity {

/// A clip on the rig, ready to bake.
struct Shot {
  Footage footage;
  BakeSettings settings;
  bool humanoid = false;
  bool root_as_it_stands = false;  ///< The root follows a path of its own, whatever the clip's settings say.
};

/// Retargets, decodes or binds the clip, and finds what its root follows. A `twin` is the clip that a
/// mirrored state plays in its place. Throws Error.
[[nodiscard]] Shot stage(const ClipSource& source, bool twin, const Rig& rig, Models& models);

/// A take as its file has it, on joints of the same names. Throws Error if the skeleton has none of them.
[[nodiscard]] Footage bound_to(Footage footage, const Skeleton& skeleton);

}  // namespace footfall::unity
