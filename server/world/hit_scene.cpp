#include "server/world/hit_scene.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "shared/motion/geometry.h"

namespace footfall {
namespace {

constexpr double kFurthest = 10.0 * kWorldExtent;  // Metres: of a query's coordinates and sizes.
constexpr double kFloatError = 1e-6;               // Relative; several roundings of a float.
constexpr double kLargestBound = 1e30;             // Fits a float.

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

float narrowed(double value) {
  return static_cast<float>(std::clamp(value, -kLargestBound, kLargestBound));
}

bool is_nearer(const Contact& first, const Contact& second) {
  return std::tie(first.distance, first.entity, first.hitbox) <
         std::tie(second.distance, second.entity, second.hitbox);
}

}  // namespace

HitScene::HitScene(const Population& population, const Level& level, std::size_t history_ticks)
    : population_(population), level_(level), ticks_(history_ticks), placed_(history_ticks) {}

void HitScene::begin(Tick tick) {
  now_ = tick;
  ticks_[now_ % ticks_.size()].clear();
  placed_[now_ % ticks_.size()].capsules.clear();
  placed_[now_ % ticks_.size()].ends.clear();
}

void HitScene::add(const Entity& entity) {
  const ServedCharacter& character = entity.character();
  if (character.archetype.character().hitboxes.empty()) return;
  const Posture& before = entity.posture_before();
  const Posture& after = entity.posture();
  const Reach first = character.hitboxes.reach(before.recipe);
  const Reach last = character.hitboxes.reach(after.recipe);
  const double scale = std::max(before.scale, after.scale);

  const glm::dvec3 middle = 0.5 * (before.root.position + after.root.position);
  const glm::dvec3 slack = glm::abs(after.root.position - middle) + glm::abs(middle) * kFloatError;
  ticks_[now_ % ticks_.size()].push_back(
      {.x = static_cast<float>(middle.x),
       .z = static_cast<float>(middle.z),
       .radius = narrowed(std::max(first.radius, last.radius) * scale + slack.x + slack.z),
       .low = narrowed(middle.y + std::min(first.low, last.low) * scale - slack.y),
       .high = narrowed(middle.y + std::max(first.high, last.high) * scale + slack.y),
       .id = entity.id(),
       .guards = character.guards.raised(entity.state().animator())});
}

double HitScene::kept(double tick) const {
  const Tick oldest = now_ - std::min<Tick>(now_, ticks_.size() - 1);
  return std::clamp(tick, static_cast<double>(oldest), static_cast<double>(now_));
}

void HitScene::gather(const Viewpoint& view, const Ray& ray, double radius,
                      std::vector<Candidate>& candidates) const {
  // Seen from above, the ray covers `pace` metres along `ahead` for each of its own.
  const glm::dvec2 level(ray.direction.x, ray.direction.z);
  const double pace = std::max(glm::length(level), 1e-15);
  const glm::dvec2 ahead = pace > 1e-15 ? level / pace : glm::dvec2(1.0, 0.0);
  // Nearly all lie to one side. A bound has slack enough to find that out in floats.
  const glm::vec2 across(ahead.y, -ahead.x);
  const auto middle = static_cast<float>(ray.origin.x * ahead.y - ray.origin.z * ahead.x);
  const auto width = static_cast<float>(radius * (1.0 + kFloatError));
  const auto is_near = [across, middle, width](const Bound& bound) {
    return std::abs(bound.x * across.x + bound.z * across.y - middle) <= bound.radius + width;
  };
  const std::vector<Bound>& bounds = ticks_[static_cast<Tick>(std::ceil(view.tick)) % ticks_.size()];
  for (auto next = bounds.begin(); (next = std::find_if(next, bounds.end(), is_near)) != bounds.end();
       ++next) {
    const Bound& bound = *next;
    const double x = bound.x - ray.origin.x;
    const double z = bound.z - ray.origin.z;
    const double reach = bound.radius + radius;
    const double aside = x * ahead.y - z * ahead.x;
    if (std::abs(aside) > reach) continue;

    const double along = x * ahead.x + z * ahead.y;
    const double half_chord = std::sqrt(reach * reach - aside * aside);
    const double enters = std::max((along - half_chord) / pace, 0.0);
    const double leaves = std::min((along + half_chord) / pace, ray.length);
    if (enters > leaves || bound.id == view.viewer) continue;
    const auto [lowest, highest] =
        std::minmax({ray.origin.y + ray.direction.y * enters, ray.origin.y + ray.direction.y * leaves});
    if (lowest - radius <= bound.high && highest + radius >= bound.low)
      candidates.push_back({enters, bound.id, bound.guards});
  }
}

void HitScene::gather(const Viewpoint& view, const WorldCapsule& shape,
                      std::vector<Candidate>& candidates) const {
  const glm::dvec3 axis = shape.axis.to - shape.axis.from;
  const double length = glm::length(axis);
  gather(view, {shape.axis.from, length > 0.0 ? axis / length : kUp, length}, shape.radius, candidates);
}

void HitScene::gather(double from, const Viewpoint& view, const glm::dvec3& centre, double radius,
                      std::vector<Candidate>& candidates) {
  const auto gather_at = [&](double tick, std::vector<Candidate>& found) {
    found.clear();
    for (const Bound& bound : ticks_[static_cast<Tick>(std::ceil(tick)) % ticks_.size()]) {
      const glm::dvec2 offset(bound.x - centre.x, bound.z - centre.z);
      const double reach = bound.radius + radius;
      const double square = glm::dot(offset, offset);
      if (square > reach * reach || centre.y - radius > bound.high || centre.y + radius < bound.low) continue;
      if (bound.id != view.viewer) found.push_back({std::sqrt(square), bound.id, bound.guards});
    }
  };
  if (std::ceil(from) == std::ceil(view.tick)) return gather_at(view.tick, candidates);

  gather_at(from, earlier_);
  gather_at(view.tick, candidates_);
  candidates.clear();
  auto earlier = earlier_.begin();
  for (Candidate later : candidates_) {
    while (earlier != earlier_.end() && earlier->id < later.id) candidates.push_back(*earlier++);
    if (earlier != earlier_.end() && earlier->id == later.id) later.guards |= (earlier++)->guards;
    candidates.push_back(later);
  }
  candidates.insert(candidates.end(), earlier, earlier_.end());
}

void HitScene::hitboxes_at(const Entity& entity, Tick tick, std::vector<WorldCapsule>& hitboxes) {
  const std::vector<Bound>& bounds = ticks_[tick % ticks_.size()];
  Placed& placed = placed_[tick % ticks_.size()];
  placed.ends.resize(bounds.size());
  const auto bound = std::ranges::lower_bound(bounds, entity.id(), {}, &Bound::id);
  std::uint32_t& end = placed.ends[static_cast<std::size_t>(bound - bounds.begin())];
  if (end != 0) {
    const auto last = placed.capsules.begin() + end;
    hitboxes.assign(last - std::ssize(entity.character().archetype.character().hitboxes), last);
    return;
  }
  place(entity, static_cast<double>(tick), hitboxes);
  placed.capsules.insert(placed.capsules.end(), hitboxes.begin(), hitboxes.end());
  end = static_cast<std::uint32_t>(placed.capsules.size());
}

Entity* HitScene::victim(const Candidate& candidate, double tick) const {
  Entity* entity = population_.find(candidate.id);
  if (entity == nullptr || tick < entity->arrival()) return nullptr;
  const Guards& guards = entity->character().guards;
  const GuardSet raised = candidate.guards | guards.raised(entity->state().animator());
  return guards.is_invulnerable(raised) ? nullptr : entity;
}

Root HitScene::place(const Entity& entity, double tick, std::vector<WorldCapsule>& hitboxes) {
  entity.rewind(tick, posture_);
  entity.character().hitboxes.place(posture_, level_, scratch_, hitboxes);
  return posture_.root;
}

bool HitScene::blocks(const Entity& entity, const Candidate& candidate, double yaw,
                      const glm::dvec3& toward) {
  const Guards& guards = entity.character().guards;
  return guards.blocks(candidate.guards, yaw, toward) ||
         guards.blocks(guards.raised(entity.state().animator()), entity.state().root().yaw, toward);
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

std::optional<Contact> HitScene::sweep(const Viewpoint& view, Ray ray, double radius) {
  check(view, {{ray.origin, ray.origin}, radius});
  ray = normalised(ray);
  const double tick = kept(view.tick);
  std::optional<Contact> first = sweep_level(ray, radius);
  if (first) ray.length = first->distance;

  candidates_.clear();
  gather({tick, view.viewer}, ray, radius, candidates_);
  std::ranges::sort(candidates_, {}, &Candidate::distance);
  for (const Candidate& candidate : candidates_) {
    if (first && candidate.distance > first->distance) break;
    const Entity* entity = victim(candidate, tick);
    if (entity == nullptr) continue;
    entity->rewind(tick, posture_);
    std::optional<Contact> contact =
        entity->character().hitboxes.sweep(posture_, level_, ray, radius, scratch_);
    if (!contact) continue;
    contact->entity = candidate.id;
    if (first && !is_nearer(*contact, *first)) continue;
    contact->blocked = blocks(*entity, candidate, posture_.root.yaw, -ray.direction);
    first = contact;
  }
  return first;
}

std::vector<Contact> HitScene::overlap(const Viewpoint& view, const WorldCapsule& shape) {
  check(view, shape);
  const double tick = kept(view.tick);
  candidates_.clear();
  gather({tick, view.viewer}, shape, candidates_);

  std::vector<Contact> contacts;
  for (const Candidate& candidate : candidates_) {
    const Entity* entity = victim(candidate, tick);
    if (entity == nullptr) continue;
    const Root root = place(*entity, tick, hitboxes_);
    std::optional<Contact> best;
    for (std::size_t i = 0; i < hitboxes_.size(); ++i) {
      std::optional<Contact> contact = touch(shape, hitboxes_[i]);
      if (!contact || (best && contact->distance >= best->distance)) continue;
      const glm::dvec3 source = contact->point + contact->normal * contact->distance;
      if (hides(source, contact->point)) continue;
      contact->entity = candidate.id;
      contact->hitbox = static_cast<Index>(i);
      contact->blocked = blocks(*entity, candidate, root.yaw, source - root.position);
      best = contact;
    }
    if (best) contacts.push_back(*best);
  }
  std::ranges::sort(contacts, is_nearer);
  return contacts;
}

}  // namespace footfall
