#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "shared/wire/protocol.h"

namespace footfall {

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
};

/// Reads the first message of a stream. Anything but an ok status is the refusal.
[[nodiscard]] Status parse_join(const std::string& bytes, JoinRequest& request);

}  // namespace footfall
