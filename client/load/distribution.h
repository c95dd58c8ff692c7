#pragma once

#include <cstdint>
#include <vector>

namespace footfall::load {

/// Values that are not negative, counted in buckets under 1% wide, so that a long run takes no more memory.
class Distribution {
 public:
  void add(double value);
  Distribution& operator+=(const Distribution& other);

  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// The value that `share` of them do not exceed, rounded up by 1% at most; 0 if there are none.
  /// Values under a millionth count as 0.
  [[nodiscard]] double quantile(double share) const;

  [[nodiscard]] double max() const { return max_; }

 private:
  std::vector<std::uint64_t> buckets_;  ///< Up to the highest that is used.
  std::uint64_t count_ = 0;
  double max_ = 0.0;
};

}  // namespace footfall::load
