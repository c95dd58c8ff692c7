#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "client/load/character_census.h"
#include "client/load/stuck_watch.h"
#include "shared/asset/bundle.h"

namespace footfall::load {

/// Enough to see a pattern. All are counted.
inline constexpr std::size_t kMostStuckListed = 50;

struct StuckBot {
  EntityId entity = 0;
  std::string group;
  StuckKind kind = StuckKind::kBlocked;
  std::string layer;
  std::string state;
  glm::dvec3 position{0.0};
};

/// What all the bots of a run have found out about the game, as against the server's speed.
struct Findings {
  std::map<BundleHash, CharacterCensus> characters;
  std::vector<StuckBot> stuck;  ///< The first few.
};

}  // namespace footfall::load
