#include "client/load/distribution.h"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace footfall::load {
namespace {

// A positive double's bits rise with its value. So a bucket is an exponent and the first seven bits after it,
// which are 128 steps to each doubling, and no logarithm is taken.
constexpr int kDroppedBits = 52 - 7;
constexpr double kLeast = 0x1p-20;
constexpr std::uint64_t kFirstStep = std::bit_cast<std::uint64_t>(kLeast) >> kDroppedBits;

std::size_t bucket_of(double value) {
  return value >= kLeast ? (std::bit_cast<std::uint64_t>(value) >> kDroppedBits) - kFirstStep + 1 : 0;
}

double top_of(std::size_t bucket) {
  return bucket == 0 ? 0.0 : std::bit_cast<double>((kFirstStep + bucket) << kDroppedBits);
}

}  // namespace

void Distribution::add(double value) {
  const std::size_t bucket = bucket_of(value);
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
  ++buckets_[bucket];
  ++count_;
  max_ = std::max(max_, value);
}

Distribution& Distribution::operator+=(const Distribution& other) {
  buckets_.resize(std::max(buckets_.size(), other.buckets_.size()));
  for (std::size_t bucket = 0; bucket < other.buckets_.size(); ++bucket)
    buckets_[bucket] += other.buckets_[bucket];
  count_ += other.count_;
  max_ = std::max(max_, other.max_);
  return *this;
}

double Distribution::quantile(double share) const {
  std::uint64_t below = 0;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    below += buckets_[bucket];
    if (below > 0 && static_cast<double>(below) >= share * static_cast<double>(count_)) {
      return std::min(top_of(bucket), max_);
    }
  }
  return max_;
}

}  // namespace footfall::load
