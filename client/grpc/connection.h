#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/core/bad_link.h"
#include "client/core/client_session.h"
#include "client/grpc/network.h"

namespace footfall {

/// One stay in a room, for load tests and tests: it never reconnects, and many can share a Network. Games use
/// <footfall/client.h>. It has no thread: all its work happens in `update`.
class Connection {
 public:
  /// Joins, and returns when `ready`. Throws an Error that says why if it cannot.
  explicit Connection(const Endpoint& server, JoinOptions options = {});

  /// Starts to join, and returns at once. The caller polls `network`, which outlives this, for all its
  /// clients.
  Connection(Network& network, Endpoint server, JoinOptions options);

  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Leaves the room.
  ~Connection();

  /// Makes the connection worse from now on, to show how a game feels over it. Throws Error if `faults` are
  /// out of range, or it has been called before.
  void worsen_link(const LinkFaults& faults, std::uint64_t seed = 1);

  /// Receives, predicts, moves the render time on, and sends. Call it once for each frame, after
  /// `send_input`. Returns false once the stream has ended.
  bool update();

  /// Whether the first snapshot, the bundles and the level have come. All below `ended` need that.
  [[nodiscard]] bool ready() const { return session_.ready(); }

  /// Why the stream ended, once it has.
  [[nodiscard]] const std::optional<Status>& ended() const { return session_.ended(); }

  /// The first entity that this client drives. Throws Error for a spectator.
  [[nodiscard]] EntityId player() const;

  /// The bit of `Input::buttons` for one of the player's buttons. Throws Error if it has none of that name.
  [[nodiscard]] std::uint32_t button(std::string_view name) const;

  /// Sets what the player holds, which is sent in every tick until it is set again. No press is lost,
  /// however short. Returns the sequence number of the first input to carry it.
  std::uint64_t send_input(const Input& input) { return send_input(player(), input); }
  std::uint64_t send_input(EntityId entity, const Input& input) { return session_.send_input(entity, input); }

  /// The entities to draw in this frame.
  [[nodiscard]] std::vector<EntityId> entities() const { return session_.world().drawn_entities(); }

  /// An entity as this frame should draw it: predicted, or else at the render time. False if not in view.
  bool sample(EntityId entity, EntityView& view) const { return session_.sample(entity, view); }

  /// The events whose time came in this frame, in order.
  [[nodiscard]] std::span<const GameEvent> events() const { return session_.events(); }

  /// An entity's skeleton and clips. Throws Error if it is unknown, or the client has no bundles.
  [[nodiscard]] const Character& character_of(EntityId entity) const {
    return session_.posable(entity).character();
  }

  /// The joints of an entity that was sampled into `view`, in model space, in the skeleton's order.
  /// Good until the next call. Throws as `character_of` does.
  [[nodiscard]] std::span<const JointPose> pose(EntityId entity, const EntityView& view) {
    return session_.pose(entity, view);
  }

  /// For the rest: other ticks, view changes, applied inputs.
  [[nodiscard]] const ClientSession& session() const { return session_; }

 private:
  void open();
  void keep_up();
  void flush();
  void receive(std::string_view message);
  void carry(BadLink::Way way, std::string message);
  void deliver();
  void check_downloads();

  std::unique_ptr<Network> own_network_;
  Network& network_;
  Endpoint server_;
  ClientSession session_;
  std::vector<std::shared_ptr<Network::Download>> bundles_;  ///< One for each of the room's characters.
  std::shared_ptr<Network::Download> level_;
  std::optional<BadLink> bad_link_;
  std::shared_ptr<std::function<void()>> on_arrival_;  ///< Of a message that `bad_link_` has held back.
  std::string outgoing_;
  std::optional<Call> call_;
};

}  // namespace footfall
