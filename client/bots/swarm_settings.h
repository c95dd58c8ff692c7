#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "client/core/bad_link.h"
#include "shared/wire/protocol.h"

namespace footfall {

struct SwarmSettings {
  std::string server;  ///< HOST:PORT.
  std::size_t players = 1;
  std::size_t players_per_stream = 1;  ///< A stream that drives several sees only those.
  std::string character;               ///< Empty for the room's first.
  PoseMode pose = PoseMode::kRecipe;
  Encoding encoding = Encoding::kPacked;
  bool predict = false;
  LinkFaults link;  ///< Added to each connection.
  std::uint64_t seed = 1;
};

}  // namespace footfall
