#include "shared/motion/geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kTouching = 1e-8;  ///< Metres.
constexpr double kParallel = 1e-9;  ///< A smaller cosine is rounding error.
constexpr int kMaxAdvances = 32;    ///< A face takes two, and an edge a few more.

void add_triangle(std::vector<Triangle>& triangles, const glm::dvec3& a, const glm::dvec3& b,
                  const glm::dvec3& c) {
  const glm::dvec3 across = glm::cross(b - a, c - a);
  const double twice_area = glm::length(across);
  if (twice_area > 1e-12) triangles.push_back({{a, b, c}, across / twice_area});
}

void add_box(std::vector<Triangle>& triangles, const LevelBox& box) {
  const glm::dmat3 axes = glm::mat3_cast(box.rotation);
  const auto half = [&](int axis) { return axes[axis % 3] * (0.5 * box.size[axis % 3]); };
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {1.0, -1.0}) {
      const glm::dvec3 middle = box.centre + half(axis) * side;
      const glm::dvec3 u = half(axis + 1) * side;
      const glm::dvec3 v = half(axis + 2);
      add_triangle(triangles, middle - u - v, middle + u - v, middle + u + v);
      add_triangle(triangles, middle - u - v, middle + u + v, middle - u + v);
    }
  }
}

std::vector<Triangle> list_triangles(const LevelPlan& plan) {
  std::vector<Triangle> triangles;
  for (const auto& [a, b, c] : plan.triangles) {
    add_triangle(triangles, plan.vertices[a], plan.vertices[b], plan.vertices[c]);
  }
  for (const LevelBox& box : plan.boxes) add_box(triangles, box);
  if (triangles.empty() && plan.capsules.empty()) {
    throw Error("none of the level's triangles has any area; check its scale");
  }
  return triangles;
}

Segment axis_of(const Pill& pill) {
  return {pill.feet + kUp * pill.radius, pill.feet + kUp * (pill.height - pill.radius)};
}

Segment axis_of(const LevelCapsule& capsule) {
  return {capsule.from, capsule.to};
}

/// All within `reach` of an upright axis as it moves along `path`.
Bounds swept(const Segment& axis, const glm::dvec3& path, double reach) {
  return {axis.from + glm::min(path, 0.0) - reach, axis.to + glm::max(path, 0.0) + reach};
}

/// Moves `axis` until it is `reach` from a convex shape. Their distance is a convex function of the travel,
/// so Newton's method closes on the first contact from before it, and never passes it: nothing tunnels.
template <typename Shape>
Hit advance(const Segment& axis, const glm::dvec3& direction, double limit, const Shape& shape,
            double reach) {
  Hit hit;
  for (int i = 0; i < kMaxAdvances; ++i) {
    const glm::dvec3 shift = direction * hit.distance;
    const auto [point, offset] = nearest(Segment{axis.from + shift, axis.to + shift}, shape);
    const double gap = glm::length(offset);
    const double approach = -glm::dot(offset, direction);
    if (approach <= kParallel * gap) return {kNever};
    hit.point = point;
    hit.normal = offset / gap;
    if (gap - reach <= kTouching) break;
    hit.distance += (gap - reach) * gap / approach;
    if (hit.distance > limit) return {kNever};
  }
  return hit;
}

Hit advance(const Segment& axis, const glm::dvec3& direction, double limit, const LevelCapsule& capsule,
            double reach) {
  Hit hit = advance(axis, direction, limit, axis_of(capsule), reach + capsule.radius);
  hit.point += hit.normal * capsule.radius;
  return hit;
}

/// The quick answer for the floor that a capsule walks on, and the wall that it walks beside.
bool stays_off_plane(const Segment& axis, const glm::dvec3& path, const Triangle& triangle, double reach) {
  const double from = glm::dot(axis.from - triangle.corners[0], triangle.normal);
  const double to = glm::dot(axis.to - triangle.corners[0], triangle.normal);
  const double change = glm::dot(path, triangle.normal);
  return std::min(from, to) + std::min(change, 0.0) > reach ||
         std::max(from, to) + std::max(change, 0.0) < -reach;
}

Hit pierce(const glm::dvec3& origin, const glm::dvec3& direction, double length, const Triangle& triangle) {
  const double cosine = glm::dot(direction, triangle.normal);
  if (std::abs(cosine) <= kParallel) return {kNever};
  const double distance = glm::dot(triangle.corners[0] - origin, triangle.normal) / cosine;
  const glm::dvec3 point = origin + direction * distance;
  if (distance < 0.0 || distance > length || !is_over(triangle, point)) return {kNever};
  return {distance, point, cosine < 0.0 ? triangle.normal : -triangle.normal};
}

}  // namespace

std::optional<Hit> ray_to_capsule(const glm::dvec3& origin, const glm::dvec3& direction, double length,
                                  const LevelCapsule& capsule) {
  const Hit hit = advance({origin, origin}, direction, length, capsule, 0.0);
  return hit.distance != kNever ? std::optional(hit) : std::nullopt;
}

/// The least of the hits that it is offered, whatever their order.
struct Geometry::Found {
  void offer(const Hit& other, std::uint32_t other_shape) {
    if (other.distance < hit.distance || (other.distance == hit.distance && other_shape < shape)) {
      hit = other;
      shape = other_shape;
    }
  }

  explicit operator bool() const { return hit.distance != kNever; }

  Hit hit{kNever};
  std::uint32_t shape = 0;
};

Geometry::Geometry(const LevelPlan& plan)
    : triangles_(list_triangles(plan)), capsules_(plan.capsules), boxes_(plan.boxes), tree_(list_bounds()) {
  const auto sees_no_back = [&](const Root& spawn) {
    return backs_around(spawn.position + kUp * kSpawnTolerance) == 0;
  };
  has_solid_mesh_ = !plan.triangles.empty() && std::ranges::all_of(plan.spawns, sees_no_back);
}

std::vector<Bounds> Geometry::list_bounds() const {
  std::vector<Bounds> list;
  list.reserve(triangles_.size() + capsules_.size());
  for (const Triangle& triangle : triangles_) {
    const auto& [a, b, c] = triangle.corners;
    list.push_back({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
  }
  for (const auto& [from, to, radius] : capsules_) {
    list.push_back({glm::min(from, to) - radius, glm::max(from, to) + radius});
  }
  return list;
}

std::optional<Hit> Geometry::sweep(const Pill& pill, const glm::dvec3& direction, double length) const {
  // A contact is where the capsule has sunk by the slop. It is then backed out to where it just touches.
  const Segment axis = axis_of(pill);
  const double reach = pill.radius - kSlop;
  const double limit = length + 2.0 * kSlop;
  const glm::dvec3 path = direction * limit;
  Found found;
  tree_.each_near(swept(axis, path, pill.radius), [&](std::uint32_t shape) {
    if (shape >= triangles_.size()) {
      found.offer(advance(axis, direction, limit, capsules_[shape - triangles_.size()], reach), shape);
    } else if (!stays_off_plane(axis, path, triangles_[shape], reach)) {
      found.offer(advance(axis, direction, limit, triangles_[shape], reach), shape);
    }
  });
  if (!found) return std::nullopt;

  Hit& hit = found.hit;
  hit.is_on_face = found.shape < triangles_.size() &&
                   std::abs(glm::dot(hit.normal, triangles_[found.shape].normal)) > 1.0 - kParallel;
  hit.distance = std::min(hit.distance + kSlop / glm::dot(hit.normal, direction), length);
  if (hit.distance < kTouching) hit.distance = 0.0;  // So that one at rest keeps its very bits.
  return hit;
}

Geometry::Found Geometry::cast(const glm::dvec3& origin, const glm::dvec3& direction, double length) const {
  const Segment point{origin, origin};
  Found found;
  tree_.each_near(swept(point, direction * length, kSlop), [&](std::uint32_t shape) {
    found.offer(shape < triangles_.size()
                    ? pierce(origin, direction, length, triangles_[shape])
                    : advance(point, direction, length, capsules_[shape - triangles_.size()], 0.0),
                shape);
  });
  return found;
}

std::optional<Hit> Geometry::ray(const glm::dvec3& origin, const glm::dvec3& direction, double length) const {
  const Found found = cast(origin, direction, length);
  return found ? std::optional(found.hit) : std::nullopt;
}

std::optional<Hit> Geometry::overlap(const Pill& pill) const {
  const Segment axis = axis_of(pill);
  Found found;
  tree_.each_near(swept(axis, glm::dvec3(0.0), pill.radius), [&](std::uint32_t shape) {
    const LevelCapsule* capsule = shape < triangles_.size() ? nullptr : &capsules_[shape - triangles_.size()];
    const auto [point, offset] =
        capsule != nullptr ? nearest(axis, axis_of(*capsule)) : nearest(axis, triangles_[shape]);
    const double thickness = capsule != nullptr ? capsule->radius : 0.0;
    const double gap = glm::length(offset);
    const glm::dvec3 normal = gap > kTouching ? offset / gap : glm::dvec3(0.0);
    const double clearance = gap - thickness - pill.radius;
    if (clearance < -2.0 * kSlop) found.offer({clearance, point + normal * thickness, normal}, shape);
  });
  if (!found) return std::nullopt;
  found.hit.distance = -found.hit.distance;
  return found.hit;
}

/// Of the four level directions, how many meet the back of a triangle first.
int Geometry::backs_around(const glm::dvec3& point) const {
  int count = 0;
  for (const glm::dvec3 direction : {glm::dvec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
    const Found found = cast(point, direction, 2.0 * kWorldExtent);
    if (found && found.shape < triangles_.size() && triangles_[found.shape].normal != found.hit.normal)
      ++count;
  }
  return count;
}

bool Geometry::is_inside_shape(const glm::dvec3& point) const {
  const auto box_holds = [&](const LevelBox& box) {
    const glm::dvec3 local = glm::conjugate(box.rotation) * (point - box.centre);
    return glm::all(glm::lessThanEqual(glm::abs(local), 0.5 * box.size));
  };
  const auto capsule_holds = [&](const LevelCapsule& capsule) {
    return glm::length(nearest(Segment{point, point}, axis_of(capsule)).offset) < capsule.radius;
  };
  return std::ranges::any_of(boxes_, box_holds) || std::ranges::any_of(capsules_, capsule_holds);
}

bool Geometry::is_inside(const glm::dvec3& point) const {
  // One direction may meet the front of another solid that cuts into this one.
  return is_inside_shape(point) || (has_solid_mesh_ && backs_around(point) >= 3);
}

bool Geometry::has_floor_under(const glm::dvec3& point) const {
  return static_cast<bool>(cast(point, kDown, 2.0 * kWorldExtent));
}

}  // namespace footfall
