#include "client/core/render_clock.h"

#include <algorithm>

namespace footfall {
namespace {

constexpr double kDelayTicks = 1.25;       // One to interpolate across, and a margin.
constexpr double kLongestJitter = 0.2;     // Seconds. Anything later is a stall, and not worth waiting for.
constexpr double kForgetting = 0.02;       // Seconds of either estimate given up in each second.
constexpr double kSteeringSeconds = 0.5;   // An error is worked off over about this long,
constexpr double kMostRateChange = 0.1;    // at a speed that the eye does not catch.
constexpr double kSkipAheadSeconds = 0.4;  // Further behind than this, it jumps.

}  // namespace

void RenderClock::observe(Tick snapshot, double arrival) {
  const double offset = static_cast<double>(snapshot) / tick_rate_ - arrival;
  if (newest_ == 0) {
    offset_ = offset;
    tick_ = static_cast<double>(snapshot);
    last_frame_ = arrival;
  } else {
    const double forgotten = kForgetting * (arrival - last_arrival_);
    offset_ = std::max(offset_ - forgotten, offset);
    lateness_ = std::max(lateness_ - forgotten, std::min(offset_ - offset, kLongestJitter));
  }
  newest_ = snapshot;
  last_arrival_ = arrival;
}

void RenderClock::advance(double now) {
  if (newest_ == 0 || now <= last_frame_) return;
  const double elapsed = (now - last_frame_) * tick_rate_;
  last_frame_ = now;

  const double target = (now + offset_ - lateness_) * tick_rate_ - kDelayTicks;
  const double behind = (target - tick_ - elapsed) / tick_rate_;
  const double rate = 1.0 + std::clamp(behind / kSteeringSeconds, -kMostRateChange, kMostRateChange);
  const double next = behind > kSkipAheadSeconds ? target : tick_ + elapsed * rate;
  tick_ = std::min(next, static_cast<double>(newest_));
}

}  // namespace footfall
