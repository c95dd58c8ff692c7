#include "server/world/population.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace footfall {

Population::Population(std::span<const Root> spawns, double spawn_spacing, int tick_rate)
    : spawns_(spawns.begin(), spawns.end()), spawn_spacing_(spawn_spacing), tick_rate_(tick_rate) {}

Entity& Population::spawn(const ServedCharacter& character, Index character_index,
                          const std::optional<Root>& place, std::string player) {
  std::optional<std::uint32_t> point;
  if (!place)
    point = freed_points_.empty() ? points_opened_++ : freed_points_.extract(freed_points_.begin()).value();
  const EntityId id = ++last_id_;
  members_.push_back(
      {&character, point,
       std::make_unique<Entity>(id, character, character_index, place ? *place : root_at(*point),
                                std::move(player), tick_rate_)});
  ids_.push_back(id);
  return *members_.back().entity;
}

void Population::remove(std::span<const EntityId> ids) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    if (!std::ranges::binary_search(ids, ids_[i])) {
      ids_[kept] = ids_[i];
      std::swap(members_[kept++], members_[i]);
    } else if (const std::optional<std::uint32_t> point = members_[i].spawn_point) {
      freed_points_.insert(*point);
    }
  }
  ids_.resize(kept);
  members_.resize(kept);
}

Entity* Population::find(EntityId id) const {
  const auto found = std::ranges::lower_bound(ids_, id);
  return found != ids_.end() && *found == id ? &(*this)[static_cast<std::size_t>(found - ids_.begin())]
                                             : nullptr;
}

Root Population::root_at(std::size_t spawn_point) const {
  if (!spawns_.empty()) return spawns_[spawn_point % spawns_.size()];

  // A sunflower's spiral, which fills a disc evenly at any count.
  constexpr double kGoldenAngle = kTwoPi * (2.0 - std::numbers::phi);
  const auto n = static_cast<double>(spawn_point);
  return {rotate_by_yaw({0.0, 0.0, spawn_spacing_ * std::sqrt(n / kPi)}, n * kGoldenAngle)};
}

}  // namespace footfall
