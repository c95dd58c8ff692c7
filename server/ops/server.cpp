#include "server/ops/server.h"

#include <atomic>
#include <mutex>
#include <optional>

#include <spdlog/spdlog.h>

#include "server/net/grpc_listener.h"
#include "server/ops/http_listener.h"
#include "server/ops/ticker.h"
#include "server/world/lobby.h"
#include "server/world/room.h"
#include "shared/asset/error.h"
#include "shared/asset/suggest.h"

namespace footfall {
namespace {

constexpr int kLobbyPollsPerSecond = 100;

Status stopping_status() {
  return {StatusCode::kUnavailable, "the server is shutting down"};
}

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// A room with a ticker of its own. Other threads reach the room only through tasks posted to that.
class RunningRoom {
 public:
  RunningRoom(RoomSettings settings, WorkerPool& workers) : room_(std::move(settings)) {
    ticker_.emplace(workers, room_.settings().tick_rate,
                    [this](std::chrono::microseconds last) { tick(last); });
  }

  ~RunningRoom() {
    ticker_.reset();
    room_.close(stopping_status());
  }

  [[nodiscard]] const std::string& name() const { return room_.settings().name; }
  [[nodiscard]] const std::shared_ptr<const Bundle>& level_bundle() const { return room_.level_bundle(); }

  void join(JoinRequest request, std::shared_ptr<Peer> peer) {
    ticker_->post(
        [this, request = std::move(request), peer = std::move(peer)] { room_.join(request, peer); });
  }

  [[nodiscard]] std::string summary() const {
    return fmt::format("room {}: {} Hz, tick {}, {} entities, {} streams\n", name(),
                       room_.settings().tick_rate, tick_.load(), entities_.load(), streams_.load());
  }

 private:
  void tick(std::chrono::microseconds last_duration) {
    room_.tick(static_cast<std::uint32_t>(last_duration.count()));
    tick_ = room_.now();
    entities_ = room_.entities().size();
    streams_ = room_.stream_count();
  }

  Room room_;
  std::atomic<Tick> tick_ = 0;
  std::atomic<std::size_t> entities_ = 0;
  std::atomic<std::size_t> streams_ = 0;
  std::optional<Ticker> ticker_;
};

}  // namespace

class Server::Parts {
 public:
  explicit Parts(const ServerSettings& settings) : workers_(settings.worker_threads) {
    GrpcListener::Settings listener{
        .address = to_string(settings.grpc),
        .threads = settings.network_threads,
        .accept = [this](std::shared_ptr<Peer> peer) { accept(std::move(peer)); }};
    for (const RoomSettings& room : settings.rooms) {
      if (find_room(room.name) != nullptr) throw Error(fmt::format("two rooms are named '{}'", room.name));
      rooms_.push_back(std::make_unique<RunningRoom>(room, workers_));
      listener.bundles.push_back(rooms_.back()->level_bundle());
      for (const auto& character : room.characters)
        listener.bundles.emplace_back(character, &character->bundle);
    }
    // gRPC starts last: once it has handed over a peer, only the destructor below may stop things.
    http_.emplace(settings.http, [this](std::string_view path) { return answer(path); });
    grpc_.emplace(std::move(listener));
    grpc_address = {settings.grpc.host, static_cast<std::uint16_t>(grpc_->port())};
    http_address = {settings.http.host, http_->port()};
  }

  ~Parts() {
    grpc_->report_stopping();
    {
      const std::lock_guard lock(mutex_);
      serving_ = false;
      lobby_.close(stopping_status());
      rooms_.clear();
    }
    grpc_.reset();
  }

  Address grpc_address;
  Address http_address;

 private:
  void accept(std::shared_ptr<Peer> peer) {
    const std::lock_guard lock(mutex_);
    if (serving_) {
      lobby_.enter(std::move(peer), seconds_now());
    } else {
      peer->close(stopping_status());
    }
  }

  /// Never waits: this runs on a worker, and the mutex's holder may be waiting for that worker.
  void poll_lobby() {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock) lobby_.poll(seconds_now());
  }

  void admit(JoinRequest request, std::shared_ptr<Peer> peer) {
    if (RunningRoom* room = request.room.empty() ? rooms_.front().get() : find_room(request.room)) {
      room->join(std::move(request), std::move(peer));
      return;
    }
    std::vector<std::string> names;
    names.reserve(rooms_.size());
    for (const auto& room : rooms_) names.push_back(room->name());
    peer->close({StatusCode::kNotFound, unknown_name("room", request.room, names)});
  }

  [[nodiscard]] RunningRoom* find_room(const std::string& name) const {
    for (const auto& room : rooms_) {
      if (room->name() == name) return room.get();
    }
    return nullptr;
  }

  HttpReply answer(std::string_view path) {
    if (path == "/healthz") return {200, "ok\n"};
    const std::lock_guard lock(mutex_);
    if (path == "/readyz") return serving_ ? HttpReply{200, "ready\n"} : HttpReply{503, "not serving\n"};
    if (path != "/") return {404, "not found; try /, /healthz or /readyz\n"};
    std::string text = "Footfall\n";
    for (const auto& room : rooms_) text += room->summary();
    return {200, text};
  }

  WorkerPool workers_;
  std::mutex mutex_;  ///< Guards the three below, once the listeners have started.
  bool serving_ = true;
  std::vector<std::unique_ptr<RunningRoom>> rooms_;
  Lobby lobby_{[this](JoinRequest request, std::shared_ptr<Peer> peer) {
    admit(std::move(request), std::move(peer));
  }};
  Ticker lobby_ticker_{workers_, kLobbyPollsPerSecond, [this](std::chrono::microseconds) { poll_lobby(); }};
  std::optional<HttpListener> http_;
  std::optional<GrpcListener> grpc_;
};

Server::Server(const ServerSettings& settings) {
  if (settings.rooms.empty()) throw Error("a server needs a room");
  if (settings.worker_threads < 1 || settings.network_threads < 1) throw Error("a server needs threads");
  parts_ = std::make_unique<Parts>(settings);
  if (!is_loopback(settings.grpc)) {
    spdlog::warn("{} is open to other machines, with no encryption or sign-in", to_string(grpc_address()));
  }
}

Server::~Server() = default;

Address Server::grpc_address() const {
  return parts_->grpc_address;
}

Address Server::http_address() const {
  return parts_->http_address;
}

}  // namespace footfall
