#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/hits/hit.h"
#include "server/world/entity_report.h"
#include "server/world/hash_sums.h"
#include "server/world/peer.h"
#include "server/world/population.h"
#include "server/world/room_counts.h"
#include "server/world/room_settings.h"

namespace footfall {

/// A world of its own: entities, and the streams that drive and watch them. docs/embedding.md is the manual.
/// It knows no socket, thread or clock. Its owner calls `tick` at the tick rate, and makes one call at a
/// time.
class Room {
 public:
  /// Throws Error if a setting is out of range.
  explicit Room(RoomSettings settings);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  /// Gives the peer its entities and welcomes it, or closes it with the reason why not.
  /// Throws only what a hook threw.
  void join(const JoinRequest& request, std::shared_ptr<Peer> peer);

  /// Inputs in, one step for each entity, snapshots out. Throws only what a hook threw, once it is done.
  /// `last_tick_microseconds` is how long the call before took, which clients are told.
  /// `after` is for a caller with a clock: it is told as each stage ends, and of some more than once.
  void tick(std::uint32_t last_tick_microseconds = 0, const std::function<void(TickStage)>& after = {});

  /// Applies all of a batch, in order, or none of it.
  Applied apply(std::span<const Command> batch, OnMissing on_missing = OnMissing::kRefuse);
  Applied apply(std::initializer_list<Command> batch, OnMissing on_missing = OnMissing::kRefuse) {
    return apply(std::span(batch), on_missing);
  }

  /// Runs the next tick from a journal, with no hook. The room has had no stream and no `apply`.
  /// Throws Error for a log that does not fit, after which the room is of no more use.
  void replay(const TickLog& log);

  /// Ends every stream, and removes their entities.
  void close(const Status& status);

  /// While this is on, far entities are sent less often, whatever each stream's budget.
  void shed_far_updates(bool on);

  /// From now on joins get this status, unless it is ok. A player who is coming back is still let in.
  void refuse_joins(Status refusal);

  /// What it has counted since the last call.
  [[nodiscard]] RoomCounts take_counts();

  [[nodiscard]] const RoomSettings& settings() const;

  /// The level, as clients fetch it.
  [[nodiscard]] const std::shared_ptr<const Bundle>& level_bundle() const;

  /// The last tick that ran; 0 before the first.
  [[nodiscard]] Tick now() const;

  /// The earliest tick that can be rewound to.
  [[nodiscard]] Tick oldest() const;

  [[nodiscard]] std::size_t stream_count() const;

  /// Streams that drive an entity, and players who have dropped and may come back.
  [[nodiscard]] std::size_t player_count() const;

  /// Those of the last tick. Empty unless there is an `on_event` hook, or `keep_events` is set.
  [[nodiscard]] std::span<const RoomEvent> events() const;

  /// Of the tick, every entity's state, and the last tick's melee hits. Equal on every machine.
  [[nodiscard]] std::uint64_t hash() const;

  /// What that takes from the states. From a journal's `write`, neither reads an entity again.
  [[nodiscard]] HashSums hash_sums() const;

  // Reading entities. These throw Error for an entity or a name that is not there.

  [[nodiscard]] std::vector<EntityId> entity_ids() const;  ///< Rising.
  [[nodiscard]] bool has(EntityId entity) const;
  [[nodiscard]] const Character& character_of(EntityId entity) const;
  [[nodiscard]] Root root_of(EntityId entity) const;
  [[nodiscard]] double parameter(EntityId entity, std::string_view name) const;
  [[nodiscard]] EntityReport read(EntityId entity) const;

  /// In the skeleton's order, as clients draw them at a fractional tick, which is the last by default.
  /// Outside what is kept of the entity, the nearest holds.
  [[nodiscard]] std::vector<WorldJoint> joints(EntityId entity, std::optional<double> tick = {}) const;

  /// The entities themselves, for tools and tests. A change that is made through these is in no journal.
  [[nodiscard]] const Population& entities() const;

  // Hit tests. They change no entity, and throw Error for a number that makes no sense.

  /// What an entity's player was being shown when they gave the last tick's input, as far as their latency
  /// bears that out. With no player, it is the present. Throws Error if there is no such entity.
  [[nodiscard]] Viewpoint view_of(EntityId viewer) const;

  /// The first hitbox, or part of the level, on a ray.
  [[nodiscard]] std::optional<Contact> cast_ray(const Viewpoint& view, const Ray& ray);

  /// The same for a sphere whose centre moves along the ray.
  [[nodiscard]] std::optional<Contact> sweep_sphere(const Viewpoint& view, const Ray& ray, double radius);

  /// Each entity that is within `radius` of the line between two points, which may coincide, and is not
  /// hidden from it by the level. They come nearest first, each with its nearest hitbox.
  [[nodiscard]] std::vector<Contact> overlap(const Viewpoint& view, const glm::dvec3& from,
                                             const glm::dvec3& to, double radius);

  /// Those of the last tick that stood, in the order in which they landed. Their triggers are set already.
  [[nodiscard]] std::span<const MeleeHit> melee_hits() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The direction of a player's `look` and `pitch`, which are degrees. Of unit length.
[[nodiscard]] glm::dvec3 aim_direction(float look, float pitch);

}  // namespace footfall
