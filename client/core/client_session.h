#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/own_entities.h"
#include "client/core/render_clock.h"
#include "client/core/replica.h"

namespace footfall {

namespace v1 {
class ServerMessage;
class Welcome;
}  // namespace v1

/// What one snapshot cost and held.
struct SnapshotReport {
  Tick tick = 0;
  std::size_t bytes = 0;           ///< Of its whole message.
  std::size_t entity_records = 0;  ///< An entity that sent nothing has none.
  double server_tick_seconds = 0.0;
};

struct JoinOptions {
  std::string room;  ///< Empty for the server's first.

  /// One for each entity to drive, where an empty name is the room's first character. None makes a spectator.
  std::vector<std::string> characters{""};

  PoseMode pose = PoseMode::kRecipe;
  Encoding encoding = Encoding::kPacked;
  View view = View::kNearby;
  glm::dvec3 focus{0.0};         ///< Metres: where a spectator watches from.
  double history_seconds = 1.0;  ///< How far back entities can be sampled; 0 if nothing is drawn.

  /// Runs the server's step for the entities that it drives, so that they answer input at once.
  bool predict = false;

  bool needs_bundles = false;  ///< Even if it neither poses nor predicts, as a bot that reads the controls.

  std::uint32_t snapshot_interval = 1;  ///< Asks for a snapshot only in every Nth tick, up to half a second.
  std::uint32_t byte_budget = 0;        ///< Bytes a second, if it wants fewer than the room allows.

  std::string token;   ///< A join token, for a server with keys.
  std::string player;  ///< Who is joining, on a server with none. A named player can resume after a drop.

  /// The bundles that it ships with, by character. It is refused if the room's differ.
  std::map<std::string, BundleHash> bundles;

  /// Called after each snapshot has been applied.
  std::function<void(const SnapshotReport&)> on_snapshot;
};

/// The client's half of a Play stream: bytes in, bytes out. It knows no socket, thread or clock; times are
/// seconds on any steady clock of the caller's.
class ClientSession {
 public:
  ClientSession(JoinOptions options, double now);
  ~ClientSession();

  // For the transport.

  /// Takes one serialised ServerMessage. A bad one ends the session.
  void receive(std::string_view bytes, double now);

  /// The next serialised ClientMessage. False if there is nothing to say.
  bool take_outgoing(std::string& bytes);

  /// Records why the stream ended. The first reason stands.
  void end(Status status);

  /// Ends the session if the server has been silent for too long. Call it now and then, after receiving.
  void check_silence(double now);

  /// GetBundle gives the level by this. It needs `joined`.
  [[nodiscard]] BundleHash level_hash() const { return level_hash_; }

  /// Whether it has joined, is to pose or predict, and has yet to be equipped.
  [[nodiscard]] bool needs_assets() const;

  /// Gives it the room's bundles and level, once it has joined. It ends if they do not fit the welcome.
  void equip(RoomAssets assets);

  /// Null until it is equipped.
  [[nodiscard]] const RoomAssets* assets() const { return own_ ? own_->assets() : nullptr; }

  [[nodiscard]] const JoinOptions& options() const { return options_; }

  // For the game.

  /// Makes the inputs that are due, predicts, moves the render time on, and gathers what has happened up to
  /// it. Call it once for each frame.
  void advance(double now);

  /// Whether the first snapshot has come. All below `ended` need that.
  [[nodiscard]] bool joined() const { return world_ && world_->newest_tick() > 0; }

  /// Whether it has joined, and has started to predict if it is to.
  [[nodiscard]] bool playing() const { return joined() && !own_->waiting(); }

  /// Whether it is playing, and can pose if it is to.
  [[nodiscard]] bool ready() const { return playing() && !needs_assets(); }

  [[nodiscard]] const std::optional<Status>& ended() const { return ended_; }

  /// Whether its entities are those that this player had before a drop.
  [[nodiscard]] bool resumed() const { return resumed_; }

  [[nodiscard]] int tick_rate() const { return tick_rate_; }
  [[nodiscard]] const Replica& world() const { return *world_; }

  /// The fractional tick to draw in this frame.
  [[nodiscard]] double render_tick() const { return clock_.tick(); }

  /// An entity as this frame should draw it: predicted, or else at the render time. False if not in view.
  bool sample(EntityId entity, EntityView& view) const;

  /// An entity's skeleton and clips. Throws Error if it is unknown, or the session has no bundles.
  [[nodiscard]] const PosableCharacter& posable(EntityId entity) const;

  /// The joints of an entity that was sampled into `view`, in model space, in the skeleton's order.
  /// Good until the next call. Throws as `posable` does, unless the server streams joints.
  [[nodiscard]] std::span<const JointPose> pose(EntityId entity, const EntityView& view);

  /// What happened between the last frame's render time and this one's, in order. Each is given once.
  [[nodiscard]] std::span<const GameEvent> events() const { return events_; }
  [[nodiscard]] std::span<const ViewChange> view_changes() const { return view_changes_; }
  [[nodiscard]] std::span<const SeenHit> hits() const { return hits_; }

  /// The entities that this client drives, in the order of `JoinOptions::characters`. One that the server
  /// has removed keeps its place, and input for it is dropped.
  [[nodiscard]] std::span<const EntityId> own_entities() const { return own_->ids(); }

  /// Sets what the player holds for one of them. It is sent in every tick until it is set again, and no press
  /// is lost, however short. Returns the sequence number of the first input to carry it.
  /// Throws Error if the entity is another's, or the input is not finite.
  std::uint64_t send_input(EntityId entity, const Input& input);

  /// For each of them, the sequence number of the last input that the server applied.
  [[nodiscard]] std::span<const std::uint64_t> applied_inputs() const { return own_->applied_inputs(); }

  /// One for each predicted entity in each snapshot that this frame took in, right or wrong.
  [[nodiscard]] std::span<const Correction> corrections() const { return own_->corrections(); }

 private:
  [[nodiscard]] bool handle(std::string_view bytes, double now);
  [[nodiscard]] bool handle_welcome(const v1::Welcome& welcome);
  [[nodiscard]] bool handle_snapshot(const v1::Snapshot& snapshot, std::size_t bytes, double now);

  JoinOptions options_;
  bool join_sent_ = false;
  std::optional<Status> ended_;
  double last_heard_;
  std::string fragments_;
  std::unique_ptr<v1::ServerMessage> message_;  ///< Reused, to spare its allocations.

  int tick_rate_ = 0;
  std::optional<Replica> world_;
  RenderClock clock_{1};
  std::vector<GameEvent> events_;
  std::vector<ViewChange> view_changes_;
  std::vector<SeenHit> hits_;

  PoseScratch pose_scratch_;
  std::vector<JointPose> joints_;

  bool resumed_ = false;
  BundleHash level_hash_ = 0;
  std::optional<OwnEntities> own_;
  Tick acknowledged_ = 0;
};

}  // namespace footfall
