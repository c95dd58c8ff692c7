#pragma once

#include <memory>
#include <set>
#include <span>
#include <vector>

#include "server/world/entity.h"

namespace footfall {

/// A room's entities, by rising id, and the places where they start.
class Population {
 public:
  /// Without `spawns`, entities start around the origin, and each has a square of `spawn_spacing` metres to
  /// itself.
  Population(std::span<const Root> spawns, double spawn_spacing, int tick_rate);

  /// Without a `place`, at the first free spawn point. When all of a level's are taken, they are shared.
  Entity& spawn(const ServedCharacter& character, Index character_index, const std::optional<Root>& place,
                std::string player);

  /// `ids` rise.
  void remove(std::span<const EntityId> ids);

  /// Null if there is none.
  [[nodiscard]] Entity* find(EntityId id) const;

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] Entity& operator[](std::size_t index) const { return *members_[index].entity; }
  [[nodiscard]] EntityId id_at(std::size_t index) const { return ids_[index]; }
  [[nodiscard]] std::span<const EntityId> ids() const { return ids_; }
  [[nodiscard]] const ServedCharacter& character_at(std::size_t index) const {
    return *members_[index].character;
  }

  [[nodiscard]] EntityId last_id() const { return last_id_; }

  /// Ids are never reused, so they can run out.
  [[nodiscard]] bool has_ids_for(std::size_t count) const { return count <= UINT32_MAX - last_id_; }

 private:
  struct Member {
    const ServedCharacter* character = nullptr;
    std::optional<std::uint32_t> spawn_point;
    std::unique_ptr<Entity> entity;
  };

  [[nodiscard]] Root root_at(std::size_t spawn_point) const;

  std::vector<Root> spawns_;
  double spawn_spacing_;
  int tick_rate_;
  EntityId last_id_ = 0;
  std::vector<EntityId> ids_;  ///< Apart, to be searched.
  std::vector<Member> members_;
  std::uint32_t points_opened_ = 0;
  std::set<std::uint32_t> freed_points_;
};

}  // namespace footfall
