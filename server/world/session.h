#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "footfall/v1/play.pb.h"
#include "server/world/commands.h"
#include "server/world/corrector.h"
#include "server/world/events.h"
#include "server/world/join_request.h"
#include "server/world/peer.h"
#include "server/world/room_counts.h"
#include "server/world/snapshot_writer.h"

namespace footfall {

/// Messages that one thread's sessions take turns with, so that a steady tick allocates none.
struct SessionScratch {
  std::string bytes;
  v1::ClientMessage received;
  v1::ServerMessage sent;
  PoseContext posing;
  std::vector<Command> commands;  ///< What the last `listen` was asked for.
  RoomCounts counts;              ///< Until the room takes them.
};

/// Why a session is over, and what its client is to be told.
struct Ending {
  event::Leaving why = event::Leaving::kQuit;
  Status status;
};

/// One client's stay in a room, whatever carries it.
class Session {
 public:
  /// `own` are the entities that it drives, by rising id, and `now` is the room's last tick.
  Session(std::shared_ptr<Peer> peer, const JoinRequest& request, std::vector<Sighted> own, Tick now,
          const StreamTerms& terms, bool may_set_parameters);

  /// In fragments, if it is large.
  void send(const v1::ServerMessage& message, SessionScratch& scratch);

  /// Takes in acknowledgements and inputs, and leaves changes of parameters in `scratch.commands`.
  [[nodiscard]] std::optional<Ending> listen(Tick now, SessionScratch& scratch);

  /// Has each of its entities take its input, and lock on to its target if the client can see that.
  void before_step(Tick tick, const Population& population, EntityScratch& scratch);

  /// Looks at the room, once it has stepped. `hits` are all the room's since the tick before. True if its
  /// terms have a snapshot in this tick and the client is not too far behind, and then it appends what that
  /// `needs`. Entities that are over `shed_beyond` metres away are sent less often.
  [[nodiscard]] bool prepare(Tick tick, std::span<const LimbHit> hits, float shed_beyond, Interest& interest,
                             std::vector<FeedNeed>& needs);

  /// Sends the snapshot that was prepared.
  void publish(Tick tick, std::uint32_t tick_microseconds, SessionScratch& scratch);

  /// Stops driving those of its own that are in `ids`, which rise. Call it before they are removed.
  void release(std::span<const EntityId> ids);

  void close(const Status& status) { peer_->close(status); }

  [[nodiscard]] std::span<const Sighted> own() const { return own_; }
  [[nodiscard]] View view_kind() const { return view_kind_; }
  [[nodiscard]] const StreamTerms& terms() const { return writer_.terms(); }

 private:
  [[nodiscard]] Status handle(const v1::ClientMessage& message, SessionScratch& scratch);
  [[nodiscard]] Status handle(const v1::ParameterChange& message, std::vector<Command>& commands) const;
  [[nodiscard]] Status handle(const v1::PlayerInput& message, std::size_t& next, RoomCounts& counts);
  [[nodiscard]] Entity* find_own(EntityId id) const;
  [[nodiscard]] Status check_welcomed(EntityId id) const;
  void write_own(Tick tick, v1::Snapshot& snapshot);

  std::shared_ptr<Peer> peer_;
  View view_kind_;
  glm::dvec3 focus_;
  bool may_set_parameters_;
  std::vector<EntityId> welcomed_;     ///< Each keeps its place in snapshots,
  std::vector<Sighted> own_;           ///< though only these are left.
  std::vector<Corrector> correctors_;  ///< One for each of those, if the client predicts.
  std::vector<Sighted> view_;
  SnapshotWriter writer_;

  std::size_t read_allowance_;  ///< Bytes in a tick.
  std::size_t overread_ = 0;    ///< Bytes that were read beyond it, which later ticks make up for.

  std::size_t window_;  ///< Snapshots.
  Tick silence_limit_;  ///< Ticks.
  Tick last_sent_;      ///< The tick of joining, until there is a snapshot.
  Tick acknowledged_ = 0;
  std::vector<Tick> unacknowledged_;  ///< Rising.
};

}  // namespace footfall
