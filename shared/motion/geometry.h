#pragma once

#include <optional>
#include <vector>

#include "shared/motion/bounds_tree.h"
#include "shared/motion/level.h"
#include "shared/motion/nearest.h"

namespace footfall {

inline constexpr glm::dvec3 kUp{0.0, 1.0, 0.0};
inline constexpr glm::dvec3 kDown{0.0, -1.0, 0.0};

/// Metres that a capsule may sink into a surface unhindered. So one that slides along a mesh passes over its
/// inner edges, and over the rounding in its vertices.
inline constexpr double kSlop = 1e-5;

inline constexpr double kMinRadius = 1e-3;  ///< Metres, of what is swept: well over the slop.

/// An upright capsule in the world.
struct Pill {
  glm::dvec3 feet{0.0};  ///< Its lowest point.
  double radius = 0.0;   ///< At least kMinRadius.
  double height = 0.0;   ///< At least twice the radius.

  [[nodiscard]] static Pill ball(const glm::dvec3& feet, double radius) {
    return {feet, radius, 2.0 * radius};
  }
  [[nodiscard]] glm::dvec3 centre() const { return feet + kUp * (0.5 * height); }
};

struct Hit {
  double distance = 0.0;    ///< Metres: of travel, or for an overlap of depth.
  glm::dvec3 point{0.0};    ///< On the level.
  glm::dvec3 normal{0.0};   ///< Unit length, from there toward what hit it.
  bool is_on_face = false;  ///< Of a sweep: on the flat of a triangle, and not on an edge or a curve.
};

/// Where a ray from outside a capsule meets it. `direction` is of unit length.
[[nodiscard]] std::optional<Hit> ray_to_capsule(const glm::dvec3& origin, const glm::dvec3& direction,
                                                double length, const LevelCapsule& capsule);

/// The solid parts of a level, and all that can be asked of them. Immutable. A query allocates nothing, and
/// of equal contacts it gives the first in the plan. Directions are of unit length.
class Geometry {
 public:
  /// `plan` has its numbers and indices in range. Throws Error if nothing in it has any area.
  explicit Geometry(const LevelPlan& plan);

  [[nodiscard]] const Bounds& bounds() const { return tree_.whole(); }
  [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }

  /// What first stops `pill`. It is free to leave, or to slide along, whatever it starts in contact with.
  [[nodiscard]] std::optional<Hit> sweep(const Pill& pill, const glm::dvec3& direction, double length) const;

  [[nodiscard]] std::optional<Hit> ray(const glm::dvec3& origin, const glm::dvec3& direction,
                                       double length) const;

  /// The surface that `pill` is deepest in. The normal is zero if that surface cuts its axis.
  [[nodiscard]] std::optional<Hit> overlap(const Pill& pill) const;

  /// Whether `point` is inside a box or a capsule.
  [[nodiscard]] bool is_inside_shape(const glm::dvec3& point) const;

  /// The same, or inside a solid part of the mesh.
  [[nodiscard]] bool is_inside(const glm::dvec3& point) const;

  [[nodiscard]] bool has_floor_under(const glm::dvec3& point) const;

 private:
  struct Found;

  [[nodiscard]] std::vector<Bounds> list_bounds() const;
  [[nodiscard]] Found cast(const glm::dvec3& origin, const glm::dvec3& direction, double length) const;
  [[nodiscard]] int backs_around(const glm::dvec3& point) const;

  // A shape's index counts the triangles, then the capsules.
  std::vector<Triangle> triangles_;  ///< The mesh's, and twelve for each box.
  std::vector<LevelCapsule> capsules_;
  std::vector<LevelBox> boxes_;
  BoundsTree tree_;
  bool has_solid_mesh_ = false;  ///< The mesh faces the spawn points, so what is behind it is solid.
};

}  // namespace footfall
