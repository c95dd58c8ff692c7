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
  float distance = 0.0f;  ///< Metres along the ground, from the nearest place that the stream looks from.
};

/// Decides what each stream of a room sees: all within a radius, measured along the ground.
class Interest {
 public:
  explicit Interest(double view_radius);

  /// Call after the entities have moved, and before `look`.
  void survey(const Population& population);

  /// Updates `view`, by rising id, to what is near the `own` entities, or near `focus` if there are none.
  void look(std::span<const Sighted> own, const glm::dvec3& focus, std::vector<Sighted>& view);

 private:
  const Population* population_ = nullptr;
  InterestGrid grid_;
  std::vector<glm::dvec2> points_;
  std::vector<InterestGrid::Sighting> sightings_;
  std::vector<Sighted> seen_before_;
};

}  // namespace footfall
