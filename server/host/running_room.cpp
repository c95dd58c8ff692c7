#include "server/host/running_room.h"

#include <random>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/backend/refusal.h"
#include "server/world/room.h"

namespace footfall {
namespace {

/// Of the time between two ticks. Once changes have taken this much, the rest wait for another tick.
constexpr double kChangeShare = 0.5;

double in_seconds(Ticker::Clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

void log_relief(const std::string& room, Relief before, Relief relief) {
  if (relief < before) {
    spdlog::info("room {:?} {}", room, relief == Relief::kNormal ? "has recovered" : "takes joins again");
  } else {
    spdlog::warn("room {:?} is overloaded, and {}", room,
                 relief == Relief::kShed ? "sends far entities less often" : "refuses joins");
  }
}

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
                         std::size_t kept_events, const RoomServices& services)
    : room_(hosted_room(std::move(settings), services.workers)),
      facts_(facts_of(*room_, std::move(level_bundle), kept_events)),
      events_(kept_events, facts_.settings.tick_rate),
      services_(services) {
  ticker_.emplace(services.workers, facts_.settings.tick_rate,
                  [this](const Ticker::Beat& beat) { tick(beat); });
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
  services_.metrics.count(room_->take_counts());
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

void RunningRoom::drain() {
  post(
      [this] {
        is_draining_ = true;
        choose_refusal();
        return true;
      },
      [](const Status&) {});
}

void RunningRoom::count_in(ServerCensus& census) const {
  const std::lock_guard lock(mutex_);
  ++census.rooms;
  census.players += census_.players;
  census.streams += census_.streams;
  census.entities += census_.entities;
  if (relief_ >= Relief::kShed) ++census.shedding_rooms;
  if (relief_ >= Relief::kRefuseJoins) ++census.refusing_rooms;
  census.longest_silence = std::max(census.longest_silence, in_seconds(Ticker::Clock::now() - last_tick_));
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

void RunningRoom::tick(const Ticker::Beat& beat) {
  const Ticker::Clock::time_point start = stage_end_ = Ticker::Clock::now();
  times_ = {.written_off_seconds = in_seconds(beat.written_off)};

  const std::size_t applied = apply_changes();  // It counts as input.
  const auto last_microseconds = static_cast<std::uint32_t>(beat.last_duration.count());
  survive_hooks([&] { room_->tick(last_microseconds, [this](TickStage stage) { end_stage(stage); }); });
  publish_census();  // First, so that whoever hears of an event finds the room at that tick.
  events_.append(room_->now(), room_->events());
  end_stage(TickStage::kGame);

  times_.seconds = in_seconds(stage_end_ - start);
  times_.overran = stage_end_ > beat.next_due;
  services_.metrics.count_tick(times_);
  services_.metrics.count(room_->take_counts());
  if (services_.sheds_load) govern(times_.overran);
  for (std::size_t i = 0; i < applied; ++i) {
    changes_.front().done(changes_.front().status);
    changes_.pop_front();
  }
}

void RunningRoom::publish_census() {
  const RoomCensus census{room_->now(), room_->entities().size(), room_->stream_count(),
                          room_->player_count()};
  const std::lock_guard lock(mutex_);
  census_ = census;
  relief_ = governor_.relief();
  last_tick_ = stage_end_;
}

void RunningRoom::end_stage(TickStage stage) {
  const Ticker::Clock::time_point start = std::exchange(stage_end_, Ticker::Clock::now());
  times_.stage_seconds[static_cast<std::size_t>(stage)] += in_seconds(stage_end_ - start);
}

void RunningRoom::govern(bool overran) {
  const Relief before = governor_.relief();
  governor_.observe(in_seconds(stage_end_.time_since_epoch()), overran);
  if (governor_.relief() == before) return;
  room_->shed_far_updates(governor_.relief() >= Relief::kShed);
  choose_refusal();
  log_relief(facts_.settings.name, before, governor_.relief());
}

void RunningRoom::choose_refusal() {
  if (is_draining_) {
    room_->refuse_joins(stopping_status());
  } else if (governor_.relief() == Relief::kRefuseJoins) {
    room_->refuse_joins({StatusCode::kResourceExhausted, "the server is overloaded; try again later"});
  } else {
    room_->refuse_joins({});
  }
}

void RunningRoom::survive_hooks(const std::function<void()>& work) {
  const Status status = status_of(work);
  if (status.ok() || status.message == last_fault_) return;  // It may well throw the same in every tick.
  last_fault_ = status.message;
  spdlog::error("room {:?}: a hook threw {:?}", facts_.settings.name, status.message);
}

}  // namespace footfall
