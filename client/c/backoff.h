#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "shared/math/random.h"

namespace footfall::sdk {

/// Waits that double, each cut by up to half at random so that a server's clients do not all return at once.
class Backoff {
 public:
  static constexpr double kFirstSeconds = 0.25;
  static constexpr double kLongestSeconds = 5.0;  ///< Several tries fit in a room's grace period.

  explicit Backoff(std::uint64_t seed) : random_(seed) {}

  [[nodiscard]] double next() {
    return std::exchange(seconds_, std::min(2.0 * seconds_, kLongestSeconds)) * random_.between(0.5, 1.0);
  }

  void reset() { seconds_ = kFirstSeconds; }

 private:
  Random random_;
  double seconds_ = kFirstSeconds;
};

}  // namespace footfall::sdk
