#include "shared/motion/clear_place.h"

#include <array>
#include <numbers>

namespace footfall {
namespace {

constexpr int kMaxNudges = 16;
constexpr int kRings = 24;  ///< The last is some 200 radii out.
constexpr double kRingGrowth = 1.3;

constexpr double kDiagonal = 0.5 * std::numbers::sqrt2;
constexpr std::array<glm::dvec3, 9> kWaysOut = {{kUp,
                                                 {1, 0, 0},
                                                 {-1, 0, 0},
                                                 {0, 0, 1},
                                                 {0, 0, -1},
                                                 {kDiagonal, 0, kDiagonal},
                                                 {-kDiagonal, 0, -kDiagonal},
                                                 {kDiagonal, 0, -kDiagonal},
                                                 {-kDiagonal, 0, kDiagonal}}};

/// Backs out of shallow overlaps. From a floor or a slope it goes straight up, and so keeps its place.
std::optional<Pill> nudged_clear(const Geometry& geometry, Pill pill) {
  for (int nudge = 0; nudge < kMaxNudges; ++nudge) {
    const std::optional<Hit> hit = geometry.overlap(pill);
    if (!hit) return geometry.is_inside(pill.centre()) ? std::nullopt : std::optional(pill);
    if (hit->normal == glm::dvec3(0.0)) break;
    pill.feet += (hit->normal.y > 0.5 ? kUp / hit->normal.y : hit->normal) * hit->distance;
  }
  return std::nullopt;
}

}  // namespace

std::optional<glm::dvec3> clear_place_near(const Geometry& geometry, const Pill& pill) {
  if (const std::optional<Pill> clear = nudged_clear(geometry, pill)) return clear->feet;

  double distance = 0.5 * pill.radius;
  for (int ring = 0; ring < kRings; ++ring, distance *= kRingGrowth) {
    for (const glm::dvec3& way : kWaysOut) {
      const auto clear = nudged_clear(geometry, {pill.feet + way * distance, pill.radius, pill.height});
      if (clear && geometry.has_floor_under(clear->centre())) return clear->feet;
    }
  }
  return std::nullopt;
}

}  // namespace footfall
