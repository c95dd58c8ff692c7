#include "shared/motion/probes.h"

#include <algorithm>

#include "shared/math/elementary.h"
#include "shared/motion/bounded.h"
#include "shared/motion/walker.h"

namespace footfall {
namespace {

constexpr int kBisections = 12;

/// The stride of a search, in metres: finer for a small character, within a bound on the work.
double stride_for(const Pill& pill) {
  return std::max(0.5 * pill.radius, kProbeRange / 200.0);
}

/// The height of the top of the face that begins at `face`. A ball is raised until it can roll over, and is
/// then let down, which finds the top of a rail or a thin fence too, and the sill of a window.
double top_of(const Geometry& geometry, const glm::dvec3& face, const glm::dvec3& ahead, double radius,
              double highest) {
  Pill ball = Pill::ball(face - ahead * (2.0 * radius), radius);
  for (; ball.feet.y < highest; ball.feet.y += radius) {
    const std::optional<Hit> hit = geometry.sweep(ball, ahead, 2.5 * radius);
    if (hit) {
      ball.feet += ahead * std::max(0.0, hit->distance - radius);  // It follows a face that leans away.
      continue;
    }
    ball.feet += ahead * (2.5 * radius);
    const std::optional<Hit> top = geometry.sweep(ball, kDown, 2.0 * radius);
    return std::max(face.y, top ? top->point.y : ball.feet.y);
  }
  return highest;
}

/// How far on from `edge` there is a surface within `tolerance` of its height.
double depth_of(const Geometry& geometry, const glm::dvec3& edge, const glm::dvec3& ahead, double stride,
                double tolerance) {
  const auto is_on_top = [&](double depth) {
    return geometry.ray(edge + ahead * depth + kUp * tolerance, kDown, 2.0 * tolerance).has_value();
  };
  double depth = 0.0;
  while (depth < kProbeRange && is_on_top(depth + stride)) depth += stride;
  for (int i = 0; i < kBisections; ++i) {
    stride *= 0.5;
    if (is_on_top(depth + stride)) depth += stride;
  }
  return std::min(depth, kProbeRange);
}

}  // namespace

double headroom(const Body& body, const Capsule& capsule, const Level& level) {
  if (level.geometry() == nullptr) return kProbeRange;
  const Pill pill = pill_of(body, capsule);
  const std::optional<Hit> ceiling = level.geometry()->sweep(pill, kUp, kProbeRange);
  return ceiling ? std::min(pill.height + ceiling->distance, kProbeRange) : kProbeRange;
}

double ground_distance(const Body& body, const Capsule& capsule, const Level& level) {
  if (body.is_supported) return 0.0;
  if (level.geometry() == nullptr) return std::clamp(body.root.position.y, 0.0, kProbeRange);
  const std::optional<Hit> ground = level.geometry()->sweep(pill_of(body, capsule), kDown, kProbeRange);
  return ground ? ground->distance : kProbeRange;
}

double room_ahead(const Root& place, const Level& level) {
  if (level.geometry() == nullptr) return kProbeRange;
  const glm::dvec3 ahead = rotate_by_yaw({0.0, 0.0, 1.0}, place.yaw);
  const std::optional<Hit> wall =
      level.geometry()->ray(bounded(place.position, kWorldExtent), ahead, kProbeRange);
  return wall ? wall->distance : kProbeRange;
}

std::optional<Obstacle> obstacle_ahead(const Body& body, const Capsule& capsule, const Level& level,
                                       double range) {
  if (level.geometry() == nullptr || !(range > 0.0)) return std::nullopt;
  const Geometry& geometry = *level.geometry();
  const Pill pill = pill_of(body, capsule);
  const double step = capsule.step_height * body.scale + 2.0 * kMinRadius;
  const glm::dvec3 ahead = rotate_by_yaw({0.0, 0.0, 1.0}, body.root.yaw);

  // A wire from the step height to the crown goes ahead.
  const Pill wire{pill.feet + kUp * step, kMinRadius, std::max(pill.height - step, 2.0 * kMinRadius)};
  const std::optional<Hit> face = geometry.sweep(wire, ahead, std::min(range, kProbeRange));
  if (!face || Walker(geometry, body, capsule).is_walkable(face->normal)) return std::nullopt;

  const double stride = stride_for(pill);
  const double top = top_of(geometry, face->point, ahead, stride, pill.feet.y + kProbeRange);
  const glm::dvec3 edge{face->point.x, top, face->point.z};
  const bool is_a_stair = geometry.ray(edge - ahead * (0.5 * stride), kDown, step).has_value();
  if (is_a_stair) return std::nullopt;
  return Obstacle{.distance = glm::dot(edge - pill.feet, ahead),
                  .height = top - pill.feet.y,
                  .depth = depth_of(geometry, edge, ahead, stride, stride),
                  .edge = edge,
                  .yaw = arc_tangent(-face->normal.x, -face->normal.z)};
}

}  // namespace footfall
