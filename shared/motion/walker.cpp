#include "shared/motion/walker.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "shared/math/elementary.h"

namespace footfall {
namespace {

constexpr double kMaxRadius = 1e3;  ///< Metres, however an entity is scaled.
constexpr double kNoLength = 1e-9;
constexpr double kStepTolerance = 1e-3;   ///< Metres: a step of just the step height is one.
constexpr double kSlopeTolerance = 1e-6;  ///< Likewise for the cosine of a slope.

// These bound the work of one tick. Beyond them a capsule follows the ground less closely, or stops short.
constexpr double kMaxStrides = 64;
constexpr int kMaxContacts = 32;  ///< In one stride, which on a fine mesh meets many faces.

glm::dvec2 flat(const glm::dvec3& vector) {
  return {vector.x, vector.z};
}

/// `wish`, less whatever of it goes into the surface whose normal points along `outward`.
template <typename Vector>
Vector along(const Vector& wish, const Vector& outward) {
  const double into = glm::dot(wish, outward);
  return into < 0.0 ? wish - outward * (into / glm::dot(outward, outward)) : wish;
}

template <typename Vector>
bool goes_into(const Vector& heading, const Vector& outward) {
  return glm::dot(heading, outward) < -kNoLength * glm::length(heading);
}

}  // namespace

Pill pill_of(const Body& body, const Capsule& capsule) {
  const double radius = std::clamp(capsule.radius * body.scale, kMinRadius, kMaxRadius);
  return {body.root.position, radius, std::max(body.height * body.scale, 2.0 * radius)};
}

Walker::Walker(const Geometry& geometry, const Body& body, const Capsule& capsule)
    : geometry_(geometry), pill_(pill_of(body, capsule)), step_height_(capsule.step_height * body.scale) {
  const SinCos limit = sin_cos(to_radians(capsule.slope_limit));
  least_upward_ = limit.cos - kSlopeTolerance;
  steepest_ = limit.sin / limit.cos;
}

/// Moves as far as it can.
std::optional<Hit> Walker::advance(const glm::dvec3& direction, double length) {
  const std::optional<Hit> hit = geometry_.sweep(pill_, direction, length);
  pill_.feet += direction * (hit ? hit->distance : length);
  return hit;
}

/// A steep contact is on a step if a floor lies just before it, and the level does not go on rising steeply
/// past the step height over that floor. Only the level is asked, so the answer is the same going up, going
/// down and landing.
bool Walker::is_step(const Hit& hit) const {
  const glm::dvec3 axis{pill_.feet.x, hit.point.y + kStepTolerance, pill_.feet.z};
  const glm::dvec3 toward{hit.point.x - axis.x, 0.0, hit.point.z - axis.z};
  const double gap = glm::length(toward);
  if (gap < kNoLength || step_height_ == 0.0) return false;
  const glm::dvec3 ahead = toward / gap;

  // On a narrow tread; clear of a bevel; and on the near side of a slot in the floor.
  for (const double offset : {gap * (2.0 / 3.0), 0.0, -pill_.radius}) {
    const auto floor = geometry_.ray(axis + ahead * offset, kDown, step_height_ + 2.0 * kStepTolerance);
    if (!floor || !is_walkable(floor->normal)) continue;

    const double top = floor->point.y + step_height_ + kStepTolerance;
    const double run = (top - hit.point.y) / std::max(steepest_, 0.1);
    const auto beyond = geometry_.ray({axis.x, top, axis.z}, ahead, gap + std::max(run, kStepTolerance));
    const auto is_next_riser = [&] {
      return beyond->normal.y < 0.1 && beyond->distance > gap + pill_.radius / 3.0;
    };
    return !beyond || is_next_riser();
  }
  return false;
}

/// Lifts the feet level with the contact, and no higher, so as to pass under a lintel.
bool Walker::climb(const Hit& step) {
  const double before = pill_.feet.y;
  advance(kUp, std::max(0.0, step.point.y - before));
  return pill_.feet.y > before + kSlop;
}

/// Goes by `wish` along X and Z: up slopes, onto steps and along walls. It may end above the ground.
void Walker::slide(const glm::dvec2& wish, bool may_climb) {
  glm::dvec2 heading = wish;
  glm::dvec2 gradient{0.0};  // Of the ground that it follows.
  glm::dvec2 last_wall{0.0};
  double share_left = 1.0;
  for (int contact = 0; contact < kMaxContacts; ++contact) {
    const glm::dvec3 path = glm::dvec3(heading.x, glm::dot(gradient, heading), heading.y) * share_left;
    const double length = glm::length(path);
    if (length < kNoLength) return;
    const std::optional<Hit> hit = advance(path / length, length);
    if (!hit) return;
    share_left *= 1.0 - hit->distance / length;

    const bool is_ground = is_walkable(hit->normal);
    if ((is_ground ? !hit->is_on_face : may_climb && is_step(*hit)) && climb(*hit)) {
      gradient = glm::dvec2(0.0);
    } else if (is_ground) {
      gradient = flat(hit->normal) / -hit->normal.y;
    } else {
      // Anything else is a wall along the line where it meets the ground. It is the wish that is turned, not
      // the last heading, or a capsule pressed into a corner would swing between its two sides.
      const glm::dvec2 wall = flat(hit->normal) + gradient * hit->normal.y;
      heading = along(wish, wall);
      if (goes_into(heading, last_wall)) return;
      last_wall = wall;
    }
  }
}

/// Slides, then comes down by all that it rose, and by `snap` more. True if it then stands.
bool Walker::stride(glm::dvec2 wish, std::optional<double> snap) {
  const glm::dvec3 start = pill_.feet;
  for (int tries_left = 2;; --tries_left) {
    slide(wish, tries_left > 0);
    const double risen = std::max(0.0, pill_.feet.y - start.y);
    if (risen == 0.0 && !snap) return false;
    const std::optional<Hit> ground = geometry_.sweep(pill_, kDown, risen + snap.value_or(0.0));
    if (ground && can_stand_on(*ground)) {
      pill_.feet.y -= ground->distance;
      return true;
    }
    const double drop = ground ? std::min(ground->distance, risen) : risen;
    if (!ground || drop == risen || tries_left == 0) {
      pill_.feet.y -= drop;
      return false;
    }
    // A step has let it onto a steep bank beside. It goes again, along the bank.
    pill_.feet = start;
    wish = along(wish, flat(ground->normal));
  }
}

/// Goes straight up or down, glancing off steep faces. If a floor or a ceiling stops it, gives what was left.
std::optional<double> Walker::glide(const glm::dvec3& direction, double length) {
  const double start = pill_.feet.y;
  glm::dvec3 heading = direction;
  glm::dvec3 last_face{0.0};
  double left = length;
  for (int contact = 0; contact < kMaxContacts; ++contact) {
    const double pace = glm::length(heading);
    const std::optional<Hit> hit = advance(heading / pace, left * pace);
    if (!hit) return std::nullopt;
    left = std::max(0.0, left - hit->distance / pace);
    if (direction == kDown ? can_stand_on(*hit) : is_walkable(-hit->normal)) return left;

    heading = along(direction, hit->normal);
    if (goes_into(heading, last_face)) {
      // Two steep faces hold a capsule between them, unless their crease is steep too.
      const glm::dvec3 crease = glm::cross(last_face, hit->normal);
      if (std::abs(crease.y) <= steepest_ * glm::length(flat(crease))) return left;
      heading = crease * (glm::dot(direction, crease) / glm::dot(crease, crease));
    }
    if (glm::length(heading) < kNoLength) return left;
    last_face = hit->normal;
  }
  const bool is_in_a_pit = std::abs(pill_.feet.y - start) <= 0.01 * length;
  return is_in_a_pit ? std::optional(left) : std::nullopt;
}

Passage Walker::travel(const glm::dvec2& across, double rise, bool on_ground, bool snaps) {
  // Strides are short, so that a fast capsule meets each step, and falls into each hole.
  const double distance = glm::length(across);
  const double strides = std::clamp(std::ceil(distance / pill_.radius), 1.0, kMaxStrides);
  const glm::dvec2 wish = across / strides;
  const double lift = rise / strides;
  const double downhill = std::min(distance / strides, pill_.radius) * steepest_;
  const double snap = snaps ? std::max(step_height_, downhill) + kStepTolerance : 0.0;

  Passage passage;
  on_ground = on_ground && rise <= kSlop;
  for (int i = 0; i < static_cast<int>(strides); ++i) {
    const glm::dvec2 from = flat(pill_.feet);
    const bool stands = stride(wish, on_ground ? std::optional(snap) : std::nullopt);
    passage.held_back += from + wish - flat(pill_.feet);
    if (stands && rise <= kSlop) {
      on_ground = true;
      passage.refused_drop -= lift;
    } else if (rise > kSlop) {
      passage.bumped_head = glide(kUp, lift).has_value() || passage.bumped_head;
    } else {
      const std::optional<double> left = glide(kDown, std::max(0.0, -lift));
      on_ground = left.has_value();
      passage.refused_drop += left.value_or(0.0);
    }
  }
  passage.feet = pill_.feet;
  passage.is_supported = on_ground;
  return passage;
}

}  // namespace footfall
