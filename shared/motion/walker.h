#pragma once

#include <optional>

#include "shared/motion/body.h"
#include "shared/motion/geometry.h"

namespace footfall {

/// A body's capsule as it stands, at its present scale and height.
[[nodiscard]] Pill pill_of(const Body& body, const Capsule& capsule);

/// How a body's travel of one tick ended.
struct Passage {
  glm::dvec3 feet{0.0};
  glm::dvec2 held_back{0.0};  ///< Metres along X and Z that walls refused.
  double refused_drop = 0.0;  ///< Metres that the ground refused.
  bool is_supported = false;
  bool bumped_head = false;
};

/// Takes one capsule through a level. Each move is a sweep, so a capsule that starts clear stays clear.
class Walker {
 public:
  Walker(const Geometry& geometry, const Body& body, const Capsule& capsule);

  /// Goes `across` metres along X and Z, and `rise` metres up. One that is `on_ground` walks over slopes and
  /// steps, and if it `snaps` follows them down too.
  Passage travel(const glm::dvec2& across, double rise, bool on_ground, bool snaps);

  [[nodiscard]] bool is_walkable(const glm::dvec3& normal) const { return normal.y >= least_upward_; }

 private:
  std::optional<Hit> advance(const glm::dvec3& direction, double length);
  [[nodiscard]] bool is_step(const Hit& hit) const;
  [[nodiscard]] bool can_stand_on(const Hit& hit) const { return is_walkable(hit.normal) || is_step(hit); }
  bool climb(const Hit& step);
  void slide(const glm::dvec2& wish, bool may_climb);
  bool stride(glm::dvec2 wish, std::optional<double> snap);
  std::optional<double> glide(const glm::dvec3& direction, double length);

  const Geometry& geometry_;
  Pill pill_;
  double step_height_;
  double least_upward_ = 0.0;  ///< Of the normal of ground within the slope limit.
  double steepest_ = 0.0;      ///< The slope limit, as rise over run.
};

}  // namespace footfall
