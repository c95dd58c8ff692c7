#include "server/world/byte_budget.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace footfall {
namespace {

constexpr int kRecordsAveraged = 12;
constexpr int kSnapshotsBeforeFirstPlan = 3;  // A resync, and two updates to measure.
constexpr double kPlanSeconds = 0.5;
constexpr double kOverheadSmoothing = 0.05;

// In seconds of the budget.
constexpr double kMostCredit = 0.25;
constexpr double kMostDebt = 3.0;
constexpr double kRepaySeconds = 10.0;  // Any sooner, and the resyncs of one plan would call for another.

// Shares of the budget. A plan aims for the middle one, and its pressure stands until the load leaves the
// others.
constexpr double kLeastLoad = 0.8;
constexpr double kPlannedLoad = 0.88;
constexpr double kMostLoad = 0.97;

constexpr double kPackedGrowth = 1.4;  // Over twice the time, predictions miss by more.
constexpr float kFreeRecordBytes = 0.5f;
constexpr float kNearest = 1.0f;  // Metres. All within this are as near as each other.

/// Levels. A change of pace costs a resync, so an entity keeps its level until it is this far from the right
/// one.
constexpr float kStickiness = 1.0f;

constexpr float kPressureRange = 32.0f;  // Levels either way: enough to outweigh any distance.
constexpr int kBisections = 14;

}  // namespace

void Share::measure(std::size_t bits) {
  if (records < kRecordsAveraged) ++records;
  record_bytes += (static_cast<float>(bits) / 8.0f - record_bytes) / static_cast<float>(records);
}

ByteBudget::ByteBudget(const StreamTerms& terms)
    : allowance_(std::numeric_limits<double>::infinity()),
      snapshot_rate_(static_cast<double>(terms.tick_rate) / terms.interval),
      slowest_level_(std::countr_zero(terms.longest_stride())),
      growth_(terms.encoding == Encoding::kPacked ? kPackedGrowth : 1.0),
      snapshots_to_plan_(kSnapshotsBeforeFirstPlan) {
  if (terms.byte_budget > 0) allowance_ = terms.byte_budget / snapshot_rate_;
}

void ByteBudget::charge(std::size_t bytes, std::size_t record_bytes) {
  const double second = allowance_ * snapshot_rate_;
  credit_ = std::clamp(credit_ + allowance_ - static_cast<double>(bytes), -kMostDebt * second,
                       kMostCredit * second);
  overhead_ += (static_cast<double>(bytes - record_bytes) - overhead_) * kOverheadSmoothing;
  if (snapshots_to_plan_ > 0) --snapshots_to_plan_;
}

/// The right stride is in proportion to distance, and inversely to the root of change. `pressure` shifts all
/// levels alike.
int ByteBudget::level_at(const Claim& claim, float pressure) const {
  if (claim.own) return 0;
  const int present = std::countr_zero(claim.share->stride);
  const float right = pressure + std::log2(std::max(claim.distance, kNearest) / std::sqrt(claim.change));
  if (std::abs(right - static_cast<float>(present)) < kStickiness) return present;
  // One that costs nothing gains nothing by being slowed, and would only be seen late when it stirs.
  const int slowest = claim.share->record_bytes < kFreeRecordBytes ? present : slowest_level_;
  return std::clamp(static_cast<int>(std::lround(right)), 0, slowest);
}

double ByteBudget::record_bytes_at(const Share& share, int level) const {
  return share.record_bytes * std::pow(growth_, level - std::countr_zero(share.stride));
}

double ByteBudget::load_at(std::span<const Claim> claims, float pressure) const {
  double bytes = overhead_;
  for (const Claim& claim : claims) {
    const int level = level_at(claim, pressure);
    bytes += std::ldexp(record_bytes_at(*claim.share, level), -level);
  }
  return bytes;
}

/// Load falls as pressure rises, so bisection finds it.
float ByteBudget::least_pressure_for(std::span<const Claim> claims, double affordable) const {
  float too_little = -kPressureRange;
  float enough = kPressureRange;
  for (int round = 0; round < kBisections; ++round) {
    const float middle = (too_little + enough) / 2.0f;
    (load_at(claims, middle) <= affordable ? enough : too_little) = middle;
  }
  return enough;
}

void ByteBudget::plan(std::span<const Claim> claims) {
  const double repayment = std::max(-credit_, 0.0) / (kRepaySeconds * snapshot_rate_);
  const double load = load_at(claims, pressure_);
  if (!slowing_ || load < kLeastLoad * allowance_ - repayment || load > kMostLoad * allowance_ - repayment) {
    pressure_ = least_pressure_for(claims, kPlannedLoad * allowance_ - repayment);
  }

  slowing_ = false;
  for (const Claim& claim : claims) {
    const int level = level_at(claim, pressure_);
    claim.share->record_bytes = static_cast<float>(record_bytes_at(*claim.share, level));
    claim.share->stride = 1U << level;
    slowing_ = slowing_ || level > 0;
  }
  snapshots_to_plan_ = static_cast<int>(std::ceil(kPlanSeconds * snapshot_rate_));
}

}  // namespace footfall
