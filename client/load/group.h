#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "client/bots/bot_mind.h"
#include "client/core/bad_link.h"
#include "shared/wire/protocol.h"

namespace footfall::load {

/// Bots that join and play alike.
struct Group {
  std::string name = "all";
  std::size_t players = 10;
  std::size_t players_per_stream = 1;  ///< A stream that drives several sees only those.
  std::string room;                    ///< Empty for the token's, or the server's first.
  std::string character;               ///< Empty for the room's first.

  /// By default the mannequin wanders, as it does in the benchmarks, and any other character explores.
  std::optional<BotBehaviour> behaviour;

  std::optional<std::vector<std::string>> buttons;  ///< Those that they may press; by default all.
  std::string buttons_place;                        ///< Where those were named, for a message.

  PoseMode pose = PoseMode::kRecipe;
  Encoding encoding = Encoding::kPacked;
  bool predict = false;
  LinkFaults link;           ///< Added to each connection.
  double stuck_after = 5.0;  ///< Seconds.
};

}  // namespace footfall::load
