#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/import/fbx/scene.h"
#include "tools/import/fbx/settings.h"
#include "tools/import/fbx/track.h"
#include "tools/import/source/fbx_options.h"

namespace footfall::fbx {

/// An object and the name of one of its properties.
using Target = std::pair<const Object*, std::string_view>;

/// An AnimationStack, which is FBX's name for a take.
struct Stack {
  std::string name;
  double start = 0.0;  ///< Seconds: what a clip covers by default.
  double end = 0.0;
  double earliest = 0.0;  ///< Seconds: the same, widened to hold every key.
  double latest = 0.0;
  std::map<Target, Track> tracks;  ///< Objects lie in one array, so this is in the file's order.
};

/// The stacks that have keys.
[[nodiscard]] std::vector<Stack> read_stacks(const Record& root, const Scene& scene, const Settings& settings,
                                             TakeRanges ranges, std::vector<std::string>& warnings);

}  // namespace footfall::fbx
