#include <future>
#include <thread>

#include <gtest/gtest.h>

#include "server/host/load_governor.h"
#include "server/host/ticker.h"

namespace footfall {
namespace {

using namespace std::chrono_literals;

class Governor : public testing::Test {
 protected:
  /// Each second has twenty ticks, from its start to its end.
  Relief after(int seconds, int overruns) {
    for (int second = 0; second < seconds; ++second, ++start_) {
      for (int tick = 0; tick < 20; ++tick) governor_.observe(start_ + tick / 19.0, tick < overruns);
    }
    return governor_.relief();
  }

 private:
  LoadGovernor governor_;
  int start_ = 0;
};

TEST_F(Governor, ShedsFirstThenRefusesAndRecoversInTheOtherOrder) {
  EXPECT_EQ(after(1, 11), Relief::kShed);
  EXPECT_EQ(after(2, 20), Relief::kShed);
  EXPECT_EQ(after(1, 20), Relief::kRefuseJoins);
  EXPECT_EQ(after(2, 0), Relief::kRefuseJoins);
  EXPECT_EQ(after(1, 1), Relief::kShed);
  EXPECT_EQ(after(2, 0), Relief::kShed);
  EXPECT_EQ(after(1, 0), Relief::kNormal);
}

TEST_F(Governor, HoldsItsCourseWhileSomeTicksOverrunAndMostDoNot) {
  EXPECT_EQ(after(60, 10), Relief::kNormal);
  EXPECT_EQ(after(1, 20), Relief::kShed);
  EXPECT_EQ(after(60, 2), Relief::kShed);
}

TEST(LateTicks, AreCaughtUpOnForAQuarterOfASecondAndTheRestIsWrittenOff) {
  WorkerPool pool(1);
  std::vector<Ticker::Beat> beats;
  Ticker::Clock::time_point woken;
  std::promise<void> done;
  {
    const Ticker ticker(pool, 100, [&](const Ticker::Beat& beat) {
      if (beats.size() == 3) return;
      beats.push_back(beat);
      if (beats.size() == 3) done.set_value();
      if (beats.size() > 1) return;
      std::this_thread::sleep_for(1s);
      woken = Ticker::Clock::now();
    });
    done.get_future().get();
  }
  EXPECT_GE(beats[1].written_off, 740ms);
  EXPECT_GE(beats[1].next_due, woken - 240ms);
  EXPECT_EQ(beats[1].next_due - beats[0].next_due, beats[1].written_off + 10ms);
  EXPECT_EQ(beats[2].next_due - beats[1].next_due, beats[2].written_off + 10ms);
}

}  // namespace
}  // namespace footfall
