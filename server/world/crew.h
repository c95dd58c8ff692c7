#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "server/world/workers.h"

namespace footfall {

/// Bytes. What two threads write is kept this far apart, since processors fetch cache lines in pairs.
inline constexpr std::size_t kThreadSpacing = 128;

/// One of the pieces that a list is cut into.
struct Part {
  std::size_t number = 0;
  std::size_t first = 0;
  std::size_t end = 0;
};

/// Shares passes over a list between a room's workers, each of whom has a `Desk` of working memory.
template <typename Desk>
class Crew {
 public:
  /// `workers` may be null. Only a room that is large enough to need them pays for more desks than one.
  Crew(Workers* workers, std::function<std::unique_ptr<Desk>()> make_desk)
      : workers_(workers != nullptr && workers->count() > 1 ? workers : nullptr),
        make_desk_(std::move(make_desk)) {
    desks_.push_back(make_desk_());
  }

  [[nodiscard]] static std::size_t parts(std::size_t count, std::size_t grain) {
    return (count + grain - 1) / grain;
  }

  /// Whether `share` would call for help.
  [[nodiscard]] bool would_share(std::size_t count, std::size_t grain) const {
    return workers_ != nullptr && count >= 2 * grain;
  }

  /// Calls `job(part, desk)` for each run of `grain` in `count` things, several at once and in any order.
  /// `grain` of them should take longer than waking a thread does.
  template <typename Job>
  void share(std::size_t count, std::size_t grain, const Job& job) {
    if (!would_share(count, grain)) return do_alone(count, grain, job);
    while (desks_.size() < workers_->count()) desks_.push_back(make_desk_());
    const auto call = [&](std::size_t number, std::size_t worker) {
      job(part(number, count, grain), *desks_[worker]);
    };
    workers_->run(parts(count, grain), std::cref(call));
  }

  /// The same in order, on this thread.
  template <typename Job>
  void do_alone(std::size_t count, std::size_t grain, const Job& job) {
    for (std::size_t number = 0; number < parts(count, grain); ++number) {
      job(part(number, count, grain), desk());
    }
  }

  /// For work between passes.
  [[nodiscard]] Desk& desk() { return *desks_.front(); }

  [[nodiscard]] std::span<const std::unique_ptr<Desk>> desks() { return desks_; }

 private:
  [[nodiscard]] static Part part(std::size_t number, std::size_t count, std::size_t grain) {
    return {number, number * grain, std::min((number + 1) * grain, count)};
  }

  Workers* workers_;
  std::function<std::unique_ptr<Desk>()> make_desk_;
  std::vector<std::unique_ptr<Desk>> desks_;
};

}  // namespace footfall
