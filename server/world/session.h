#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "footfall/v1/play.pb.h"
#include "server/world/corrector.h"
#include "server/world/join_request.h"
#include "server/world/peer.h"
#include "server/world/snapshot_writer.h"

namespace footfall {

/// Messages that a room's sessions take turns with, so that a steady tick allocates none.
struct SessionScratch {
  std::string bytes;
  v1::ClientMessage received;
  v1::ServerMessage sent;
  PoseContext posing;
};

/// One client's stay in a room, whatever carries it.
class Session {
 public:
  /// `own` are the entities that it drives, by rising id, and `now` is the room's last tick.
  Session(std::shared_ptr<Peer> peer, const JoinRequest& request, std::vector<Sighted> own, Tick now,
          const StreamTerms& terms);

  /// In fragments, if it is large.
  void send(const v1::ServerMessage& message, std::string& bytes);

  /// Takes in acknowledgements and inputs. A status means that the session is over, and why.
  [[nodiscard]] std::optional<Status> listen(Tick now, SessionScratch& scratch);

  /// Gives each of its entities the input for this tick, and its target if the client can see that.
  void take_inputs(const Population& population, EntityScratch& scratch);

  /// Sends the snapshot of this tick, if its terms have one and the client is not too far behind.
  void publish(Tick tick, std::uint32_t tick_microseconds, Interest& interest, SessionScratch& scratch);

  void close(const Status& status) { peer_->close(status); }

  [[nodiscard]] std::span<const Sighted> own() const { return own_; }
  [[nodiscard]] const StreamTerms& terms() const { return writer_.terms(); }

 private:
  [[nodiscard]] Status handle(const v1::ClientMessage& message);
  [[nodiscard]] Status handle(const v1::PlayerInput& message);
  void write_own(Tick tick, v1::Snapshot& snapshot);

  std::shared_ptr<Peer> peer_;
  View view_kind_;
  glm::dvec3 focus_;
  std::vector<Sighted> own_;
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
