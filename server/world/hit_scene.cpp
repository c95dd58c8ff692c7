#include "server/world/hit_scene.h"

#include <algorithm>
#include <array>
#include <bit>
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

/// `mask` is the result of comparing vectors.
template <typename Mask>
bool any_lane(const Mask& mask) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(mask);
  return (halves[0] | halves[1]) != 0;
}

// A second of postures is far larger than the cache, so a query asks for each while it poses the one before.
// These are inlined by force: GCC drops a call to a function that only prefetches.

[[gnu::always_inline]] inline void prefetch(const void* start, std::size_t bytes) {
  constexpr std::size_t kLineBytes = 64;
  if (bytes == 0) return;
  const auto* first = static_cast<const char*>(start);
  for (std::size_t offset = 0; offset < bytes; offset += kLineBytes) __builtin_prefetch(first + offset);
  __builtin_prefetch(first + bytes - 1);
}

[[gnu::always_inline]] inline void prefetch_postures(const HitScene::Passage& passage) {
  __builtin_prefetch(passage.entity);
  for (const Posture* posture : {passage.before, passage.after}) prefetch(posture, sizeof(Posture));
}

[[gnu::always_inline]] inline void prefetch_recipes(const HitScene::Passage& passage) {
  for (const Posture* posture : {passage.before, passage.after}) {
    const auto& [weights, entries, goals] = posture->recipe;
    prefetch(weights.data(), std::span(weights).size_bytes());
    prefetch(entries.data(), std::span(entries).size_bytes());
    prefetch(goals.data(), std::span(goals).size_bytes());
  }
}

}  // namespace

HitScene::HitScene(const Level& level, std::size_t history_ticks) : level_(level), frames_(history_ticks) {}

void HitScene::begin(Tick tick, std::size_t count) {
  now_ = tick;
  auto& [circles, passages] = frames_[now_ % frames_.size()];
  circles.resize((count + kLanes - 1) / kLanes);
  passages.resize(count);
}

void HitScene::add(std::size_t index, const Entity& entity) {
  Frame& frame = frames_[now_ % frames_.size()];
  Circles& circles = frame.circles[index / kLanes];
  const std::size_t lane = index % kLanes;
  if (lane == 0) circles.radius = Floats{} - static_cast<float>(kLargestBound);  // These hold nothing.
  const ServedCharacter& character = entity.character();
  if (character.archetype.character().hitboxes.empty()) {
    frame.passages[index] = {.id = entity.id()};
    return;
  }
  const Posture& before = entity.posture_before();
  const Posture& after = entity.posture();
  const Reach first = character.hitboxes.reach(before.recipe);
  const Reach last = character.hitboxes.reach(after.recipe);
  const double scale = std::max(before.scale, after.scale);

  const glm::dvec3 middle = 0.5 * (before.root.position + after.root.position);
  const glm::dvec3 slack = glm::abs(after.root.position - middle) + glm::abs(middle) * kFloatError;
  circles.x[lane] = static_cast<float>(middle.x);
  circles.z[lane] = static_cast<float>(middle.z);
  circles.radius[lane] = narrowed(std::max(first.radius, last.radius) * scale + slack.x + slack.z);
  frame.passages[index] = {.entity = &entity,
                           .before = &before,
                           .after = &after,
                           .low = narrowed(middle.y + std::min(first.low, last.low) * scale - slack.y),
                           .high = narrowed(middle.y + std::max(first.high, last.high) * scale + slack.y),
                           .id = entity.id(),
                           .guards = character.guards.raised(entity.state().animator())};
}

void HitScene::forget(std::span<const EntityId> ids) {
  for (auto& [circles, passages] : frames_) {
    auto next = passages.begin();
    for (const EntityId id : ids) {
      next = std::ranges::lower_bound(next, passages.end(), id, {}, &Passage::id);
      if (next != passages.end() && next->id == id) next->entity = nullptr;
    }
  }
}

const HitScene::Frame& HitScene::frame_at(double tick) const {
  return frames_[static_cast<Tick>(std::ceil(tick)) % frames_.size()];
}

double HitScene::kept(double tick) const {
  const Tick oldest = now_ - std::min<Tick>(now_, frames_.size() - 1);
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
  const Frame& frame = frame_at(view.tick);
  candidates.clear();
  std::size_t first = 0;
  for (const Circles& circles : frame.circles) {
    const Floats aside = circles.x * across.x + circles.z * across.y - middle;
    const Floats reach = circles.radius + width;
    const auto is_near = (aside <= reach) & (-aside <= reach);
    if (any_lane(is_near)) [[unlikely]] {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        if (is_near[lane] == 0) continue;
        candidates.push_back({.passage = &frame.passages[first + lane]});
        prefetch(candidates.back().passage, sizeof(Passage));
      }
    }
    first += kLanes;
  }

  std::size_t count = 0;
  for (const Candidate& each : candidates) {
    const Passage& passage = *each.passage;
    const auto place = static_cast<std::size_t>(&passage - frame.passages.data());
    const Circles& circles = frame.circles[place / kLanes];
    const double x = circles.x[place % kLanes] - ray.origin.x;
    const double z = circles.z[place % kLanes] - ray.origin.z;
    const double reach = circles.radius[place % kLanes] + radius;
    const double aside = x * ahead.y - z * ahead.x;
    if (std::abs(aside) > reach) continue;

    const double along = x * ahead.x + z * ahead.y;
    const double half_chord = std::sqrt(reach * reach - aside * aside);
    const double enters = std::max((along - half_chord) / pace, 0.0);
    const double leaves = std::min((along + half_chord) / pace, ray.length);
    if (enters > leaves || passage.id == view.viewer || passage.entity == nullptr) continue;
    const auto [lowest, highest] =
        std::minmax({ray.origin.y + ray.direction.y * enters, ray.origin.y + ray.direction.y * leaves});
    if (lowest - radius <= passage.high && highest + radius >= passage.low)
      candidates[count++] = {enters, passage.id, passage.guards, &passage};
  }
  candidates.resize(count);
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
    const Frame& frame = frame_at(tick);
    for (std::size_t i = 0; i < frame.passages.size(); ++i) {
      const Circles& circles = frame.circles[i / kLanes];
      const glm::dvec2 offset(circles.x[i % kLanes] - centre.x, circles.z[i % kLanes] - centre.z);
      const double reach = circles.radius[i % kLanes] + radius;
      const double square = glm::dot(offset, offset);
      const Passage& passage = frame.passages[i];
      if (square > reach * reach || centre.y - radius > passage.high || centre.y + radius < passage.low)
        continue;
      if (passage.id != view.viewer && passage.entity != nullptr)
        found.push_back({std::sqrt(square), passage.id, passage.guards, &passage});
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

const Entity* HitScene::victim(const Candidate& candidate, double tick) {
  const Entity* entity = candidate.passage->entity;
  if (tick < entity->arrival()) return nullptr;
  const Guards& guards = entity->character().guards;
  const GuardSet raised = candidate.guards | guards.raised(entity->state().animator());
  return guards.is_invulnerable(raised) ? nullptr : entity;
}

void HitScene::rewind(const Candidate& candidate, double tick) {
  const Passage& passage = *candidate.passage;
  const double fraction = tick - (std::ceil(tick) - 1.0);
  interpolate(passage.entity->character().schema, *passage.before, *passage.after, fraction, posture_);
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

  gather({tick, view.viewer}, ray, radius, candidates_);
  std::ranges::sort(candidates_, {}, &Candidate::distance);
  if (!candidates_.empty()) prefetch_postures(*candidates_[0].passage);
  if (candidates_.size() > 1) prefetch_postures(*candidates_[1].passage);
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    const Candidate& candidate = candidates_[i];
    if (first && candidate.distance > first->distance) break;
    if (i + 2 < candidates_.size()) prefetch_postures(*candidates_[i + 2].passage);
    if (i == 0) prefetch_recipes(*candidate.passage);
    if (i + 1 < candidates_.size()) prefetch_recipes(*candidates_[i + 1].passage);

    // Most are missed, so what needs their state is asked last.
    const Entity* entity = candidate.passage->entity;
    if (entity->character().guards.is_invulnerable(candidate.guards)) continue;
    rewind(candidate, tick);
    std::optional<Contact> contact =
        entity->character().hitboxes.sweep(posture_, level_, ray, radius, scratch_);
    if (!contact || victim(candidate, tick) == nullptr) continue;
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
  gather({tick, view.viewer}, shape, candidates_);

  std::vector<Contact> contacts;
  for (const Candidate& candidate : candidates_) {
    const Entity* entity = victim(candidate, tick);
    if (entity == nullptr) continue;
    rewind(candidate, tick);
    entity->character().hitboxes.place(posture_, level_, scratch_, hitboxes_);
    const Root& root = posture_.root;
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
