#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "client/core/bad_link.h"
#include "shared/wire/protocol.h"

namespace footfall {

struct SwarmSettings {
  std::string server;  ///< HOST:PORT.
  bool tls = false;
  std::string ca_file;  ///< The certificates that TLS trusts; empty for the system's.
  std::string room;     ///< Empty for the token's, or the server's first.
  std::size_t players = 1;
  std::size_t players_per_stream = 1;  ///< A stream that drives several sees only those.
  std::string character;               ///< Empty for the room's first.
  PoseMode pose = PoseMode::kRecipe;
  Encoding encoding = Encoding::kPacked;
  bool predict = false;
  LinkFaults link;  ///< Added to each connection.
  std::uint64_t seed = 1;

  /// The join token of each stream, counted from 0, for a server with keys.
  std::function<std::string(std::size_t stream)> token_for;
};

}  // namespace footfall
