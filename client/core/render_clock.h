#pragma once

#include <cstdint>
#include <optional>

#include "shared/wire/protocol.h"

namespace footfall {

/// How long entities carry on by guesswork when snapshots stop. It covers one TCP retransmission.
inline constexpr double kLongestCarrySeconds = 0.25;

/// Chooses the fractional tick to draw: far enough behind the server that the next snapshot has nearly always
/// come, and no further. It never runs backwards, and stops `kLongestCarrySeconds` past the newest snapshot.
/// Times are local seconds.
class RenderClock {
 public:
  /// Snapshots come in one tick of every `interval`.
  explicit RenderClock(int tick_rate, std::uint32_t interval = 1)
      : tick_rate_(tick_rate), interval_(interval) {}

  void observe(Tick snapshot, double arrival);

  /// Call it once for each frame.
  void advance(double now);

  /// 0 before the first snapshot.
  [[nodiscard]] double tick() const { return tick_; }

 private:
  /// Snapshots that have all come too late for jitter to explain.
  struct LateRun {
    double since = 0.0;
    double offset = 0.0;  ///< By the promptest of them.
  };

  void follow_a_lasting_delay(double offset, double arrival);

  double tick_rate_;
  double interval_;
  Tick first_ = 0;
  Tick newest_ = 0;
  double last_arrival_ = 0.0;
  double offset_ = 0.0;    ///< Server time less local time, judged by the promptest recent snapshot.
  double lateness_ = 0.0;  ///< How far recent snapshots fell behind that, at worst.
  std::optional<LateRun> late_run_;
  double last_frame_ = 0.0;
  double tick_ = 0.0;
};

}  // namespace footfall
