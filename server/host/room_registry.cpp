#include "server/host/room_registry.h"

#include <spdlog/spdlog.h>

#include "server/backend/limits.h"
#include "server/backend/refusal.h"

namespace footfall {

RoomRegistry::RoomRegistry(WorkerPool& workers, const Settings& settings)
    : services_{workers, metrics_, settings.sheds_load}, drains_when_emptied_(settings.drains_when_emptied) {
  if (!settings.record_folder.empty()) recorder_.emplace(settings.record_folder);
}

RoomRegistry::~RoomRegistry() {
  stop();
}

std::shared_ptr<HostedRoom> RoomRegistry::open(RoomSettings settings, std::size_t kept_events) {
  const std::string name = settings.name;
  {
    const std::lock_guard lock(mutex_);
    if (is_draining_) require(stopping_status());
    if (rooms_.contains(name)) {
      throw Refusal(StatusCode::kAlreadyExists,
                    fmt::format("a room named '{}' is open already; close it, or choose another name", name));
    }
    if (rooms_.size() == kMaxRooms) {
      throw Refusal(StatusCode::kResourceExhausted,
                    fmt::format("{} rooms are open already; close some", kMaxRooms));
    }
  }
  std::shared_ptr<const Bundle> level_bundle = bundle_of(settings.level);
  if (recorder_ && !settings.journal) settings.journal = recorder_->record(settings);
  auto room =
      std::make_shared<RunningRoom>(std::move(settings), std::move(level_bundle), kept_events, services_);
  spdlog::debug("room {:?} opened", room->facts().id);
  const std::lock_guard lock(mutex_);
  if (is_draining_) room->drain();  // It began meanwhile.
  ++rooms_opened_;
  return rooms_[name] = std::move(room);
}

void RoomRegistry::close(const HostedRoom& room, const Status& status) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<RunningRoom> closing = closing_ = rooms_.extract(room.facts().settings.name).mapped();
  if (rooms_.empty() && drains_when_emptied_) is_draining_ = true;
  lock.unlock();
  closing->close(status);
  spdlog::debug("room {:?} closed", room.facts().id);
  lock.lock();
  closing_.reset();
}

std::shared_ptr<HostedRoom> RoomRegistry::at(const std::string& room) const {
  if (room.empty()) throw Error("room is empty; give a room's name or its id");
  std::shared_ptr<RunningRoom> found = find(room);
  if (!found) require(unknown(room));
  return found;
}

std::vector<std::shared_ptr<HostedRoom>> RoomRegistry::list() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<HostedRoom>> rooms;
  for (const auto& [name, room] : rooms_) rooms.push_back(room);
  return rooms;
}

std::shared_ptr<RunningRoom> RoomRegistry::find(const std::string& room) const {
  const std::lock_guard lock(mutex_);
  if (const auto named = rooms_.find(room); named != rooms_.end()) return named->second;
  const auto named = rooms_.find(room.substr(0, room.rfind('@')));
  return named != rooms_.end() && named->second->facts().id == room ? named->second : nullptr;
}

Status RoomRegistry::unknown(const std::string& room) const {
  std::vector<std::string> names;
  {
    const std::lock_guard lock(mutex_);
    if (stopped_) return stopping_status();
    for (const auto& entry : rooms_) names.push_back(entry.first);
  }
  if (room.find('@') == std::string::npos) return not_found("room", room, names);
  return {StatusCode::kNotFound,
          fmt::format("the room with the id '{}' has closed, or was never here", room)};
}

std::shared_ptr<const Bundle> RoomRegistry::bundle_of(const Level& level) const {
  for (const auto& room : list()) {
    if (&room->facts().settings.level.plan() == &level.plan()) return room->facts().level_bundle;
  }
  return std::make_shared<const Bundle>(encode_level(level));
}

ServerCensus RoomRegistry::census() const {
  const std::lock_guard lock(mutex_);
  ServerCensus census{.rooms_opened = rooms_opened_,
                      .failed_recordings = recorder_ ? recorder_->failures() : 0,
                      .is_draining = is_draining_};
  for (const auto& [name, room] : rooms_) room->count_in(census);
  if (closing_) closing_->count_in(census);
  return census;
}

void RoomRegistry::drain() {
  const std::lock_guard lock(mutex_);
  is_draining_ = true;
  for (const auto& [name, room] : rooms_) room->drain();
}

void RoomRegistry::stop() {
  std::unique_lock lock(mutex_);
  is_draining_ = stopped_ = true;
  const auto rooms = std::exchange(rooms_, {});
  lock.unlock();
  for (const auto& [name, room] : rooms) room->close(stopping_status());
}

}  // namespace footfall
