#pragma once

#include <string>
#include <utility>
#include <vector>

#include "shared/math/elementary.h"
#include "tests/support/simulated_room.h"

namespace footfall {

/// A room whose entities a test places and plays by hand.
class Arena : public SimulatedRoom {
 public:
  explicit Arena(RoomSettings settings) : SimulatedRoom(std::move(settings)) {}

  /// One that is given no input, and so sees the present.
  EntityId add(const glm::dvec3& position, double degrees = 0.0) {
    const EntityId id = join({}, {.round_trip = 0.0}).player();
    move(id, position, degrees);
    return id;
  }

  void move(EntityId id, const glm::dvec3& position, double degrees = 0.0) {
    entity(id).state().teleport({position, to_radians(degrees)});
    run_ticks(1);
  }

  void play(EntityId id, std::string_view state) {
    animator(id).play(entity(id).state().animator(), animator(id).find_state(state), 0.0);
  }

  [[nodiscard]] double parameter(EntityId id, std::string_view name) {
    return animator(id).parameters(entity(id).state().animator())[animator(id).find_parameter(name)];
  }

  [[nodiscard]] Viewpoint present() { return {static_cast<double>(room().now())}; }

  [[nodiscard]] std::vector<MeleeHit> hits_over(std::size_t ticks) {
    std::vector<MeleeHit> hits;
    for (std::size_t i = 0; i < ticks; ++i) {
      run_ticks(1);
      hits.insert(hits.end(), room().melee_hits().begin(), room().melee_hits().end());
    }
    return hits;
  }

 private:
  const Animator& animator(EntityId id) { return entity(id).character().archetype.animator(); }
};

/// A floor, and a wall 2 cm thick across the Z axis.
inline RoomSettings with_wall(RoomSettings settings, double z, double height) {
  settings.level = Level({.boxes = {{{0, -0.5, 0}, {100, 1, 100}}, {{0, height / 2, z}, {4, height, 0.02}}},
                          .spawns = {{{20, 0, 20}}}});
  return settings;
}

}  // namespace footfall
