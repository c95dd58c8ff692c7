#include "server/host/ticker.h"

#include <deque>
#include <future>
#include <mutex>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/host/borrowed_workers.h"

namespace footfall {
namespace {

namespace asio = boost::asio;

/// Tasks give up their thread after this long, to a tick or to another ticker. Where ticks are slow, they
/// have a quarter of a tick's time, so that a room which is behind still lets players in.
constexpr std::chrono::microseconds kTaskSlice{2000};

}  // namespace

struct WorkerPool::Threads : asio::thread_pool {
  explicit Threads(std::size_t threads) : thread_pool(threads), count(threads) {}

  std::size_t count;
};

WorkerPool::WorkerPool(int threads)
    : threads_(std::make_unique<Threads>(static_cast<std::size_t>(threads))) {}

std::shared_ptr<Workers> WorkerPool::helpers() {
  return borrow_workers(threads_->count, [&pool = *threads_](std::function<void()> task) {
    asio::post(pool, std::move(task));
  });
}

WorkerPool::~WorkerPool() = default;

class Ticker::Timer {
 public:
  Timer(asio::thread_pool& pool, int ticks_per_second, Callback callback)
      : strand_(asio::make_strand(pool)),
        timer_(strand_),
        period_(Clock::duration(std::chrono::seconds(1)) / ticks_per_second),
        callback_(std::move(callback)) {
    asio::post(strand_, [this] { wait(); });
  }

  void post(Task task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    if (tasks_.size() == 1) schedule_tasks();
  }

  void stop() {
    std::future<void> stopped = stopped_.get_future();
    post([this] {
      stopping_ = true;
      timer_.cancel();
      return true;
    });
    stopped.wait();
  }

 private:
  void schedule_tasks() {
    asio::post(strand_, [this] { run_tasks(); });
  }

  void run_tasks() {
    const Clock::time_point end = Clock::now() + std::max(kTaskSlice, last_duration_ / 4);
    std::unique_lock lock(mutex_);
    do {
      Task& task = tasks_.front();  // It stays there meanwhile, so `post` schedules no second run.
      lock.unlock();
      if (task()) task = nullptr;
      lock.lock();
      if (!task) tasks_.pop_front();
    } while (!tasks_.empty() && Clock::now() < end);
    if (!tasks_.empty()) schedule_tasks();
  }

  /// Deadlines follow from each other and not from the present, so that the rate does not drift.
  void wait() {
    deadline_ += period_;
    timer_.expires_at(deadline_);
    timer_.async_wait([this](boost::system::error_code) {
      if (stopping_) {
        std::promise<void>(std::move(stopped_)).set_value();  // From here on, this may be destroyed.
        return;
      }
      const Clock::time_point start = Clock::now();
      const Clock::duration written_off = std::max(start - deadline_ - kLongestCatchUp, Clock::duration{});
      deadline_ += written_off;
      callback_({deadline_ + period_, last_duration_, written_off});
      last_duration_ = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start);
      wait();
    });
  }

  asio::strand<asio::thread_pool::executor_type> strand_;
  asio::steady_timer timer_;
  Clock::duration period_;
  Callback callback_;
  Clock::time_point deadline_ = Clock::now();
  std::chrono::microseconds last_duration_{0};
  bool stopping_ = false;
  std::promise<void> stopped_;

  std::mutex mutex_;  ///< Guards the queue.
  std::deque<Task> tasks_;
};

Ticker::Ticker(WorkerPool& pool, int ticks_per_second, Callback callback)
    : timer_(std::make_unique<Timer>(*pool.threads_, ticks_per_second, std::move(callback))) {}

// NOLINTNEXTLINE(bugprone-exception-escape): a ticker that cannot be stopped must end the process.
Ticker::~Ticker() {
  timer_->stop();
}

void Ticker::post(Task task) {
  timer_->post(std::move(task));
}

}  // namespace footfall
