// How a room shares its thread between ticks and a backend's work. These count ticks, and time nothing.

#include <atomic>
#include <future>
#include <thread>

#include <gtest/gtest.h>

#include "server/host/room_registry.h"
#include "tests/support/served.h"

namespace footfall {
namespace {

using namespace std::chrono_literals;

class RunningRooms : public testing::Test {
 protected:
  std::shared_ptr<HostedRoom> open(const std::string& name, const Level& level = Level::flat()) {
    RoomSettings settings = room_of("mannequin");
    settings.name = name;
    settings.level = level;
    settings.tick_rate = 100;
    return rooms.open(settings, 16);
  }

  const HostedRoom::Done ignore = [](const Status&) {};
  std::promise<Status> end;
  const HostedRoom::Done finish = [this](const Status& status) { end.set_value(status); };
  WorkerPool workers{1};
  RoomRegistry rooms{workers, {}};
};

TEST_F(RunningRooms, AllTickThroughAQueueOfReads) {
  const auto busy = open("busy");
  const auto other = open("other");
  std::vector<std::pair<Tick, Tick>> ticks;
  const auto slow = [&](Room& room) {
    ticks.emplace_back(room.now(), other->census().tick);
    std::this_thread::sleep_for(10ms);
    return true;
  };
  // From the room's own thread, so that all are waiting before the first runs.
  busy->read(
      [&](Room&) {
        for (int i = 1; i <= 20; ++i) busy->read(slow, i < 20 ? ignore : finish);
        return true;
      },
      ignore);
  ASSERT_TRUE(end.get_future().get().ok());
  ASSERT_EQ(ticks.size(), 20U);
  EXPECT_GT(ticks.back().first, ticks.front().first);
  EXPECT_GT(ticks.back().second, ticks.front().second);
}

TEST_F(RunningRooms, TickDuringAReadThatNeverFinishesAndEndItOnClosing) {
  const auto room = open("busy");
  std::atomic<Tick> ticks_seen = 0;
  std::optional<Tick> first;
  room->read(
      [&](Room& running) {
        if (!first) first = running.now();
        ticks_seen = running.now() - *first;
        return false;
      },
      finish);
  while (ticks_seen < 3) std::this_thread::sleep_for(1ms);
  rooms.close(*room, {StatusCode::kAborted, "over"});
  EXPECT_EQ(end.get_future().get().message, "over");
}

TEST_F(RunningRooms, SpreadSlowChangesOverTicksAndAnswerEachAfterItsOwn) {
  const auto room = open("busy");
  std::vector<Tick> applied;
  std::vector<Tick> answered;
  for (int i = 0; i < 5; ++i) {
    room->change(
        [&](Room& running) {
          applied.push_back(running.now() + 1);
          std::this_thread::sleep_for(6ms);  // Over half a tick.
        },
        [&](const Status& status) {
          answered.push_back(room->census().tick);
          if (answered.size() == 5) finish(status);
        });
  }
  ASSERT_TRUE(end.get_future().get().ok());
  EXPECT_EQ(answered, applied);
  EXPECT_EQ(std::ranges::adjacent_find(applied, std::greater_equal()), applied.end());
}

TEST_F(RunningRooms, ShareTheBytesOfTheirLevel) {
  const Level moon(LevelPlan{.gravity = 1.6});
  const auto flat = open("flat")->facts().level_bundle;
  const auto first = open("first", moon)->facts().level_bundle;
  EXPECT_EQ(open("second", moon)->facts().level_bundle, first);
  EXPECT_EQ(first->hash, encode_level(moon).hash);
  EXPECT_NE(first->hash, flat->hash);
}

}  // namespace
}  // namespace footfall
