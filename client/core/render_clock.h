#pragma once

#include "shared/wire/protocol.h"

namespace footfall {

/// Chooses the fractional tick to draw: far enough behind the server that the next snapshot has nearly always
/// come, and no further. It never runs backwards, or past the newest snapshot. Times are local seconds.
class RenderClock {
 public:
  explicit RenderClock(int tick_rate) : tick_rate_(tick_rate) {}

  void observe(Tick snapshot, double arrival);

  /// Call it once for each frame.
  void advance(double now);

  /// 0 before the first snapshot.
  [[nodiscard]] double tick() const { return tick_; }

 private:
  double tick_rate_;
  Tick newest_ = 0;
  double last_arrival_ = 0.0;
  double offset_ = 0.0;    ///< Server time less local time, judged by the promptest recent snapshot.
  double lateness_ = 0.0;  ///< How far recent snapshots fell behind that, at worst.
  double last_frame_ = 0.0;
  double tick_ = 0.0;
};

}  // namespace footfall
