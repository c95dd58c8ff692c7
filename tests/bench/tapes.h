#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "shared/asset/bundle.h"

namespace footfall {

struct RoomSettings;

/// What a room once sent, so that a server with no room can send the same.
struct Tapes {
  int tick_rate = 0;
  std::vector<std::vector<std::string>> streams;  ///< Each one's welcome, and then a snapshot for each tick.
  std::map<BundleHash, std::string> bundles;
};

/// Plays a room with the load test's bots, each on a stream of packed recipes, in simulated time.
[[nodiscard]] Tapes record_tapes(const RoomSettings& settings, std::size_t players, double seconds);

}  // namespace footfall
