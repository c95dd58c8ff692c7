#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

namespace footfall {

/// Finds the points near a place on the ground. Rebuilt in each tick, as a list sorted by cell: there is
/// nothing to keep up to date, and an empty region costs nothing.
class InterestGrid {
 public:
  struct Sighting {
    std::uint32_t index = 0;  ///< Into the points.
    bool close = false;       ///< Within the inner radius.
    float distance = 0.0f;    ///< From the nearest centre.
  };

  /// Both in metres, with `inner_radius <= outer_radius`.
  InterestGrid(double inner_radius, double outer_radius);

  /// `points` are finite (x, z) pairs.
  void rebuild(std::span<const glm::dvec2> points);

  /// Replaces `sightings` with the points within the outer radius of any centre, once each, by rising index.
  void find(std::span<const glm::dvec2> centres, std::vector<Sighting>& sightings);

 private:
  struct Slot {
    std::int64_t cell = 0;
    std::uint32_t index = 0;
    glm::dvec2 point{0.0};
  };

  [[nodiscard]] std::int64_t cell_of(const glm::dvec2& point) const;

  double inner_radius_;
  double outer_radius_;
  std::vector<Slot> slots_;
  std::vector<double> nearest_;  ///< By index: the least squared distance so far. Infinite between calls.
};

}  // namespace footfall
