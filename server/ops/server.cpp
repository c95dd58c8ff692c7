#include "server/ops/server.h"

#include <set>

#include <fmt/core.h>

#include "server/backend/backend.h"
#include "server/backend/bundle_store.h"
#include "server/backend/limits.h"
#include "server/host/front_door.h"
#include "server/net/grpc_listener.h"
#include "server/ops/agones.h"
#include "server/ops/process_metrics.h"
#include "server/web/web_listener.h"
#include "server/world/room.h"

namespace footfall {
namespace {

constexpr std::string_view kMetricsType = "text/plain; version=0.0.4; charset=utf-8";

RoomSettings room_defaults(const ServerSettings& settings) {
  RoomSettings defaults = settings.room_defaults;
  if (defaults.characters.empty() && !settings.rooms.empty())
    defaults.characters = settings.rooms.front().characters;
  if (defaults.journal)
    throw Error("a journal serves one room; give it in prepare_room, not in room_defaults");
  return defaults;
}

void stock(BundleStore& bundles, const ServerSettings& settings) {
  bundles.put({"flat", Level::flat()});
  for (const auto& [name, level] : settings.levels) bundles.put({name, level});
  for (const RoomSettings& room : settings.rooms) {
    bundles.put({room.name, room.level});
    for (const auto& character : room.characters) bundles.put({"", character});
  }
  for (const auto& character : settings.room_defaults.characters) bundles.put({"", character});
}

Address bound(const Address& asked, int port) {
  return {asked.host, static_cast<std::uint16_t>(port)};
}

void check_numbers(const ServerSettings& settings) {
  if (settings.worker_threads < 1 || settings.network_threads < 1) throw Error("a server needs threads");
  if (!(settings.hang_seconds > 0.0)) throw Error("hang_seconds must be above 0");
}

void check_listeners(const ServerSettings& settings, const Access& access) {
  access.check_listener("gRPC", settings.grpc.host);
  access.check_listener("HTTP", settings.http.host);
  if (settings.backend) access.check_listener("Backend", settings.backend->host);

  std::set<std::string> taken;
  for (const Address& address : {settings.grpc, settings.http, settings.backend.value_or(Address{})}) {
    if (address.port != 0 && !taken.insert(to_string(address)).second)
      throw Error(
          fmt::format("{} is given to two listeners; each needs a port of its own", to_string(address)));
  }
}

}  // namespace

void check_settings(const ServerSettings& settings) {
  check_numbers(settings);
  const Access access(settings.access);
  check_listeners(settings, access);
  WebListener::check({.host = settings.http.host, .web = settings.web});
  if (!settings.record_folder.empty()) Recorder::check_folder(settings.record_folder);
  room_defaults(settings);
  for (const RoomSettings& each : settings.rooms) const Room room(each);
}

class Server::Parts {
 public:
  explicit Parts(const ServerSettings& settings)
      : hang_seconds_(settings.hang_seconds),
        access_(settings.access),
        workers_(settings.worker_threads),
        rooms_(workers_, {.record_folder = settings.record_folder,
                          .sheds_load = settings.shed_load,
                          .drains_when_emptied = settings.agones_port.has_value()}),
        door_(access_, rooms_, workers_, settings.rooms.empty() ? "" : settings.rooms.front().name),
        backend_(rooms_, bundles_, room_defaults(settings), settings.prepare_room) {}

  /// Apart from the constructor, so that the destructor ends the streams of one listener if the next fails.
  void start(const ServerSettings& settings) {
    check_listeners(settings, access_);
    stock(bundles_, settings);
    for (const RoomSettings& room : settings.rooms) rooms_.open(room, kDefaultKeptEvents);

    listen_for_web(settings);
    listen_for_grpc(settings);
    if (settings.agones_port)
      agones_.emplace(*settings.agones_port, std::bind_front(&Parts::vitals, this, settings.rooms.size()));
  }

  /// A listener waits for its calls, so all that holds any lets go first.
  ~Parts() {
    rooms_.drain();
    if (grpc_) grpc_->report_stopping();
    if (backend_grpc_) backend_grpc_->report_stopping();
    door_.close();
    backend_.stop();
    rooms_.stop();
  }

  [[nodiscard]] RoomRegistry& rooms() { return rooms_; }
  [[nodiscard]] bool is_healthy() const { return is_ticking(rooms_.census()); }

  Address grpc_address;
  Address http_address;
  Address backend_address;

 private:
  void listen_for_web(const ServerSettings& settings) {
    web_.emplace(WebListener::Settings{.host = settings.http.host,
                                       .port = settings.http.port,
                                       .tls = access_.tls(),
                                       .has_keys = access_.has_keys(),
                                       .web = settings.web,
                                       .find_bundle = std::bind_front(&FrontDoor::find_bundle, &door_),
                                       .accept = std::bind_front(&FrontDoor::accept, &door_),
                                       .report = std::bind_front(&Parts::report, this)});
    http_address = bound(settings.http, web_->port());
  }

  void listen_for_grpc(const ServerSettings& settings) {
    const auto check_backend = std::bind_front(&Access::admit_backend, &access_);
    const auto is_serving = [this] { return readiness().status == 200; };
    grpc_.emplace(GrpcListener::Settings{.address = to_string(settings.grpc),
                                         .threads = settings.network_threads,
                                         .tls = access_.tls(),
                                         .is_serving = is_serving,
                                         .accept = std::bind_front(&FrontDoor::accept, &door_),
                                         .find_bundle = std::bind_front(&FrontDoor::find_bundle, &door_),
                                         .backend = settings.backend ? nullptr : &backend_,
                                         .check_backend = check_backend});
    backend_address = grpc_address = bound(settings.grpc, grpc_->port());
    if (!settings.backend) return;
    backend_grpc_.emplace(GrpcListener::Settings{.address = to_string(*settings.backend),
                                                 .tls = access_.tls(),
                                                 .is_serving = is_serving,
                                                 .backend = &backend_,
                                                 .check_backend = check_backend});
    backend_address = bound(*settings.backend, backend_grpc_->port());
  }

  [[nodiscard]] bool is_ticking(const ServerCensus& census) const {
    return census.longest_silence < hang_seconds_;
  }

  [[nodiscard]] Agones::Vitals vitals(std::size_t first_rooms) const {
    const ServerCensus census = rooms_.census();
    return {.is_ticking = is_ticking(census),
            .is_used = census.rooms_opened > first_rooms,
            .is_over = census.is_draining && census.rooms == 0,
            .players = census.players,
            .rooms = census.rooms};
  }

  [[nodiscard]] TextReply health() const {
    const ServerCensus census = rooms_.census();
    if (is_ticking(census)) return {200, "ok\n"};
    return {503, fmt::format("a room has not ticked for {:.1f} s\n", census.longest_silence)};
  }

  [[nodiscard]] TextReply readiness() const {
    const ServerCensus census = rooms_.census();
    if (census.is_draining) return {503, "draining\n"};
    return is_ticking(census) ? TextReply{200, "ready\n"} : health();
  }

  [[nodiscard]] std::optional<TextReply> report(std::string_view path) {
    if (path == "/healthz") return health();
    if (path == "/readyz") return readiness();
    if (path == "/metrics")
      return TextReply{200, rooms_.metrics().text(rooms_.census()) + process_metrics(), kMetricsType};
    if (path != "/status") return std::nullopt;
    std::string text = "Footfall\n";
    if (access_.has_keys()) return TextReply{200, text};
    for (const auto& room : rooms_.list()) {
      const RoomSettings& settings = room->facts().settings;
      const RoomCensus census = room->census();
      text += fmt::format("room {}: {} Hz, tick {}, {} entities, {} streams\n", settings.name,
                          settings.tick_rate, census.tick, census.entities, census.streams);
    }
    return TextReply{200, text};
  }

  double hang_seconds_;
  Access access_;
  WorkerPool workers_;
  BundleStore bundles_;
  RoomRegistry rooms_;
  FrontDoor door_;
  Backend backend_;
  std::optional<WebListener> web_;
  std::optional<GrpcListener> grpc_;
  std::optional<GrpcListener> backend_grpc_;
  std::optional<Agones> agones_;
};

Server::Server(const ServerSettings& settings) {
  check_numbers(settings);
  parts_ = std::make_unique<Parts>(settings);
  parts_->start(settings);
}

Server::~Server() = default;

void Server::drain() {
  parts_->rooms().drain();
}

bool Server::is_healthy() const {
  return parts_->is_healthy();
}

std::size_t Server::player_count() const {
  return parts_->rooms().census().players;
}

Address Server::grpc_address() const {
  return parts_->grpc_address;
}

Address Server::http_address() const {
  return parts_->http_address;
}

Address Server::backend_address() const {
  return parts_->backend_address;
}

}  // namespace footfall
