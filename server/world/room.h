#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/hits/hit.h"
#include "server/world/interest.h"
#include "server/world/join_request.h"
#include "server/world/peer.h"
#include "server/world/room_settings.h"
#include "shared/motion/crowd.h"

namespace footfall {

class HitScene;
class Melee;
class Session;
struct SessionScratch;

/// A world of its own: entities, and the streams that drive and watch them.
/// It knows no socket, thread or clock. Its owner calls `tick` at the tick rate, one call at a time.
class Room {
 public:
  /// Throws Error if a setting is out of range.
  explicit Room(RoomSettings settings);
  ~Room();

  /// Spawns the peer's entities and welcomes it, or closes it with the reason why not.
  void join(const JoinRequest& request, std::shared_ptr<Peer> peer);

  /// Inputs in, one step for each entity, snapshots out.
  /// `last_tick_microseconds` is how long the call before took, which clients are told.
  void tick(std::uint32_t last_tick_microseconds = 0);

  /// Ends every stream.
  void close(const Status& status);

  [[nodiscard]] const RoomSettings& settings() const { return settings_; }

  /// The level, as clients fetch it.
  [[nodiscard]] const std::shared_ptr<const Bundle>& level_bundle() const { return level_bundle_; }

  /// The last tick that ran; 0 before the first.
  [[nodiscard]] Tick now() const { return now_; }

  [[nodiscard]] const Population& entities() const { return population_; }
  [[nodiscard]] std::size_t stream_count() const { return sessions_.size(); }

  // Hit tests. Call them between ticks or from `after_tick`. They change no entity, and throw Error for a
  // number that makes no sense.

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

  /// Those of the last tick, in the order in which they landed. Their triggers are set already.
  [[nodiscard]] std::span<const MeleeHit> melee_hits() const;

 private:
  [[nodiscard]] Status check(const JoinRequest& request) const;
  [[nodiscard]] Index character_named(const std::string& name) const;
  void step_entities();
  void welcome(Session& session);
  void dismiss(Session& session, const Status& status);

  RoomSettings settings_;
  std::shared_ptr<const Bundle> level_bundle_;
  Tick now_ = 0;
  Population population_;
  Crowd crowd_;
  std::unique_ptr<HitScene> scene_;
  std::unique_ptr<Melee> melee_;
  Interest interest_;
  std::vector<std::unique_ptr<Session>> sessions_;
  EntityScratch entity_scratch_;
  std::unique_ptr<SessionScratch> session_scratch_;
};

}  // namespace footfall
