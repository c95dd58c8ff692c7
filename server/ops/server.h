#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/access/access_settings.h"
#include "server/ops/address.h"
#include "server/web/web_settings.h"
#include "server/world/room_settings.h"

namespace footfall {

struct ServerSettings {
  Address grpc;
  Address http;
  std::optional<Address> backend;  ///< Moves the Backend service from `grpc` to a port of its own.
  AccessSettings access;
  WebSettings web;

  /// Open from the start. A join that names no room goes to the first.
  std::vector<RoomSettings> rooms;

  /// For a room that the Backend service creates: all that its request leaves out, characters included.
  /// With no characters here, those of the first of `rooms` stand in. Its name and level are not used.
  RoomSettings room_defaults;

  /// Has the last word on each such room, and may give it hooks with state of their own. It runs on a thread
  /// that ticks no room. An Error that it throws refuses the request.
  std::function<void(RoomSettings&)> prepare_room;

  /// Levels that such rooms may name, beside "flat", those uploaded, and each of `rooms`' under its room's
  /// name.
  std::map<std::string, Level> levels;

  std::filesystem::path record_folder;  ///< Each room is recorded to a file of its own here. Empty for none.

  int worker_threads = 1;  ///< They share the rooms, and those that are idle help with a large one.
  int network_threads = 1;

  /// A room whose ticks keep overrunning sends far entities less often, and then refuses joins.
  bool shed_load = true;

  /// The server is unhealthy while some room has ended no tick for this long.
  double hang_seconds = 5.0;

  /// Of Agones's sidecar, on loopback. With it, closing the last room drains the server.
  std::optional<std::uint16_t> agones_port;
};

/// Throws the Error that a Server would for these settings, but for an address that cannot be bound. It
/// changes nothing.
void check_settings(const ServerSettings& settings);

/// A running server: rooms that tick on worker threads, with gRPC and HTTP in front of them.
class Server {
 public:
  /// It is listening when this returns. Throws Error.
  explicit Server(const ServerSettings& settings);

  /// Reports that it is not serving, refuses joins, tells each client why it ends, and stops.
  /// No client can hold that up for more than about two seconds, but a bundle that is being checked does.
  ~Server();

  /// Reports that it is not ready, and takes no new rooms or players. Those who are here play on, and can
  /// come back after a drop.
  void drain();

  /// False while some room has hung.
  [[nodiscard]] bool is_healthy() const;

  /// Over all rooms, as of their last ticks. Those who have dropped and may come back count.
  [[nodiscard]] std::size_t player_count() const;

  /// With the ports that were bound.
  [[nodiscard]] Address grpc_address() const;
  [[nodiscard]] Address http_address() const;
  [[nodiscard]] Address backend_address() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
