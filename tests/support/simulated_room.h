#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/bad_link.h"
#include "client/core/client_session.h"
#include "server/world/lobby.h"
#include "shared/math/random.h"
#include "tests/support/served.h"

namespace footfall {

/// A client's `LinkFaults`, and its own pace.
struct LinkSettings {
  double round_trip = 0.1;
  double jitter = 0.0;
  double stall_every = 0.0;
  double stall = 0.0;
  double frame_rate = 30.0;
  double clock_speed = 1.0;  ///< Seconds that pass on the client's clock in one of the server's.
  std::uint64_t seed = 0;
};

/// The two links on which the feel of play is judged.
[[nodiscard]] constexpr LinkSettings jittery_link(double frame_rate = 60.0, std::uint64_t seed = 0) {
  return {.round_trip = 0.1, .jitter = 0.02, .frame_rate = frame_rate, .seed = seed};
}

[[nodiscard]] constexpr LinkSettings stalling_link(double frame_rate = 60.0, std::uint64_t seed = 0) {
  LinkSettings link = jittery_link(frame_rate, seed);
  link.stall_every = 3.0;
  link.stall = 0.25;
  return link;
}

/// Both directions of one simulated connection.
class SimulatedLink final : public Peer {
 public:
  SimulatedLink(const double& now, const LinkSettings& settings, std::uint64_t seed);

  Inbox receive(std::string& message) override;
  void send(std::string_view message) override;
  [[nodiscard]] std::size_t unsent() const override { return backlog; }
  void close(const Status& status) override { closed = status; }

  void client_send(std::string message) { link_.send(BadLink::kToServer, std::move(message), now_); }
  bool client_receive(std::string& message) { return link_.receive(BadLink::kToClient, message, now_); }

  /// Nothing arrives, either way, for this long.
  void stall(double seconds) { link_.stall_until(now_ + seconds); }

  bool client_left = false;
  bool is_cut = false;
  std::size_t backlog = 0;        ///< What the transport claims to be stuck with.
  std::optional<Status> closed;   ///< By the server.
  std::vector<std::string> sent;  ///< Everything that the server has sent.

 private:
  const double& now_;
  BadLink link_;
};

/// A real client session, run a frame at a time as a game would.
struct SimulatedClient {
  std::shared_ptr<SimulatedLink> link;
  std::unique_ptr<ClientSession> session;
  double frame_seconds = 0.0;
  double next_frame = 0.0;
  double clock_speed = 1.0;

  // Called once it is playing. Input that is given before a frame shows in that frame.
  std::function<void()> before_frame;
  std::function<void()> on_frame;

  std::vector<SnapshotReport> snapshots;
  std::vector<GameEvent> events;
  std::vector<ViewChange> view_changes;
  std::vector<Correction> corrections;

  [[nodiscard]] const Replica& world() const { return session->world(); }
  [[nodiscard]] EntityId player() const { return session->own_entities().front(); }
  [[nodiscard]] EntityView newest(EntityId entity) const;
  [[nodiscard]] EntityView drawn(EntityId entity) const;  ///< In the last frame: predicted, if it is.
  void hold(const Input& input) const { session->send_input(player(), input); }

  /// How many events of a kind and name it has been given for an entity, cancellations aside.
  [[nodiscard]] std::size_t count(EntityId entity, EventKind kind, std::string_view name) const;
};

/// A real lobby and room with real clients, on a simulated clock.
class SimulatedRoom {
 public:
  explicit SimulatedRoom(RoomSettings settings);

  /// Returns once it is playing, or it has been refused.
  SimulatedClient& join(JoinOptions options = {}, const LinkSettings& link = {});

  /// A stream for a test that writes the messages itself.
  std::shared_ptr<SimulatedLink> connect(const LinkSettings& link = {.round_trip = 0.0});

  void run_ticks(std::size_t count);
  void run(double seconds);

  [[nodiscard]] double now() const { return now_; }  ///< Seconds.
  [[nodiscard]] Room& room() { return room_; }
  [[nodiscard]] const RoomLog& log() const { return log_; }
  [[nodiscard]] Entity& entity(EntityId id) { return *room_.entities().find(id); }

  /// As a game's own code would, between ticks.
  void set_parameter(EntityId id, std::string_view name, double value);

 private:
  void run_frame(SimulatedClient& client) const;
  [[nodiscard]] RoomAssets download() const;

  double now_ = 0.0;
  std::uint64_t links_made_ = 0;
  RoomLog log_;
  Room room_;
  Lobby lobby_;
  std::deque<SimulatedClient> clients_;
};

}  // namespace footfall
