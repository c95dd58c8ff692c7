#include "shared/motion/level.h"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "shared/motion/bounded.h"
#include "shared/motion/default_spawn.h"
#include "shared/motion/geometry.h"

namespace footfall {
namespace {

static_assert(kMaxLevelShapes <= BoundsTree::kMaxItems);

std::string to_text(const glm::dvec3& point) {
  return fmt::format("[{:g}, {:g}, {:g}]", point.x, point.y, point.z);
}

void check_place(const glm::dvec3& point, std::string_view what) {
  if (bounded(point, kLevelExtent) == point) return;
  throw Error(fmt::format("the level has {} at {}, which is not within {:g} m of the origin; check its units",
                          what, to_text(point), kLevelExtent));
}

void check_size(double metres, std::string_view what) {
  if (metres > 0.0 && metres <= 2.0 * kLevelExtent) return;
  throw Error(fmt::format("the level has {} of {:g} m; give one above 0, and at most {:g}", what, metres,
                          2.0 * kLevelExtent));
}

void check_shapes(const LevelPlan& plan) {
  const std::size_t shapes = plan.triangles.size() + 12 * plan.boxes.size() + plan.capsules.size();
  if (shapes > kMaxLevelShapes) {
    throw Error(fmt::format("the level has {} triangles, and may have {}; export a simpler collision mesh",
                            shapes, kMaxLevelShapes));
  }
  for (const glm::dvec3& vertex : plan.vertices) check_place(vertex, "a vertex");
  for (const auto& corners : plan.triangles) {
    if (std::ranges::max(corners) < plan.vertices.size()) continue;
    throw Error(fmt::format("a triangle of the level has the vertex {}, and there are only {}",
                            std::ranges::max(corners), plan.vertices.size()));
  }
  for (const auto& [centre, size, rotation] : plan.boxes) {
    check_place(centre, "a box");
    for (const double side : {size.x, size.y, size.z}) check_size(side, "a box with a side");
    if (!(std::abs(glm::dot(rotation, rotation) - 1.0) <= 1e-9)) {
      throw Error(
          fmt::format("the rotation of the level's box at {} is not of unit length", to_text(centre)));
    }
  }
  for (const auto& [from, to, radius] : plan.capsules) {
    for (const glm::dvec3& end : {from, to}) check_place(end, "a capsule");
    check_size(radius, "a capsule with a radius");
  }
}

void check_numbers(const LevelPlan& plan) {
  if (!(plan.gravity >= 0.0 && plan.gravity <= kMaxGravity)) {
    throw Error(
        fmt::format("the level's gravity is {:g}; give one from 0 to {:g}", plan.gravity, kMaxGravity));
  }
  check_shapes(plan);
  if (plan.spawns.size() > kMaxSpawns) {
    throw Error(
        fmt::format("the level has {} spawn points, and may have {}", plan.spawns.size(), kMaxSpawns));
  }
  for (const Root& spawn : plan.spawns) {
    check_place(spawn.position, "a spawn point");
    if (!std::isfinite(spawn.yaw)) throw Error("the yaw of one of the level's spawn points is not a number");
  }
}

void check_spawns(std::span<const Root> spawns, const Geometry& geometry) {
  for (std::size_t i = 0; i < spawns.size(); ++i) {
    const auto fail = [&](std::string_view fault) {
      throw BadSpawn(i, fmt::format("the spawn point at {} {}", to_text(spawns[i].position), fault));
    };
    const glm::dvec3 shin = spawns[i].position + kUp * kSpawnTolerance;
    if (geometry.is_inside(shin)) fail("is inside a wall or a floor; move it into the open");
    if (!geometry.has_floor_under(shin)) {
      const auto& [low, high] = geometry.bounds();
      fail(fmt::format("has no floor under it; move it over the level, which spans {} to {} with +Y up",
                       to_text(low), to_text(high)));
    }
  }
}

}  // namespace

Level::Level() : Level(flat()) {}

Level::Level(LevelPlan plan) {
  check_numbers(plan);
  if (!plan.triangles.empty() || !plan.boxes.empty() || !plan.capsules.empty()) {
    if (plan.spawns.empty()) {
      plan.spawns.push_back(default_spawn(Geometry(plan)));
      check_place(plan.spawns.front().position, "its floor");  // As a client will, which is sent it.
    }
    geometry_ = std::make_shared<const Geometry>(plan);
    check_spawns(plan.spawns, *geometry_);
  }
  plan_ = std::make_shared<const LevelPlan>(std::move(plan));
}

const Level& Level::flat() {
  static const Level level{LevelPlan{}};
  return level;
}

}  // namespace footfall
