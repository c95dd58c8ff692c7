#pragma once

#include <memory>
#include <vector>

#include "server/world/room_settings.h"
#include "shared/math/random.h"
#include "tools/import/character/load_character.h"

namespace footfall {

/// A room of mannequins on flat ground.
[[nodiscard]] inline RoomSettings mannequin_room() {
  static const auto mannequin =
      std::make_shared<const ServedCharacter>(load_character("mannequin").character);
  return {.characters = {mannequin}, .byte_budget = 0};
}

/// Places strewn over a square about the origin.
[[nodiscard]] inline std::vector<Root> strewn(std::size_t count, double half_width, double height = 0.0) {
  Random random(1);
  std::vector<Root> places(count);
  for (Root& place : places) {
    place.position = {random.between(-half_width, half_width), height,
                      random.between(-half_width, half_width)};
  }
  return places;
}

}  // namespace footfall
