#include "server/host/load_governor.h"

namespace footfall {

void LoadGovernor::observe(double now, bool overran) {
  if (ticks_++ == 0) second_start_ = now;
  if (overran) ++overruns_;
  if (now - second_start_ < 1.0) return;
  judge_second();
  ticks_ = overruns_ = 0;
}

void LoadGovernor::judge_second() {
  hard_seconds_ = 2 * overruns_ > ticks_ ? hard_seconds_ + 1 : 0;
  calm_seconds_ = 10 * overruns_ < ticks_ ? calm_seconds_ + 1 : 0;

  Relief next = relief_;
  if (relief_ == Relief::kNormal && hard_seconds_ >= kSecondsToShed) next = Relief::kShed;
  if (relief_ == Relief::kShed && hard_seconds_ >= kSecondsToRefuse) next = Relief::kRefuseJoins;
  if (calm_seconds_ >= kSecondsToRecover)
    next = relief_ == Relief::kRefuseJoins ? Relief::kShed : Relief::kNormal;
  if (next != relief_ || calm_seconds_ >= kSecondsToRecover) hard_seconds_ = calm_seconds_ = 0;
  relief_ = next;
}

}  // namespace footfall
