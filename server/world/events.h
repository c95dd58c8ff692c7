#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shared/asset/clip.h"
#include "shared/math/transform.h"
#include "shared/wire/limb_hit.h"

// What happens in a room. Views and pointers are into its characters, and last as long as they do.

namespace footfall {
namespace event {

struct Spawned {
  std::string_view character;
  std::string player;
  Root place;
};

struct Removed {
  std::string player;
};

/// A stream's stay. The event's entity is the first of `entities`, or 0 for a spectator.
struct Presence {
  std::string player;  ///< Empty for one with no name.
  std::vector<EntityId> entities;
};

/// It follows the Spawned of each entity.
struct Joined : Presence {};

/// A named player's stream has failed. Their entities stand and wait for the grace period.
struct Dropped : Presence {};

/// They have their entities back, on a new stream.
struct Returned : Presence {};

enum class Leaving : std::uint8_t {
  kQuit,     ///< They closed their stream.
  kLost,     ///< Their stream failed, and they did not return in time.
  kFault,    ///< They broke the protocol.
  kKicked,   ///< By `command::Kick`.
  kRemoved,  ///< The game removed their last entity.
  kClosed,   ///< By `Room::close`.
};

/// The last that is heard of a stay. A Removed follows for each entity.
struct Left : Presence {
  Leaving why = Leaving::kQuit;
  std::string reason;  ///< What the stream was told.
};

/// It holds all that a rewound shot needs, and that can wait for up to a second.
struct ButtonPressed {
  std::string_view button;
  double view_tick = 0.0;  ///< What the player was being shown, as `Room::view_of` has it.
  float look = 0.0f;       ///< Degrees about +Y.
  float pitch = 0.0f;      ///< Degrees above the horizon.
  Root root;               ///< Where the tick left the entity.
  EntityId target = 0;     ///< What it was locked on to; 0 for none.
};

/// An event on a clip has been passed.
struct Animation {
  const ClipEvent* event = nullptr;  ///< Its name and its payload.
  std::string_view clip;
  std::string_view layer;
  float weight = 1.0f;  ///< Of the clip within its layer. Every clip of a blend fires its events.
};

struct StateChange {
  std::string_view state;  ///< The short name,
  std::string_view path;   ///< and the full one, from the layer down.
  std::string_view layer;
  std::string_view tag;
  std::span<const std::string> behaviours;
};

struct StateEntered : StateChange {};
struct StateExited : StateChange {};

/// A weapon has struck, or the game has reported a hit. The event's entity is the victim.
struct Hit : LimbHit {
  std::string_view limb;  ///< The name of `hitbox`.
  bool reported = false;  ///< By `command::ReportHit`.
};

}  // namespace event

/// A tick's events come in this order: what happened since the tick before, as it happened; then for each
/// entity by rising id, its presses, its animation events and its changes of state; then melee hits.
struct RoomEvent {
  Tick tick = 0;
  EntityId entity = 0;  ///< It may have been removed since.
  std::variant<event::Spawned, event::Removed, event::Joined, event::Dropped, event::Returned, event::Left,
               event::ButtonPressed, event::Animation, event::StateEntered, event::StateExited, event::Hit>
      what;

  /// Null if it is of another kind.
  template <typename Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&what);
  }
};

}  // namespace footfall
