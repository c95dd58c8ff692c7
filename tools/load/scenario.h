#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "client/load/group.h"
#include "tools/load/threshold.h"

namespace footfall::load {

/// Who plays, for how long, and what must hold. It names no server, so one file serves everywhere.
struct Scenario {
  double ramp_up = 0.0;   ///< Seconds over which they start to join.
  double seconds = 10.0;  ///< For which they are measured, once all have joined.
  std::uint64_t seed = 1;
  std::vector<Group> groups;
  std::vector<Threshold> thresholds;
};

/// By the word that users have for each.
[[nodiscard]] const std::map<std::string, PoseMode>& pose_modes();
[[nodiscard]] const std::map<std::string, Encoding>& encodings();

/// What a group leaves out is as in `defaults`. Throws Error, with the place in the file.
[[nodiscard]] Scenario read_scenario(const std::filesystem::path& path, const Group& defaults);

}  // namespace footfall::load
