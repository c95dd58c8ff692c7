#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "shared/wire/entity_view.h"
#include "shared/wire/limb_hit.h"
#include "shared/wire/schema.h"

// What a game is told once. The schemas that these point to live as long as their client.

namespace footfall {

/// A clip's event, or a state entered or left.
struct GameEvent : EntityEvent {
  std::uint64_t number = 0;  ///< Counts the stream's events from 0.
  const Schema* schema = nullptr;

  /// Fired by this client's own step, ahead of the server. `tick` is then an estimate, and `number` is 0.
  bool predicted = false;
  bool cancelled = false;  ///< Takes back a predicted event that the server did not have.

  [[nodiscard]] const std::string& name() const { return schema->name_of(event); }

  /// The engine's scripts on the state that was entered or left; none for a clip's event.
  [[nodiscard]] std::span<const std::string> behaviours() const { return schema->behaviours_of(event); }

  /// The payload of a clip's event; null for a state's.
  [[nodiscard]] const ClipEvent* payload() const {
    return event.kind == EventKind::kClip ? &schema->clips[event.subject].events[event.event] : nullptr;
  }
};

/// An entity coming into view, or leaving it.
struct ViewChange {
  Tick tick = 0;
  EntityId entity = 0;
  bool appeared = false;
  const Schema* schema = nullptr;
};

/// A blow or a shot that landed on an entity in view.
struct SeenHit : LimbHit {
  const Schema* schema = nullptr;  ///< The victim's.

  [[nodiscard]] const Hitbox& limb() const { return schema->hitboxes[hitbox]; }
};

}  // namespace footfall
