#include "server/ops/running_room.h"

#include <random>

#include <spdlog/spdlog.h>

#include "server/backend/refusal.h"
#include "server/world/room.h"

namespace footfall {
namespace {

std::unique_ptr<Room> room_with_events(RoomSettings settings) {
  settings.keep_events = true;
  return std::make_unique<Room>(std::move(settings));
}

RoomFacts facts_of(const Room& room, std::size_t kept_events) {
  std::random_device random;
  RoomFacts facts{fmt::format("{}@{:08x}{:08x}", room.settings().name, random(), random()), room.settings(),
                  room.level_bundle(), kept_events};
  facts.settings.hooks = {};
  facts.settings.journal = nullptr;
  return facts;
}

}  // namespace

RunningRoom::RunningRoom(RoomSettings settings, std::size_t kept_events, WorkerPool& workers)
    : room_(room_with_events(std::move(settings))),
      facts_(facts_of(*room_, kept_events)),
      events_(kept_events, facts_.settings.tick_rate) {
  ticker_.emplace(workers, facts_.settings.tick_rate, [this](std::chrono::microseconds last) { tick(last); });
}

RunningRoom::~RunningRoom() {
  close(stopping_status());
}

void RunningRoom::close(const Status& status) {
  {
    const std::lock_guard lock(mutex_);
    if (closed_) return;
    closed_ = status;
  }
  ticker_.reset();
  for (const Change& waiting : changes_) waiting.done(status);
  changes_.clear();
  survive_hooks([&] { room_->close(status); });
  room_.reset();
  events_.close(status);
}

void RunningRoom::join(JoinRequest request, const std::shared_ptr<Peer>& peer) {
  post([this, request = std::move(request), peer] { survive_hooks([&] { room_->join(request, peer); }); },
       [&](const Status& status) { peer->close(status); });
}

RoomCensus RunningRoom::census() const {
  const std::lock_guard lock(mutex_);
  return census_;
}

void RunningRoom::read(Task task, Done done) {
  post([this, task = std::move(task), done] { done(status_of([&] { task(*room_); })); }, done);
}

void RunningRoom::change(Task task, Done done) {
  post([this, waiting = Change{std::move(task), done}]() mutable { changes_.push_back(std::move(waiting)); },
       done);
}

void RunningRoom::post(std::function<void()> task, const Done& refused) {
  std::unique_lock lock(mutex_);
  if (!closed_) return ticker_->post(std::move(task));
  lock.unlock();
  refused(*closed_);
}

void RunningRoom::tick(std::chrono::microseconds last_duration) {
  for (Change& waiting : changes_) waiting.status = status_of([&] { waiting.task(*room_); });
  survive_hooks([&] { room_->tick(static_cast<std::uint32_t>(last_duration.count())); });
  {
    const std::lock_guard lock(mutex_);
    census_ = {room_->now(), room_->entities().size(), room_->stream_count()};
  }
  events_.append(room_->now(), room_->events());
  for (const Change& applied : changes_) applied.done(applied.status);
  changes_.clear();
}

void RunningRoom::survive_hooks(const std::function<void()>& work) {
  Status status;
  try {
    status = status_of(work);
  } catch (...) {
    status = {StatusCode::kInternal, "something that is no std::exception"};
  }
  if (status.ok() || status.message == last_fault_) return;  // It may well throw the same in every tick.
  last_fault_ = status.message;
  spdlog::error("room {:?}: a hook threw {:?}", facts_.settings.name, status.message);
}

}  // namespace footfall
