#pragma once

#include <span>
#include <utility>
#include <vector>

#include "server/world/entity.h"
#include "server/world/events.h"

namespace footfall {

/// Gathers the events of the coming tick, while those of the last are read.
class EventList {
 public:
  /// Unless it `is_wanted`, it keeps nothing.
  explicit EventList(bool is_wanted) : is_wanted_(is_wanted) {}

  template <typename Kind>
  void add(EntityId entity, Kind what) {
    if (is_wanted_) coming_.push_back({.entity = entity, .what = std::move(what)});
  }

  /// Adds `events`, and leaves that empty.
  void take(std::vector<RoomEvent>& events);

  /// What was gathered becomes the events of `tick`.
  void end_tick(Tick tick);

  [[nodiscard]] bool is_wanted() const { return is_wanted_; }
  [[nodiscard]] std::span<const RoomEvent> last() const { return last_; }

 private:
  bool is_wanted_;
  std::vector<RoomEvent> coming_;
  std::vector<RoomEvent> last_;
};

/// Appends the presses, animation events and changes of state of an entity that has just stepped.
void list_step_events(const Entity& entity, double view_tick, std::vector<RoomEvent>& events);

}  // namespace footfall
