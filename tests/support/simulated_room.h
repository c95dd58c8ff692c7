#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/client_session.h"
#include "server/world/lobby.h"
#include "shared/math/random.h"
#include "tests/support/served.h"

namespace footfall {

/// A connection as TCP makes it: late and in bursts, but whole and in order. Times are seconds.
struct LinkSettings {
  double round_trip = 0.1;
  double jitter = 0.0;  ///< Up to this is added to each message.
  double frame_rate = 30.0;
};

/// Both directions of one simulated connection.
class SimulatedLink final : public Peer {
 public:
  SimulatedLink(const double& now, const LinkSettings& settings, std::uint64_t seed);

  Inbox receive(std::string& message) override;
  void send(std::string_view message) override;
  [[nodiscard]] std::size_t unsent() const override { return backlog; }
  void close(const Status& status) override { closed = status; }

  void client_send(std::string message) { carry(to_server_, std::move(message)); }
  bool client_receive(std::string& message) { return deliver(to_client_, message); }

  /// Nothing arrives, either way, for this long.
  void stall(double seconds) { stalled_until_ = now_ + seconds; }

  bool client_left = false;
  std::size_t backlog = 0;        ///< What the transport claims to be stuck with.
  std::optional<Status> closed;   ///< By the server.
  std::vector<std::string> sent;  ///< Everything that the server has sent.

 private:
  using Pipe = std::deque<std::pair<double, std::string>>;

  void carry(Pipe& pipe, std::string message);
  bool deliver(Pipe& pipe, std::string& message) const;

  const double& now_;
  LinkSettings settings_;
  Random random_;
  double stalled_until_ = 0.0;
  Pipe to_server_;
  Pipe to_client_;
};

/// A real client session, run a frame at a time as a game would.
struct SimulatedClient {
  std::shared_ptr<SimulatedLink> link;
  std::unique_ptr<ClientSession> session;
  double frame_seconds = 0.0;
  double next_frame = 0.0;

  std::function<void()> on_frame;  ///< Once it has joined.
  std::vector<SnapshotReport> snapshots;
  std::vector<GameEvent> events;
  std::vector<ViewChange> view_changes;

  [[nodiscard]] const Replica& world() const { return session->world(); }
  [[nodiscard]] EntityId player() const { return session->own_entities().front(); }
  [[nodiscard]] EntityView newest(EntityId entity) const;
  void hold(const Input& input) const { session->send_input(player(), input); }

  /// How many events of a kind and name it has been given for an entity.
  [[nodiscard]] std::size_t count(EntityId entity, EventKind kind, std::string_view name) const;
};

/// A real lobby and room with real clients, on a simulated clock.
class SimulatedRoom {
 public:
  explicit SimulatedRoom(RoomSettings settings);

  /// Returns once its first snapshot has come, or it has been refused.
  SimulatedClient& join(JoinOptions options = {}, const LinkSettings& link = {});

  /// A stream for a test that writes the messages itself.
  std::shared_ptr<SimulatedLink> connect(const LinkSettings& link = {.round_trip = 0.0});

  void run_ticks(std::size_t count);
  void run(double seconds);

  [[nodiscard]] Room& room() { return room_; }
  [[nodiscard]] const RoomLog& log() const { return log_; }
  [[nodiscard]] Entity& entity(EntityId id) { return *room_.entities().find(id); }

  /// As a game's own code would, between ticks.
  void set_parameter(EntityId id, std::string_view name, double value);

 private:
  void run_frame(SimulatedClient& client) const;

  double now_ = 0.0;
  std::uint64_t links_made_ = 0;
  RoomLog log_;
  Room room_;
  Lobby lobby_;
  std::deque<SimulatedClient> clients_;
};

}  // namespace footfall
