#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "server/world/index_set.h"
#include "server/world/point_tree.h"

namespace footfall {

/// Finds the points near some places on the ground. It is rebuilt in each tick, by a counting sort on a hash
/// of each point's cell: there is nothing to keep up to date, and an empty region costs nothing.
class InterestGrid {
 public:
  /// Metres, each no less than the one before.
  struct Radii {
    double least = 0.0;  ///< All that are nearer count as being this far, which ends a search early.
    double inner = 0.0;
    double outer = 0.0;
  };

  struct Sighting {
    std::uint32_t index = 0;  ///< Into the points.
    bool close = false;       ///< Within the inner radius.
    float distance = 0.0f;    ///< From the nearest centre.
  };

  /// Working memory for `find`. Keep one for each thread.
  class Search {
    friend class InterestGrid;

    std::vector<std::uint32_t> in_range_;  ///< Slots.
    IndexSet found_;
    std::vector<double> squares_;  ///< By index, of those found: the least squared distance so far.
    PointTree tree_;
    std::vector<Sighting> sightings_;
  };

  explicit InterestGrid(const Radii& radii);

  /// `points` are finite (x, z) pairs.
  void rebuild(std::span<const glm::dvec2> points);

  /// The points within the outer radius of any centre, once each, by rising index. It reorders `centres`.
  /// However many centres are heaped together, a point is looked at only once for each cell near it.
  [[nodiscard]] std::span<const Sighting> find(std::span<glm::dvec2> centres, Search& search) const;

 private:
  struct Slot {
    glm::dvec2 point{0.0};
    std::uint32_t index = 0;
  };

  [[nodiscard]] std::uint64_t cell_of(const glm::dvec2& point) const;
  [[nodiscard]] std::uint32_t bucket_of(std::uint64_t cell) const;

  /// Calls `visit` with the slots of each of the nine cells around one. A few from far away may be among
  /// them.
  template <typename Visit>
  void visit_around(std::uint64_t cell, const Visit& visit) const;

  void find_around(const glm::dvec2& centre, Search& search) const;

  /// `centres` are all in one cell.
  void find_around(std::span<glm::dvec2> centres, Search& search) const;

  Radii radii_;
  double cells_per_metre_;
  int bucket_bits_ = 1;
  std::vector<std::uint32_t> buckets_;  ///< By index.
  std::vector<std::uint32_t> starts_;   ///< Of each bucket in `slots_`, and then their end.
  std::vector<Slot> slots_;
};

}  // namespace footfall
