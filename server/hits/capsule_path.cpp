#include "server/hits/capsule_path.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace footfall {
namespace {

constexpr double kMostSteps = 32.0;  // Enough for half a turn at 2.5 m. It bounds the work.

}  // namespace

int steps_along(const WorldCapsule& start, const WorldCapsule& middle, const WorldCapsule& end) {
  const Segment straight = between(start, end, 0.5).axis;
  const double bulge =
      std::max(glm::distance(middle.axis.from, straight.from), glm::distance(middle.axis.to, straight.to));
  // An arc's bulge falls with the square of the number of steps.
  const double wanted = std::ceil(std::sqrt(2.0 * bulge / kPathTolerance));
  return static_cast<int>(std::min(std::max(1.0, wanted), kMostSteps));
}

WorldCapsule along(CapsulePath path, double fraction) {
  const std::size_t last = path.size() - 1;
  const double steps = fraction * static_cast<double>(last);
  const std::size_t before = std::min(static_cast<std::size_t>(steps), last);
  return between(path[before], path[std::min(before + 1, last)], steps - static_cast<double>(before));
}

WorldCapsule ball_around(CapsulePath path) {
  const Segment& middle = path[path.size() / 2].axis;
  const glm::dvec3 centre = 0.5 * (middle.from + middle.to);
  double radius = 0.0;
  for (const auto& [axis, thickness] : path) {
    radius = std::max(
        {radius, glm::distance(centre, axis.from) + thickness, glm::distance(centre, axis.to) + thickness});
  }
  return {{centre, centre}, radius};
}

}  // namespace footfall
