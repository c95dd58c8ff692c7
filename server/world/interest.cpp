#include "server/world/interest.h"

#include <algorithm>

namespace footfall {
namespace {

/// An entity stays in view this much further out than it enters, so that one at the edge does not flicker.
constexpr double kLeavingRadiusRatio = 1.1;

/// Metres. To a byte budget, all within this are as near as each other.
constexpr double kLeastDistance = 1.0;

}  // namespace

InterestGrid::Radii Interest::radii_for(double view_radius) {
  return {std::min(kLeastDistance, view_radius), view_radius, view_radius * kLeavingRadiusRatio};
}

void Interest::look(std::span<const Sighted> own, const glm::dvec3& focus, std::vector<Sighted>& view) {
  centres_.clear();
  for (const Sighted& owned : own) centres_.push_back(on_ground(owned.entity->state().root().position));
  if (own.empty()) centres_.push_back(on_ground(focus));

  seen_before_ = view;
  view.clear();
  auto before = seen_before_.begin();
  for (const auto& [index, close, distance] : grid_.find(centres_, search_)) {
    const EntityId id = population_.id_at(index);
    if (!close) {
      while (before != seen_before_.end() && before->id < id) ++before;
      if (before == seen_before_.end() || before->id != id) continue;
    }
    view.push_back({id, &population_[index], distance});
  }
}

}  // namespace footfall
