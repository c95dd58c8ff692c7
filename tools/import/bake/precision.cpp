#include "tools/import/bake/precision.h"

#include <algorithm>

#include "tools/import/bake/measure.h"

namespace footfall {
namespace {

constexpr double kBudget = 0.002;  // Metres.
constexpr RecipePrecision kCoarsest{8, 8};

/// A turn of a joint with no children, such as a door, moves no joint. It still moves what hangs on it.
constexpr double kLeastExtent = 1.0;

/// Each weight may be a step off, but the errors sum to 0. So in a blend of three or four they shift about
/// this many steps from one pose to another.
constexpr double kStepsShifted = 1.5;

struct Extent {
  double travel = kLeastExtent;  ///< Metres that the fastest joint moves in one unit of phase.
  double spread = kLeastExtent;  ///< The furthest that a joint lies from itself in another pose.
};

Extent measure_extent(const Character& character) {
  const Skeleton& skeleton = character.skeleton;
  std::vector<glm::dvec3> low;
  for (const glm::dmat4& rest : model_matrices(skeleton, rest_pose(skeleton)))
    low.push_back(position_of(rest));
  std::vector<glm::dvec3> high = low;
  Extent extent;
  for (const Clip& clip : character.clips) {
    std::vector<glm::dmat4> before;
    for (std::size_t key = 0; key < clip.key_count; ++key) {
      std::vector<glm::dmat4> now = model_matrices(skeleton, pose_at_key(skeleton, clip, key));
      for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        const glm::dvec3 position = position_of(now[joint]);
        low[joint] = glm::min(low[joint], position);
        high[joint] = glm::max(high[joint], position);
        const double step = key == 0 ? 0.0 : glm::distance(position, position_of(before[joint]));
        extent.travel = std::max(extent.travel, step * (clip.key_count - 1));
      }
      before = std::move(now);
    }
  }
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    extent.spread = std::max(extent.spread, glm::distance(low[joint], high[joint]));
  }
  return extent;
}

double step_of(std::uint32_t bits) {
  return 1.0 / ((1U << bits) - 1);
}

}  // namespace

RecipePrecision choose_precision(const Character& character) {
  const Extent extent = measure_extent(character);
  RecipePrecision precision = kCoarsest;
  // Each bit halves one error, so it always goes to the larger.
  while (precision != kFinestPrecision) {
    const double phase_error = 0.5 * step_of(precision.phase_bits) * extent.travel;
    const double weight_error = kStepsShifted * step_of(precision.weight_bits) * extent.spread;
    if (phase_error + weight_error <= kBudget) break;
    const bool phase_next =
        precision.weight_bits == kFinestPrecision.weight_bits ||
        (phase_error > weight_error && precision.phase_bits < kFinestPrecision.phase_bits);
    ++(phase_next ? precision.phase_bits : precision.weight_bits);
  }
  return precision;
}

}  // namespace footfall
