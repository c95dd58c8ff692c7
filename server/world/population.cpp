#include "server/world/population.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace footfall {

Population::Population(std::span<const Root> spawns, double spawn_spacing, int tick_rate)
    : spawns_(spawns.begin(), spawns.end()), spawn_spacing_(spawn_spacing), tick_rate_(tick_rate) {}

Entity& Population::spawn(const ServedCharacter& character, Index character_index,
                          const std::optional<Root>& place, std::string player) {
  std::optional<std::size_t> point;
  if (!place)
    point = freed_points_.empty() ? points_opened_++ : freed_points_.extract(freed_points_.begin()).value();
  const EntityId id = ++last_id_;
  members_.push_back(
      {id, &character, point,
       std::make_unique<Entity>(id, character, character_index, place ? *place : root_at(*point),
                                std::move(player), tick_rate_)});
  return *members_.back().entity;
}

void Population::remove(std::span<const EntityId> ids) {
  std::erase_if(members_, [&](const Member& member) {
    const bool leaves = std::ranges::binary_search(ids, member.id);
    if (leaves && member.spawn_point) freed_points_.insert(*member.spawn_point);
    return leaves;
  });
}

Entity* Population::find(EntityId id) const {
  const auto found = std::ranges::lower_bound(members_, id, {}, &Member::id);
  return found != members_.end() && found->id == id ? found->entity.get() : nullptr;
}

Root Population::root_at(std::size_t spawn_point) const {
  if (!spawns_.empty()) return spawns_[spawn_point % spawns_.size()];

  // A sunflower's spiral, which fills a disc evenly at any count.
  constexpr double kGoldenAngle = kTwoPi * (2.0 - std::numbers::phi);
  const auto n = static_cast<double>(spawn_point);
  return {rotate_by_yaw({0.0, 0.0, spawn_spacing_ * std::sqrt(n / kPi)}, n * kGoldenAngle)};
}

}  // namespace footfall
