#pragma once

#include <span>
#include <vector>

#include "server/world/interest_grid.h"
#include "server/world/population.h"

namespace footfall {

/// An entity in a stream's view. The pointer is good until the next tick starts.
struct Sighted {
  EntityId id = 0;
  Entity* entity = nullptr;

  /// Metres along the ground, from the nearest place that the stream looks from. Under 1, it is not exact.
  float distance = 0.0f;
};

/// Decides what streams see: all within a radius, measured along the ground. Keep one for each thread.
class Interest {
 public:
  [[nodiscard]] static InterestGrid::Radii radii_for(double view_radius);

  /// Both outlive this. By the time of a `look`, the grid's points are where the entities stand.
  Interest(const InterestGrid& grid, const Population& population) : grid_(grid), population_(population) {}

  /// Updates `view`, by rising id, to what is near the `own` entities, or near `focus` if there are none.
  void look(std::span<const Sighted> own, const glm::dvec3& focus, std::vector<Sighted>& view);

 private:
  const InterestGrid& grid_;
  const Population& population_;
  std::vector<glm::dvec2> centres_;
  InterestGrid::Search search_;
  std::vector<Sighted> seen_before_;
};

[[nodiscard]] inline glm::dvec2 on_ground(const glm::dvec3& position) {
  return {position.x, position.z};
}

}  // namespace footfall
