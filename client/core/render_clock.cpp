#include "client/core/render_clock.h"

#include <algorithm>

namespace footfall {
namespace {

constexpr double kMarginTicks = 0.25;      // Beyond the interval, which it interpolates across.
constexpr double kLongestJitter = 0.2;     // Seconds. Anything later is a stall, and not worth waiting for.
constexpr double kForgetting = 0.02;       // Seconds of either estimate given up in each second.
constexpr double kLastingSeconds = 0.5;    // Of nothing but stalled snapshots: that is the new normal.
constexpr double kSteeringSeconds = 0.5;   // An error is worked off over about this long,
constexpr double kMostRateChange = 0.1;    // at a speed that the eye does not catch.
constexpr double kSkipAheadSeconds = 0.4;  // Further behind than this, it jumps.

}  // namespace

void RenderClock::observe(Tick snapshot, double arrival) {
  const double offset = static_cast<double>(snapshot) / tick_rate_ - arrival;
  if (newest_ == 0) {
    first_ = snapshot;
    offset_ = offset;
    tick_ = static_cast<double>(snapshot);
    last_frame_ = arrival;
  } else {
    const double forgotten = kForgetting * (arrival - last_arrival_);
    offset_ = std::max(offset_ - forgotten, offset);
    lateness_ = std::max(lateness_ - forgotten, std::min(offset_ - offset, kLongestJitter));
    follow_a_lasting_delay(offset, arrival);
  }
  newest_ = snapshot;
  last_arrival_ = arrival;
}

/// The route got longer, or the server lost time. Forgetting alone would take 50 s for each second of it.
void RenderClock::follow_a_lasting_delay(double offset, double arrival) {
  if (offset_ - offset <= kLongestJitter) return late_run_.reset();
  if (!late_run_) late_run_ = {arrival, offset};
  late_run_->offset = std::max(late_run_->offset, offset);
  if (arrival - late_run_->since < kLastingSeconds) return;
  offset_ = late_run_->offset;
  late_run_.reset();
}

void RenderClock::advance(double now) {
  if (newest_ == 0 || now <= last_frame_) return;
  const double elapsed = (now - last_frame_) * tick_rate_;
  last_frame_ = now;

  const double target = (now + offset_ - lateness_) * tick_rate_ - interval_ - kMarginTicks;
  if (tick_ == static_cast<double>(first_) && target <= tick_ + elapsed) {
    tick_ = std::max(tick_, std::min(target, static_cast<double>(newest_)));  // The buffer is still filling.
    return;
  }
  const double behind = (target - tick_ - elapsed) / tick_rate_;
  const double rate = 1.0 + std::clamp(behind / kSteeringSeconds, -kMostRateChange, kMostRateChange);
  const double next = behind > kSkipAheadSeconds ? target : tick_ + elapsed * rate;
  tick_ = std::min(next, static_cast<double>(newest_) + kLongestCarrySeconds * tick_rate_);
}

}  // namespace footfall
