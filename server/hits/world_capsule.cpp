#include "server/hits/world_capsule.h"

#include <algorithm>

#include "shared/motion/geometry.h"

namespace footfall {
namespace {

constexpr double kMeetingGap = 1e-3;  // Metres.
constexpr double kLeastStep = 1e-4;   // Of a move. It bounds the work, and is within that gap up to 10 m.

Contact contact_of(const Nearest& closest, double radius) {
  const double gap = glm::length(closest.offset);
  const glm::dvec3 normal = gap > 0.0 ? closest.offset / gap : kUp;
  return {.distance = std::max(gap - radius, 0.0),
          .point = closest.point + normal * std::min(radius, gap),
          .normal = normal};
}

/// The most that any point of one can move relative to any point of the other.
double closing_distance(const MovingCapsule& first, const MovingCapsule& second) {
  double most = 0.0;
  for (const auto one : {&Segment::from, &Segment::to}) {
    for (const auto other : {&Segment::from, &Segment::to}) {
      most = std::max(most, glm::distance(first.end.axis.*one - first.start.axis.*one,
                                          second.end.axis.*other - second.start.axis.*other));
    }
  }
  return most + std::abs(first.end.radius - first.start.radius) +
         std::abs(second.end.radius - second.start.radius);
}

}  // namespace

WorldCapsule between(const WorldCapsule& from, const WorldCapsule& to, double fraction) {
  return {{glm::mix(from.axis.from, to.axis.from, fraction), glm::mix(from.axis.to, to.axis.to, fraction)},
          glm::mix(from.radius, to.radius, fraction)};
}

std::optional<Contact> touch(const WorldCapsule& shape, const WorldCapsule& target) {
  const Nearest closest = nearest(shape.axis, target.axis);
  const double reach = shape.radius + target.radius;
  if (glm::dot(closest.offset, closest.offset) <= reach * reach) return contact_of(closest, target.radius);
  return std::nullopt;
}

std::optional<Contact> touch(const Ray& ray, double radius, const WorldCapsule& target) {
  if (!touch({{ray.origin, ray.origin + ray.direction * ray.length}, radius}, target)) return std::nullopt;
  if (std::optional inside = touch({{ray.origin, ray.origin}, radius}, target)) {
    inside->distance = 0.0;
    return inside;
  }
  const std::optional<Hit> hit = ray_to_capsule(ray.origin, ray.direction, ray.length,
                                                {target.axis.from, target.axis.to, target.radius + radius});
  if (!hit) return std::nullopt;
  return Contact{
      .distance = hit->distance, .point = hit->point - hit->normal * radius, .normal = hit->normal};
}

std::optional<Meeting> meet(const MovingCapsule& shape, const MovingCapsule& target) {
  // Each step is too short to close the gap that is left, even head on.
  const double closing = closing_distance(shape, target);
  double fraction = 0.0;
  while (fraction <= 1.0) {
    const WorldCapsule first = between(shape.start, shape.end, fraction);
    const WorldCapsule second = between(target.start, target.end, fraction);
    const Nearest closest = nearest(first.axis, second.axis);
    const double gap = glm::length(closest.offset) - first.radius - second.radius;
    if (gap <= kMeetingGap) return Meeting{fraction, contact_of(closest, second.radius)};
    if (gap > closing) break;
    fraction += std::max(gap / closing, kLeastStep);
  }
  return std::nullopt;
}

}  // namespace footfall
