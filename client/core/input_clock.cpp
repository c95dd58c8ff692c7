#include "client/core/input_clock.h"

#include <algorithm>
#include <cmath>

namespace footfall {
namespace {

constexpr double kSettlingSeconds = 1.0;      // About as long as the server remembers a late input.
constexpr double kMostSpeedChange = 0.1;      // The eye does not catch it.
constexpr double kLongestFrameSeconds = 1.0;  // The rest of a longer pause is not made up for.

}  // namespace

void InputClock::steer(int spare_ticks) {
  speed_ = 1.0 - std::clamp(spare_ticks / tick_rate_ / kSettlingSeconds, -kMostSpeedChange, kMostSpeedChange);
}

int InputClock::advance(double now) {
  frame_seconds_ = std::clamp(now - last_frame_.value_or(now), 0.0, kLongestFrameSeconds);
  last_frame_ = now;
  double ended = 0.0;
  fraction_ = std::modf(fraction_ + frame_seconds_ * tick_rate_ * speed_, &ended);
  return static_cast<int>(ended);
}

}  // namespace footfall
