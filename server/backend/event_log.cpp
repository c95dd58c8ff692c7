#include "server/backend/event_log.h"

#include <algorithm>
#include <iterator>

#include "server/backend/limits.h"

namespace footfall {

EventLog::EventLog(std::size_t most_kept, int tick_rate)
    : most_kept_(most_kept), kept_ticks_(static_cast<Tick>(kKeptEventSeconds * tick_rate)) {}

void EventLog::append(Tick tick, std::span<const RoomEvent> events) {
  std::unique_lock lock(mutex_);
  tick_ = tick;
  newest_ += events.size();
  events_.insert(events_.end(), events.begin(), events.end());
  while (events_.size() > most_kept_ ||
         (events_.size() > kLeastKeptEvents && events_.front().tick + kept_ticks_ < tick)) {
    events_.pop_front();
  }
  wake_due(lock);
}

void EventLog::close(const Status& status) {
  std::unique_lock lock(mutex_);
  end_ = status;
  wake_due(lock);
}

std::uint64_t EventLog::newest() const {
  const std::lock_guard lock(mutex_);
  return newest_;
}

EventLog::Excerpt EventLog::read(std::uint64_t after, std::size_t most) const {
  const std::lock_guard lock(mutex_);
  Excerpt excerpt{.forgotten = newest_ - events_.size(), .newest = newest_, .tick = tick_, .end = end_};
  if (excerpt.forgotten <= after && after < newest_) {
    const auto first = events_.begin() + static_cast<std::ptrdiff_t>(after - excerpt.forgotten);
    excerpt.events.assign(first, first + std::min(static_cast<std::ptrdiff_t>(most), events_.end() - first));
  }
  return excerpt;
}

void EventLog::wait(std::uint64_t after, Tick until, std::function<void()> wake) {
  std::unique_lock lock(mutex_);
  Waiter waiter{after, until, std::move(wake)};
  if (is_due(waiter)) {
    lock.unlock();
    waiter.wake();
  } else {
    waiters_.push_back(std::move(waiter));
  }
}

void EventLog::wake_due(std::unique_lock<std::mutex>& lock) {
  const auto due = std::ranges::partition(waiters_, [&](const Waiter& waiter) { return !is_due(waiter); });
  const std::vector<Waiter> woken(std::make_move_iterator(due.begin()), std::make_move_iterator(due.end()));
  waiters_.erase(due.begin(), due.end());
  lock.unlock();
  for (const Waiter& waiter : woken) waiter.wake();
}

bool EventLog::is_due(const Waiter& waiter) const {
  return newest_ > waiter.after || tick_ >= waiter.until || end_.has_value();
}

}  // namespace footfall
