#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "shared/animator/gradient_bands.h"
#include "shared/animator/scratch.h"
#include "shared/asset/controller.h"

namespace footfall::anim {

/// The children of a 1D or 2D blend tree, with their geometry worked out in advance.
class BlendSpace {
 public:
  /// Clips and direct trees have no geometry, and give an empty space.
  explicit BlendSpace(const Motion& tree);

  /// The weights at a point, by rising child; those left out are 0. They lie in (0, 1] and sum to 1.
  /// They are written at the front of `room`, which has a place for every child. There is at least one.
  [[nodiscard]] std::span<ChildWeight> weigh(glm::dvec2 point, std::span<ChildWeight> room) const;

 private:
  /// Two children that are neighbours in angle, less than half a turn apart.
  struct Sector {
    std::size_t right = 0;
    std::size_t left = 0;  ///< Anticlockwise from the other.
  };

  [[nodiscard]] std::optional<Sector> sector_at(double angle) const;

  // Each of these returns how many weights it wrote.
  std::size_t weigh_linear(double x, std::span<ChildWeight> room) const;
  std::size_t weigh_simple_directional(glm::dvec2 point, std::span<ChildWeight> room) const;
  std::size_t weigh_freeform_cartesian(glm::dvec2 point, std::span<ChildWeight> room) const;
  std::size_t weigh_freeform_directional(glm::dvec2 point, std::span<ChildWeight> room) const;

  MotionKind kind_;
  std::vector<BlendPoint> points_;
  std::size_t centre_;  ///< The child at the origin; past the last if there is none.
  WedgeIndex wedges_;   ///< Freeform directional only.
};

/// Turns the parameter values of a direct tree's children into their weights.
void weigh_direct(bool normalise, std::span<ChildWeight> values);

}  // namespace footfall::anim
