#pragma once

#include <cstdint>
#include <optional>

namespace footfall {

/// Counts the ticks for which a client owes an input, whatever its frame rate. It runs a little fast or slow
/// to keep the server's buffer as full as the server asks. Times are local seconds.
class InputClock {
 public:
  explicit InputClock(int tick_rate) : tick_rate_(tick_rate) {}

  /// Takes a snapshot's `spare_input`.
  void steer(int spare_ticks);

  /// Call it once for each frame. Returns how many ticks have ended since the last.
  [[nodiscard]] int advance(double now);

  /// How much of the tick in progress has passed, in [0, 1).
  [[nodiscard]] double fraction() const { return fraction_; }

  /// The length of the last frame, in seconds.
  [[nodiscard]] double frame_seconds() const { return frame_seconds_; }

 private:
  double tick_rate_;
  double speed_ = 1.0;
  double fraction_ = 0.5;  ///< So that frames which come at the tick rate end one tick each.
  double frame_seconds_ = 0.0;
  std::optional<double> last_frame_;
};

}  // namespace footfall
