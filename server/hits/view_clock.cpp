#include "server/hits/view_clock.h"

#include <algorithm>
#include <utility>

namespace footfall {
namespace {

constexpr double kBufferSeconds = 0.25;  // The most that a client holds snapshots back, against jitter.

}  // namespace

ViewClock::ViewClock(int tick_rate, std::uint32_t interval)
    : longest_delay_(interval + kBufferSeconds * tick_rate) {}

void ViewClock::hear(Tick now, std::int64_t sequence, double claimed, Tick acknowledged) {
  if (std::exchange(sequence_, sequence) == sequence || acknowledged == 0) return;
  // A picture never runs backwards, so a cheat cannot go back for a better moment.
  const double earliest = std::max(view_, static_cast<double>(acknowledged) - longest_delay_);
  view_ = std::min(std::max(claimed, earliest), static_cast<double>(now));
  lag_ = static_cast<double>(now) - view_;
}

}  // namespace footfall
