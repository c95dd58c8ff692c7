#include "server/host/borrowed_workers.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>

namespace footfall {
namespace {

/// One call of `Workers::run`. A helper may come long after that has returned, and then finds no part to
/// take.
class Pass {
 public:
  Pass(std::size_t parts, const Workers::Job& job) : parts_(parts), job_(&job), unfinished_(parts) {}

  void work(std::size_t worker) {
    std::size_t done = 0;
    std::exception_ptr fault;
    for (std::size_t part = next_++; part < parts_; part = next_++, ++done) {
      try {
        (*job_)(part, worker);
      } catch (...) {
        fault = std::current_exception();
      }
    }
    if (done == 0) return;
    const std::lock_guard lock(mutex_);
    if (fault) fault_ = std::move(fault);
    unfinished_ -= done;
    finished_.notify_one();
  }

  void wait() {
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [&] { return unfinished_ == 0; });
    if (fault_) std::rethrow_exception(std::exchange(fault_, nullptr));
  }

 private:
  std::size_t parts_;
  const Workers::Job* job_;
  std::atomic<std::size_t> next_ = 0;

  std::mutex mutex_;  ///< Guards the two below.
  std::size_t unfinished_;
  std::exception_ptr fault_;
  std::condition_variable finished_;
};

class BorrowedWorkers final : public Workers {
 public:
  BorrowedWorkers(std::size_t count, PostTask post) : count_(count), post_(std::move(post)) {}

  [[nodiscard]] std::size_t count() const override { return count_; }

  void run(std::size_t parts, const Job& job) override {
    const auto pass = std::make_shared<Pass>(parts, job);
    for (std::size_t worker = 1; worker < std::min(count_, parts); ++worker) {
      post_([pass, worker] { pass->work(worker); });
    }
    pass->work(0);
    pass->wait();
  }

 private:
  std::size_t count_;
  PostTask post_;
};

}  // namespace

std::shared_ptr<Workers> borrow_workers(std::size_t count, PostTask post) {
  return std::make_shared<BorrowedWorkers>(count, std::move(post));
}

}  // namespace footfall
