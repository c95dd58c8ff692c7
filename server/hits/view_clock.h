#pragma once

#include <cstdint>

#include "shared/wire/protocol.h"

namespace footfall {

/// How far behind the room a player's picture of it is: what they claim, as far as that can be believed.
/// Their latency is measured, from the sending of a snapshot to the playing of the input that acknowledged
/// it.
class ViewClock {
 public:
  /// For an entity that no player drives, which sees the present.
  ViewClock() = default;

  /// The player is sent one tick in every `interval`.
  ViewClock(int tick_rate, std::uint32_t interval);

  /// Tick `now` plays input `sequence`. Its sender had snapshot `acknowledged`, and says that they were being
  /// shown `claimed`. An input that was heard before changes nothing.
  void hear(Tick now, std::int64_t sequence, double claimed, Tick acknowledged);

  /// In ticks; not negative.
  [[nodiscard]] double lag() const { return lag_; }

 private:
  double longest_delay_ = 0.0;  ///< Ticks from what a client draws to the newest snapshot that it has.
  std::int64_t sequence_ = 0;
  double view_ = 0.0;  ///< Of that input.
  double lag_ = 0.0;
};

}  // namespace footfall
