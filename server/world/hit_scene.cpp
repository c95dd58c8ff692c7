#include "server/world/hit_scene.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "shared/motion/geometry.h"

namespace footfall {
namespace {

constexpr double kFurthest = 10.0 * kWorldExtent;  // Metres: of a query's coordinates and sizes.

void require(bool holds, std::string_view fault) {
  if (!holds) throw Error(fmt::format("a hit query's {}", fault));
}

void check(const Viewpoint& view, const WorldCapsule& shape) {
  require(std::isfinite(view.tick), "tick must be finite");
  for (const glm::dvec3& point : {shape.axis.from, shape.axis.to}) {
    require(glm::all(glm::lessThanEqual(glm::abs(point), glm::dvec3(kFurthest))),
            "points must be within 10,000 km of the origin");
  }
  require(shape.radius >= 0.0 && shape.radius <= kFurthest, "radius must be from 0 to 10,000 km");
}

Ray normalised(const Ray& ray) {
  const double size = glm::length(ray.direction);
  require(std::isnormal(size), "direction must be finite, and not zero");
  require(ray.length >= 0.0, "length must be 0 or more");
  return {ray.origin, ray.direction / size, std::min(ray.length, kFurthest)};
}

bool is_nearer(const Contact& first, const Contact& second) {
  return std::tie(first.distance, first.entity, first.hitbox) <
         std::tie(second.distance, second.entity, second.hitbox);
}

/// The whole tick that holds a fractional one.
Tick whole(double tick) {
  return static_cast<Tick>(std::ceil(tick));
}

}  // namespace

HitScene::HitScene(const Level& level, const Population& population, const History& history)
    : level_(level), population_(population), history_(history), index_(population, history) {}

double HitScene::kept(double tick) const {
  return std::clamp(tick, static_cast<double>(history_.oldest()), static_cast<double>(history_.newest()));
}

void HitScene::prepare(double tick) {
  index_.prepare(whole(tick));
}

std::optional<HitScene::Candidate> HitScene::candidate(EntityId id, double from,
                                                       const Viewpoint& view) const {
  const Entity* entity = id != view.viewer ? population_.find(id) : nullptr;
  if (entity == nullptr || view.tick < entity->arrival()) return std::nullopt;
  GuardSet then = entity->packed(whole(view.tick)).outline().guards;
  if (whole(from) != whole(view.tick)) then |= entity->packed(whole(from)).outline().guards;
  const Guards& guards = entity->character().guards;
  if (guards.is_invulnerable(then | guards.raised(entity->state().animator()))) return std::nullopt;
  return Candidate{entity, then};
}

void HitScene::gather(double from, const Viewpoint& view, const glm::dvec3& centre, double radius,
                      std::size_t most, CylinderTree::Scratch& scratch,
                      std::vector<Candidate>& candidates) const {
  candidates.clear();
  std::size_t wanted = 0;
  const auto take = [&](EntityId id, double distance) {
    const auto is_it = [&](const Candidate& each) { return each.entity->id() == id; };
    if (std::ranges::any_of(candidates, is_it)) return --wanted > 0;
    const std::optional<Candidate> found = candidate(id, from, view);
    if (found) candidates.push_back({found->entity, found->guards, distance});
    return !found || --wanted > 0;
  };
  for (Tick tick = whole(view.tick) + 1; tick-- > whole(from);) {
    wanted = most;
    index_.tree(tick).around(centre, radius, scratch, std::cref(take));
  }
  std::ranges::sort(candidates, {},
                    [](const Candidate& each) { return std::pair(each.distance, each.entity->id()); });
  candidates.resize(std::min(candidates.size(), most));
}

bool HitScene::blocks(const Candidate& candidate, double yaw, const glm::dvec3& toward) {
  const EntityState& state = candidate.entity->state();
  const Guards& guards = candidate.entity->character().guards;
  return guards.blocks(candidate.guards, yaw, toward) ||
         guards.blocks(guards.raised(state.animator()), state.root().yaw, toward);
}

bool HitScene::hides(const glm::dvec3& from, const glm::dvec3& to) const {
  // The ends are left out, so that a blast on a floor or a wall is not hidden by it.
  const double length = glm::distance(from, to);
  if (level_.geometry() == nullptr || length <= 2.0 * kMinRadius) return false;
  const glm::dvec3 direction = (to - from) / length;
  return level_.geometry()
      ->ray(from + direction * kMinRadius, direction, length - 2.0 * kMinRadius)
      .has_value();
}

std::optional<Contact> HitScene::sweep_level(const Ray& ray, double radius) const {
  const Geometry* geometry = level_.geometry();
  if (geometry == nullptr) {
    if (ray.direction.y >= 0.0) return std::nullopt;
    const double distance = std::max((radius - ray.origin.y) / ray.direction.y, 0.0);
    if (distance > ray.length) return std::nullopt;
    const glm::dvec3 centre = ray.origin + ray.direction * distance;
    return Contact{.distance = distance, .point = {centre.x, 0.0, centre.z}, .normal = kUp};
  }
  const std::optional<Hit> hit =
      radius < kMinRadius
          ? geometry->ray(ray.origin, ray.direction, ray.length)
          : geometry->sweep(Pill::ball(ray.origin - kUp * radius, radius), ray.direction, ray.length);
  if (!hit) return std::nullopt;
  return Contact{.distance = hit->distance, .point = hit->point, .normal = hit->normal};
}

template <typename Visit>
void HitScene::search(double tick, const Ray& ray, double radius, const Visit& visit) {
  prepare(tick);
  index_.tree(whole(tick)).along(ray, radius, leads_, std::cref(visit));
}

std::optional<Contact> HitScene::sweep(const Viewpoint& view, Ray ray, double radius) {
  check(view, {{ray.origin, ray.origin}, radius});
  ray = normalised(ray);
  const double tick = kept(view.tick);
  std::optional<Contact> first = sweep_level(ray, radius);
  if (first) ray.length = first->distance;

  search(tick, ray, radius, [&](EntityId id, double distance) {
    if (first && distance > first->distance) return false;
    const Entity* entity = id != view.viewer ? population_.find(id) : nullptr;
    if (entity == nullptr) return true;
    entity->rewind(tick, posture_);
    std::optional<Contact> contact =
        entity->character().hitboxes.sweep(posture_, level_, ray, radius, scratch_);
    // Most are missed, so what needs their state is asked last.
    const std::optional<Candidate> found = contact ? candidate(id, tick, {tick, view.viewer}) : std::nullopt;
    if (!contact || !found) return true;
    contact->entity = id;
    contact->blocked = blocks(*found, posture_.root.yaw, -ray.direction);
    if (!first || is_nearer(*contact, *first)) first = contact;
    return true;
  });
  return first;
}

std::optional<Contact> HitScene::nearest_limb(const Candidate& candidate, double tick,
                                              const WorldCapsule& shape) {
  candidate.entity->rewind(tick, posture_);
  candidate.entity->character().hitboxes.place(posture_, level_, scratch_, hitboxes_);
  std::optional<Contact> best;
  for (std::size_t i = 0; i < hitboxes_.size(); ++i) {
    std::optional<Contact> contact = touch(shape, hitboxes_[i]);
    if (!contact || (best && contact->distance >= best->distance)) continue;
    const glm::dvec3 source = contact->point + contact->normal * contact->distance;
    if (hides(source, contact->point)) continue;
    contact->entity = candidate.entity->id();
    contact->hitbox = static_cast<Index>(i);
    contact->blocked = blocks(candidate, posture_.root.yaw, source - posture_.root.position);
    best = contact;
  }
  return best;
}

std::vector<Contact> HitScene::overlap(const Viewpoint& view, const WorldCapsule& shape) {
  check(view, shape);
  const double tick = kept(view.tick);
  const glm::dvec3 axis = shape.axis.to - shape.axis.from;
  const double length = glm::length(axis);

  std::vector<Contact> contacts;
  search(tick, {shape.axis.from, length > 0.0 ? axis / length : kUp, length}, shape.radius,
         [&](EntityId id, double) {
           const std::optional<Candidate> found = candidate(id, tick, {tick, view.viewer});
           if (const auto contact = found ? nearest_limb(*found, tick, shape) : std::nullopt)
             contacts.push_back(*contact);
           return true;
         });
  std::ranges::sort(contacts, is_nearer);
  return contacts;
}

}  // namespace footfall
