#pragma once

#include <cstddef>
#include <optional>

#include "server/world/room_settings.h"

namespace footfall {

/// What a character costs a server, as the load test's bots play it. Times are medians of processor time,
/// in seconds for each entity.
struct CharacterCost {
  struct Bytes {
    double per_update = 0.0;       ///< For each tick in which an entity sends something.
    double per_entity_tick = 0.0;  ///< For each entity in view, whether it does or not.
  };

  double share_moving = 0.0;
  double clips_playing = 0.0;  ///< The mean.

  double tick = 0.0;  ///< Controls, animator, motor, history, encoding and melee. Nothing is sent.
  double pose_in_batch = 0.0;
  double pose_alone = 0.0;
  std::optional<double> memory;  ///< Bytes for each entity, if the allocator will say.

  Bytes no_pose;
  Bytes recipe;
  Bytes joints;
};

/// How many entities the bytes are counted for. They share each snapshot's header.
inline constexpr std::size_t kEntitiesInView = 50;

/// Plays the first character of `settings`. Times are taken from `ticks` ticks of `entities`, both positive.
[[nodiscard]] CharacterCost measure_cost(const RoomSettings& settings, std::size_t entities,
                                         std::size_t ticks);

}  // namespace footfall
