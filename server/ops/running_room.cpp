#include "server/ops/running_room.h"

#include <random>

#include <spdlog/spdlog.h>

#include "server/backend/refusal.h"
#include "server/world/room.h"

namespace footfall {
namespace {

/// Of the time between two ticks. Once changes have taken this much, the rest wait for another tick.
constexpr double kChangeShare = 0.5;

std::unique_ptr<Room> hosted_room(RoomSettings settings, WorkerPool& workers) {
  if (!settings.workers) settings.workers = workers.helpers();
  settings.keep_events = true;
  return std::make_unique<Room>(std::move(settings));
}

RoomFacts facts_of(const Room& room, std::shared_ptr<const Bundle> level_bundle, std::size_t kept_events) {
  std::random_device random;
  RoomFacts facts{fmt::format("{}@{:08x}{:08x}", room.settings().name, random(), random()), room.settings(),
                  std::move(level_bundle), kept_events};
  facts.settings.hooks = {};
  facts.settings.journal = nullptr;
  facts.settings.workers = nullptr;
  return facts;
}

}  // namespace

RunningRoom::RunningRoom(RoomSettings settings, std::shared_ptr<const Bundle> level_bundle,
                         std::size_t kept_events, WorkerPool& workers)
    : room_(hosted_room(std::move(settings), workers)),
      facts_(facts_of(*room_, std::move(level_bundle), kept_events)),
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
  post(
      [this, request = std::move(request), peer] {
        survive_hooks([&] { room_->join(request, peer); });
        return true;
      },
      [peer](const Status& status) { peer->close(status); });
}

RoomCensus RunningRoom::census() const {
  const std::lock_guard lock(mutex_);
  return census_;
}

void RunningRoom::read(Step step, Done done) {
  post(
      [this, step = std::move(step), done] {
        bool is_finished = true;
        const Status status = status_of([&] { is_finished = step(*room_); });
        if (is_finished) done(status);
        return is_finished;
      },
      done);
}

void RunningRoom::change(Task task, Done done) {
  post(
      [this, waiting = Change{std::move(task), done}]() mutable {
        changes_.push_back(std::move(waiting));
        return true;
      },
      done);
}

void RunningRoom::post(Ticker::Task task, const Done& refused) {
  std::unique_lock lock(mutex_);
  if (closed_) {
    lock.unlock();
    return refused(*closed_);
  }
  ticker_->post([this, task = std::move(task), refused] {
    const std::optional<Status> status = closed();
    if (status) refused(*status);
    return status.has_value() || task();
  });
}

std::optional<Status> RunningRoom::closed() const {
  const std::lock_guard lock(mutex_);
  return closed_;
}

std::size_t RunningRoom::apply_changes() {
  const std::chrono::duration<double> allowed(kChangeShare / facts_.settings.tick_rate);
  const auto start = std::chrono::steady_clock::now();
  std::size_t count = 0;
  for (Change& waiting : changes_) {
    waiting.status = status_of([&] { waiting.task(*room_); });
    ++count;
    if (std::chrono::steady_clock::now() - start >= allowed) break;
  }
  return count;
}

void RunningRoom::tick(std::chrono::microseconds last_duration) {
  const std::size_t applied = apply_changes();
  survive_hooks([&] { room_->tick(static_cast<std::uint32_t>(last_duration.count())); });
  {
    const std::lock_guard lock(mutex_);
    census_ = {room_->now(), room_->entities().size(), room_->stream_count()};
  }
  events_.append(room_->now(), room_->events());
  for (std::size_t i = 0; i < applied; ++i) {
    changes_.front().done(changes_.front().status);
    changes_.pop_front();
  }
}

void RunningRoom::survive_hooks(const std::function<void()>& work) {
  const Status status = status_of(work);
  if (status.ok() || status.message == last_fault_) return;  // It may well throw the same in every tick.
  last_fault_ = status.message;
  spdlog::error("room {:?}: a hook threw {:?}", facts_.settings.name, status.message);
}

}  // namespace footfall
