#include "server/host/front_door.h"

#include <fmt/core.h>

#include "server/backend/refusal.h"

namespace footfall {
namespace {

constexpr int kLobbyPollsPerSecond = 100;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Null if the room has none with that hash.
std::shared_ptr<const Bundle> bundle_in(const RoomFacts& room, BundleHash hash) {
  for (const auto& character : room.settings.characters) {
    if (character->bundle.hash == hash) return {character, &character->bundle};
  }
  return room.level_bundle->hash == hash ? room.level_bundle : nullptr;
}

/// Counts a stream as refused if it is closed with no welcome, wherever that is decided.
class Applicant final : public Peer {
 public:
  Applicant(std::shared_ptr<Peer> peer, Metrics& metrics) : peer_(std::move(peer)), metrics_(metrics) {}

  Inbox receive(std::string& message) override { return peer_->receive(message); }
  [[nodiscard]] std::size_t unsent() const override { return peer_->unsent(); }

  void send(std::string_view message) override {
    is_welcomed_ = true;
    peer_->send(message);
  }

  void close(const Status& status) override {
    if (!is_welcomed_ && !status.ok()) metrics_.count_refused_join(status.code);
    peer_->close(status);
  }

 private:
  std::shared_ptr<Peer> peer_;
  Metrics& metrics_;
  bool is_welcomed_ = false;
};

}  // namespace

FrontDoor::FrontDoor(const Access& access, RoomRegistry& rooms, WorkerPool& workers, std::string default_room)
    : access_(access),
      rooms_(rooms),
      default_room_(std::move(default_room)),
      lobby_([this](JoinRequest request, const std::shared_ptr<Peer>& peer) {
        admit(std::move(request), peer);
      }),
      ticker_(workers, kLobbyPollsPerSecond, [this](const Ticker::Beat&) { poll(); }) {}

void FrontDoor::accept(std::shared_ptr<Peer> peer) {
  peer = std::make_shared<Applicant>(std::move(peer), rooms_.metrics());
  const std::lock_guard lock(mutex_);
  if (open_) {
    lobby_.enter(std::move(peer), seconds_now());
  } else {
    peer->close(stopping_status());
  }
}

Status FrontDoor::find_bundle(BundleHash hash, std::string_view token,
                              std::shared_ptr<const Bundle>& bundle) const {
  std::string name;
  if (Status refusal = access_.admit_fetch(token, name); !refusal.ok()) return refusal;
  std::vector<std::shared_ptr<HostedRoom>> rooms;
  if (!access_.has_keys()) {
    rooms = rooms_.list();
  } else if (std::shared_ptr<RunningRoom> own = rooms_.find(name)) {
    rooms.push_back(std::move(own));
  }
  for (const auto& room : rooms) {
    bundle = bundle_in(room->facts(), hash);
    if (bundle) return {};
  }
  if (!is_open()) return stopping_status();
  return {StatusCode::kNotFound, fmt::format("no bundle has the hash {:016x}", hash)};
}

void FrontDoor::close() {
  const std::lock_guard lock(mutex_);
  open_ = false;
  lobby_.close(stopping_status());
}

bool FrontDoor::is_open() const {
  const std::lock_guard lock(mutex_);
  return open_;
}

void FrontDoor::poll() {
  const std::lock_guard lock(mutex_);
  lobby_.poll(seconds_now());
}

void FrontDoor::admit(JoinRequest request, const std::shared_ptr<Peer>& peer) const {
  if (const Status refusal = access_.admit(request); !refusal.ok()) return peer->close(refusal);
  const std::string name = request.room.empty() ? default_room_ : request.room;
  if (const std::shared_ptr<RunningRoom> room = rooms_.find(name))
    return room->join(std::move(request), peer);
  peer->close(no_such_room(name));
}

Status FrontDoor::no_such_room(const std::string& name) const {
  if (name.empty()) return {StatusCode::kNotFound, "this server has no default room; name one in the join"};
  if (!access_.has_keys()) return rooms_.unknown(name);
  return {StatusCode::kNotFound, fmt::format("room '{}' is not open", name)};  // And it is told of no other.
}

}  // namespace footfall
