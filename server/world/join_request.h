#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "shared/wire/protocol.h"

namespace footfall {

/// What a stream is allowed to drive.
enum class JoinRole : std::uint8_t {
  kPlayer,     ///< One entity, and it sees only from there.
  kSpectator,  ///< None. It watches from where it likes.
  kDriver,     ///< Any number: a backend's own stream, or anyone on a server with no keys.
};

/// A client's Join, checked in all that does not depend on the room.
struct JoinRequest {
  std::string room;                     ///< Empty for the first.
  std::vector<std::string> characters;  ///< One for each entity to drive; empty for the first.
  PoseMode pose = PoseMode::kRecipe;
  Encoding encoding = Encoding::kPlain;
  View view = View::kNearby;
  glm::dvec3 focus{0.0};  ///< Metres.
  bool predict = false;
  std::uint32_t snapshot_interval = 0;  ///< Ticks. Both are as asked for, where 0 is no wish.
  std::uint32_t byte_budget = 0;

  std::string token;                  ///< Access::admit empties it, so that no room or recording holds one.
  std::string player;                 ///< Empty for one with no name. With keys, it is the token's.
  JoinRole role = JoinRole::kDriver;  ///< Never the client's own word.

  /// The hashes of the bundles that the client ships with, by character.
  std::map<std::string, std::uint64_t> bundles;
};

/// Reads the first message of a stream. Anything but an ok status is the refusal.
[[nodiscard]] Status parse_join(const std::string& bytes, JoinRequest& request);

}  // namespace footfall
