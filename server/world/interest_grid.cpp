#include "server/world/interest_grid.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <glm/geometric.hpp>

namespace footfall {
namespace {

/// Cells are numbered along rows, so three neighbours in a row are one run of the sorted list.
constexpr std::int64_t kRowLength = std::int64_t{1} << 32;
constexpr double kFarthestCell = 1 << 30;
constexpr double kUnseen = std::numeric_limits<double>::infinity();

}  // namespace

InterestGrid::InterestGrid(double inner_radius, double outer_radius)
    : inner_radius_(inner_radius), outer_radius_(outer_radius) {}

std::int64_t InterestGrid::cell_of(const glm::dvec2& point) const {
  const auto along = [&](double metres) {
    return static_cast<std::int64_t>(
        std::floor(std::clamp(metres / outer_radius_, -kFarthestCell, kFarthestCell)));
  };
  return along(point.y) * kRowLength + along(point.x);
}

void InterestGrid::rebuild(std::span<const glm::dvec2> points) {
  slots_.clear();
  for (const glm::dvec2& point : points) {
    slots_.push_back({cell_of(point), static_cast<std::uint32_t>(slots_.size()), point});
  }
  std::ranges::sort(slots_, {}, &Slot::cell);
  nearest_.resize(points.size(), kUnseen);
}

void InterestGrid::find(std::span<const glm::dvec2> centres, std::vector<Sighting>& sightings) {
  sightings.clear();
  for (const glm::dvec2& centre : centres) {
    const std::int64_t home = cell_of(centre);
    for (const std::int64_t middle : {home - kRowLength, home, home + kRowLength}) {
      auto slot = std::ranges::lower_bound(slots_, middle - 1, {}, &Slot::cell);
      for (; slot != slots_.end() && slot->cell <= middle + 1; ++slot) {
        const double squared = glm::dot(slot->point - centre, slot->point - centre);
        if (squared > outer_radius_ * outer_radius_) continue;
        double& nearest = nearest_[slot->index];
        if (nearest == kUnseen) sightings.push_back({slot->index});
        nearest = std::min(nearest, squared);
      }
    }
  }
  for (Sighting& sighting : sightings) {
    const double squared = std::exchange(nearest_[sighting.index], kUnseen);
    sighting.close = squared <= inner_radius_ * inner_radius_;
    sighting.distance = std::sqrt(static_cast<float>(squared));
  }
  std::ranges::sort(sightings, {}, &Sighting::index);
}

}  // namespace footfall
