#include "shared/motion/crowd.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <glm/geometric.hpp>

#include "shared/math/elementary.h"
#include "shared/motion/level.h"

namespace footfall {
namespace {

/// Metres a second. It keeps a pile from bursting, and is faster than a sprint.
constexpr double kMaxPushSpeed = 8.0;

/// Seconds in which an overlap shrinks to 1/e. Closing it at once would make a packed crowd tremble.
constexpr double kPushLag = 0.04;

constexpr double kMinCellSize = 0.01;  ///< Metres, so that a cell's number fits in 32 bits.
constexpr std::uint64_t kNextRow = std::uint64_t{1} << 32;

}  // namespace

void Crowd::add(const Body& body, const Capsule& capsule) {
  const glm::dvec3& feet = body.root.position;
  members_.push_back({.index = static_cast<std::uint32_t>(members_.size()),
                      .place = {feet.x, feet.z},
                      .radius = body.collides ? capsule.radius * body.scale : 0.0,
                      .bottom = feet.y,
                      .top = feet.y + body.height * body.scale});
}

/// Cells are as wide as the widest capsule, so that only neighbouring cells can hold an overlap.
void Crowd::sort_into_cells() {
  double size = kMinCellSize;
  for (const Member& member : members_) size = std::max(size, 2.0 * member.radius);
  const auto line = [&](double at) { return static_cast<std::uint64_t>((at + kWorldExtent) / size) + 1; };
  for (Member& member : members_) member.cell = line(member.place.y) * kNextRow + line(member.place.x);
  std::ranges::sort(members_, {}, [](const Member& member) { return std::tie(member.cell, member.index); });
}

void Crowd::separate(const Member& first, const Member& second) {
  if (first.radius == 0.0 || second.radius == 0.0) return;
  const glm::dvec2 between = first.place - second.place;
  const double reach = first.radius + second.radius;
  const double squared = glm::dot(between, between);
  if (squared >= reach * reach || first.bottom >= second.top || second.bottom >= first.top) return;

  const double distance = std::sqrt(squared);
  glm::dvec2 away{0.0};
  if (distance > 0.0) {
    away = between / distance;
  } else {  // Those on one spot fan out.
    const SinCos angle = sin_cos(first.index + second.index);
    away = {angle.cos, angle.sin};
  }
  const glm::dvec2 half = away * (0.5 * (reach - distance));
  pushes_[first.index] += half;
  pushes_[second.index] -= half;
}

std::span<const glm::dvec2> Crowd::pushes(double seconds) {
  sort_into_cells();
  pushes_.assign(members_.size(), glm::dvec2(0.0));

  // Each meets those after it in its own cell and the next, and the three nearest cells of the next row.
  const auto end = members_.end();
  auto next_row = members_.begin();
  for (auto member = members_.begin(); member != end; ++member) {
    const auto meet = [&](auto other, std::uint64_t last_cell) {
      for (; other != end && other->cell <= last_cell; ++other) separate(*member, *other);
    };
    meet(member + 1, member->cell + 1);
    while (next_row != end && next_row->cell < member->cell + kNextRow - 1) ++next_row;
    meet(next_row, member->cell + kNextRow + 1);
  }

  const double share = 1.0 - exponential(-seconds / kPushLag);
  const double most = kMaxPushSpeed * seconds;
  for (glm::dvec2& push : pushes_) {
    push *= share;
    if (const double length = glm::length(push); length > most) push *= most / length;
  }
  return pushes_;
}

}  // namespace footfall
