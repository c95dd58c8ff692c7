#include "shared/motion/default_spawn.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "shared/asset/shapes.h"
#include "shared/math/elementary.h"

namespace footfall {
namespace {

constexpr std::size_t kMaxFloors = 1024;  ///< Tried of each kind.
constexpr double kStorey = 0.5;           ///< Metres. Floors that differ by less are as good as each other.

/// Where the surfaces over and under the origin are, and the middles of the largest that are not steep.
std::vector<glm::dvec3> list_floors(const Geometry& geometry, double least_upward) {
  std::vector<glm::dvec3> floors;
  glm::dvec3 above = kUp * (geometry.bounds().high.y + 1.0);
  while (floors.size() < kMaxFloors) {
    const std::optional<Hit> hit = geometry.ray(above, kDown, kWorldExtent);
    if (!hit) break;
    floors.push_back(hit->point);
    above = hit->point + kDown * 0.01;
  }

  std::vector<std::pair<double, glm::dvec3>> by_area;
  for (const auto& [corners, normal] : geometry.triangles()) {
    const auto& [a, b, c] = corners;
    if (std::abs(normal.y) < least_upward) continue;
    by_area.emplace_back(glm::length(glm::cross(b - a, c - a)), (a + b + c) / 3.0);
  }
  std::ranges::stable_sort(by_area, std::greater{}, [](const auto& floor) { return floor.first; });
  by_area.resize(std::min(by_area.size(), kMaxFloors));
  for (const auto& [area, middle] : by_area) floors.push_back(middle);
  return floors;
}

}  // namespace

Root default_spawn(const Geometry& geometry) {
  const Capsule person;
  const double least_upward = sin_cos(to_radians(person.slope_limit)).cos;
  std::optional<Root> best;
  std::tuple<double, bool, double> best_rank;
  for (const glm::dvec3& floor : list_floors(geometry, least_upward)) {
    const Pill pill{floor + kUp * kSpawnTolerance, person.radius, person.height};
    if (geometry.overlap(pill) || geometry.is_inside_shape(pill.feet)) continue;
    const std::optional<Hit> ground = geometry.sweep(pill, kDown, 2.0 * kSpawnTolerance);
    if (!ground || ground->normal.y < least_upward) continue;

    // A room whose faces point outward looks solid, and is still better than its roof.
    const std::tuple rank{std::round(std::abs(floor.y) / kStorey), geometry.is_inside(pill.feet),
                          glm::length(floor)};
    if (best && rank >= best_rank) continue;
    best = Root{pill.feet + kDown * ground->distance};
    best_rank = rank;
  }
  if (best) return *best;
  throw Error(
      fmt::format("the level has no spawn point, and no floor with room for someone {:g} m tall; "
                  "check that it is in metres with +Y up, or add a spawn point",
                  person.height));
}

}  // namespace footfall
