#include "server/world/interest.h"

namespace footfall {
namespace {

/// An entity stays in view this much further out than it enters, so that one at the edge does not flicker.
constexpr double kLeavingRadiusRatio = 1.1;

glm::dvec2 on_ground(const glm::dvec3& position) {
  return {position.x, position.z};
}

}  // namespace

Interest::Interest(double view_radius) : grid_(view_radius, view_radius * kLeavingRadiusRatio) {}

void Interest::survey(const Population& population) {
  population_ = &population;
  points_.clear();
  for (std::size_t i = 0; i < population.size(); ++i) {
    points_.push_back(on_ground(population[i].state().root().position));
  }
  grid_.rebuild(points_);
}

void Interest::look(std::span<const Sighted> own, const glm::dvec3& focus, std::vector<Sighted>& view) {
  points_.clear();
  for (const Sighted& owned : own) points_.push_back(on_ground(owned.entity->state().root().position));
  if (own.empty()) points_.push_back(on_ground(focus));
  grid_.find(points_, sightings_);

  seen_before_ = view;
  view.clear();
  auto before = seen_before_.begin();
  for (const auto& [index, close, distance] : sightings_) {
    Entity& entity = (*population_)[index];
    while (before != seen_before_.end() && before->id < entity.id()) ++before;
    const bool was_seen = before != seen_before_.end() && before->id == entity.id();
    if (close || was_seen) view.push_back({entity.id(), &entity, distance});
  }
}

}  // namespace footfall
