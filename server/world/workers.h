#pragma once

#include <cstddef>
#include <functional>

namespace footfall {

/// Threads that a room borrows during a tick. Its results are the same bits with any, or with none.
class Workers {
 public:
  using Job = std::function<void(std::size_t part, std::size_t worker)>;

  virtual ~Workers() = default;

  /// The most that can work at once, the caller included. It is 1 or more, and never changes.
  [[nodiscard]] virtual std::size_t count() const = 0;

  /// Calls `job` once for each part below `parts`, in any order, and returns when all have returned. `worker`
  /// is below `count`, and no two calls that overlap have the same. If any throws, so does this.
  virtual void run(std::size_t parts, const Job& job) = 0;
};

}  // namespace footfall
