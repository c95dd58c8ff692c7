#include "tools/import/level/demo_level.h"

#include <algorithm>

#include <glm/geometric.hpp>

namespace footfall {
namespace {

// Metres.
constexpr double kHalfWidth = 20.0;
constexpr double kWallHeight = 4.0;
constexpr int kStairs = 10;
constexpr double kStairRise = 0.17;
constexpr double kStairTread = 0.3;
constexpr double kLedgeHeight = kStairs * kStairRise;
constexpr double kLedgeFront = 11.0;
constexpr double kSpawnSpacing = 1.5;

void add_box(LevelPlan& plan, const glm::dvec3& low, const glm::dvec3& high) {
  plan.boxes.push_back({.centre = 0.5 * (low + high), .size = high - low});
}

/// The lower half of a box, cut so that it rises along +Z.
void add_wedge(LevelPlan& plan, const glm::dvec3& low, const glm::dvec3& high) {
  const auto first = static_cast<std::uint32_t>(plan.vertices.size());
  for (const double x : {low.x, high.x}) {
    plan.vertices.insert(plan.vertices.end(), {{x, low.y, low.z}, {x, low.y, high.z}, {x, high.y, high.z}});
  }
  constexpr std::array<std::array<std::uint32_t, 3>, 8> kFaces = {
      {{0, 1, 2}, {3, 5, 4}, {0, 2, 5}, {0, 5, 3}, {1, 4, 5}, {1, 5, 2}, {0, 3, 4}, {0, 4, 1}}};
  for (const auto& [a, b, c] : kFaces) plan.triangles.push_back({first + a, first + b, first + c});
}

void add_yard(LevelPlan& plan) {
  constexpr double kOuter = kHalfWidth + 0.5;
  add_box(plan, {-kOuter, -0.5, -kOuter}, {kOuter, 0.0, kOuter});
  add_box(plan, {-kOuter, 0.0, -kOuter}, {kOuter, kWallHeight, -kHalfWidth});
  add_box(plan, {-kOuter, 0.0, kHalfWidth}, {kOuter, kWallHeight, kOuter});
  add_box(plan, {-kOuter, 0.0, -kHalfWidth}, {-kHalfWidth, kWallHeight, kHalfWidth});
  add_box(plan, {kHalfWidth, 0.0, -kHalfWidth}, {kOuter, kWallHeight, kHalfWidth});
}

/// A platform, with stairs straight ahead of the origin and a ramp beside them.
void add_ledge(LevelPlan& plan) {
  add_box(plan, {-2.0, 0.0, kLedgeFront}, {6.0, kLedgeHeight, 16.0});
  for (int stair = 1; stair < kStairs; ++stair) {
    const double front = kLedgeFront - (kStairs - stair) * kStairTread;
    add_box(plan, {-2.0, 0.0, front}, {1.5, stair * kStairRise, front + kStairTread});
  }
  add_wedge(plan, {2.5, 0.0, 5.0}, {6.0, kLedgeHeight, kLedgeFront});
}

void add_obstacles(LevelPlan& plan) {
  add_box(plan, {-9.0, 1.35, 5.0}, {-5.0, 1.9, 6.0});  // A beam to crouch under, on two posts.
  add_box(plan, {-9.4, 0.0, 5.0}, {-9.0, 1.9, 6.0});
  add_box(plan, {-5.0, 0.0, 5.0}, {-4.6, 1.9, 6.0});
  add_box(plan, {8.0, 0.0, 5.0}, {11.0, 0.9, 5.6});       // A box to vault.
  add_wedge(plan, {10.0, 0.0, 13.0}, {15.0, 2.0, 14.2});  // A bank that is too steep.
  add_box(plan, {-15.0, 0.0, 14.0}, {-8.0, 2.5, 14.4});   // A corner.
  add_box(plan, {-15.4, 0.0, 9.0}, {-15.0, 2.5, 14.4});
  for (const double x : {-16.0, 16.0}) plan.capsules.push_back({{x, 0.0, 0.0}, {x, 2.5, 0.0}, 0.5});
}

/// A grid behind the origin, nearest first.
void add_spawns(LevelPlan& plan) {
  for (int row = 0; row >= -12; --row) {
    for (int column = -8; column <= 8; ++column)
      plan.spawns.push_back({glm::dvec3(column, 0, row) * kSpawnSpacing});
  }
  std::ranges::stable_sort(plan.spawns, {}, [](const Root& spawn) { return glm::length(spawn.position); });
}

}  // namespace

Level demo_level() {
  LevelPlan plan;
  add_yard(plan);
  add_ledge(plan);
  add_obstacles(plan);
  add_spawns(plan);
  return Level(std::move(plan));
}

}  // namespace footfall
