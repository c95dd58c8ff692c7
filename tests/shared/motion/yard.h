#pragma once

#include <cmath>

#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "shared/motion/motor.h"

namespace footfall {

/// Builds a level on a floor 200 m wide, at height 0.
struct Yard {
  Yard() { box({-100, -1, -100}, {100, 0, 100}); }

  Yard& box(const glm::dvec3& low, const glm::dvec3& high) {
    plan.boxes.push_back({0.5 * (low + high), high - low});
    return *this;
  }

  /// A block as wide as the floor, from `near` to `far` along Z.
  Yard& block(double near, double far, double top, double bottom = 0.0) {
    return box({-100, bottom, near}, {100, top, far});
  }

  /// A mesh of `cuts` by `cuts` squares, facing along the cross product of its sides.
  Yard& sheet(const glm::dvec3& corner, const glm::dvec3& u, const glm::dvec3& v, std::uint32_t cuts = 1) {
    const auto first = static_cast<std::uint32_t>(plan.vertices.size());
    for (std::uint32_t i = 0; i <= cuts; ++i) {
      for (std::uint32_t j = 0; j <= cuts; ++j) {
        // Through floats, as in a file.
        plan.vertices.emplace_back(glm::vec3(corner + u * (1.0 * i / cuts) + v * (1.0 * j / cuts)));
        const std::uint32_t at = first + i * (cuts + 1) + j;
        if (i == cuts || j == cuts) continue;
        plan.triangles.push_back({at, at + cuts + 1, at + cuts + 2});
        plan.triangles.push_back({at, at + cuts + 2, at + 1});
      }
    }
    return *this;
  }

  /// Rises along +Z from z = 1, for 20 m of its own length.
  Yard& slope(double degrees, std::uint32_t cuts = 1) {
    const double angle = to_radians(degrees);
    return sheet({-10, 0, 1}, glm::dvec3(0, std::sin(angle), std::cos(angle)) * 20.0, {20, 0, 0}, cuts);
  }

  /// Rise along +Z from z = 1, to a long landing.
  Yard& stairs(int count, double rise, double tread) {
    for (int i = 0; i < count; ++i) block(1.0 + i * tread, 50.0, (i + 1) * rise);
    return *this;
  }

  LevelPlan plan{.spawns = {Root{{0, 0, -5}}}};
};

/// The motor by itself, with a capsule 0.3 m in radius and 1.8 m tall that climbs 0.35 m and 45 degrees.
struct Pawn {
  Pawn(Level where, int tick_rate, const glm::dvec3& start = {})
      : level(std::move(where)), rate(tick_rate), body(body_at({start}, capsule)) {}
  Pawn(const Yard& yard, int tick_rate, const glm::dvec3& start = {})
      : Pawn(Level(yard.plan), tick_rate, start) {}

  /// `velocity` is root motion, in metres a second.
  void tick(const glm::dvec3& velocity = {}) {
    drive.seconds = 1.0 / rate;
    drive.root_delta.translation = velocity * drive.seconds;
    settle_body(body, capsule, scale, level);
    move_body(body, capsule, drive, level);
  }

  void run(double seconds, const glm::dvec3& velocity = {}) {
    for (long ticks = std::lround(seconds * rate); ticks > 0; --ticks) tick(velocity);
  }

  /// The same, and true if it never left the ground.
  [[nodiscard]] bool walk(double seconds, const glm::dvec3& velocity) {
    bool is_grounded = true;
    for (long ticks = std::lround(seconds * rate); ticks > 0; --ticks) {
      tick(velocity);
      is_grounded = is_grounded && body.is_grounded();
    }
    return is_grounded;
  }

  [[nodiscard]] const glm::dvec3& feet() const { return body.root.position; }

  [[nodiscard]] testing::AssertionResult is_at(const glm::dvec3& place, double tolerance = 1e-4) const {
    if (glm::distance(feet(), place) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is at " << feet().x << ", " << feet().y << ", " << feet().z;
  }

  Level level;
  int rate;
  Capsule capsule{.radius = 0.3, .height = 1.8, .step_height = 0.35, .slope_limit = 45.0};
  double scale = 1.0;
  Drive drive;
  Body body;
};

}  // namespace footfall
