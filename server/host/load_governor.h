#pragma once

#include <cstdint>

namespace footfall {

/// What a room does about ticks that overrun. Each includes those before it.
enum class Relief : std::uint8_t { kNormal, kShed, kRefuseJoins };

/// Chooses a room's relief from its overruns, which show a busy machine as well as a heavy room.
/// It judges whole seconds, so one slow tick changes nothing.
class LoadGovernor {
 public:
  /// Seconds in a row in which most ticks overrun, before each step up.
  static constexpr int kSecondsToShed = 1;
  static constexpr int kSecondsToRefuse = 3;

  /// Seconds in a row in which under a tenth overrun, before each step down.
  static constexpr int kSecondsToRecover = 3;

  /// Call it after each tick. `now` is seconds on any steady clock.
  void observe(double now, bool overran);

  [[nodiscard]] Relief relief() const { return relief_; }

 private:
  void judge_second();

  Relief relief_ = Relief::kNormal;
  double second_start_ = 0.0;
  int ticks_ = 0;  ///< In this second.
  int overruns_ = 0;
  int hard_seconds_ = 0;
  int calm_seconds_ = 0;
};

}  // namespace footfall
