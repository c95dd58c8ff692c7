// Two worker threads against one, by the wall clock: for one big room, and for 500 small ones.
// The two take turns. Last come two rooms that share nothing, which show the most that this machine can give.

#include <chrono>
#include <deque>
#include <functional>
#include <latch>

#include <fmt/core.h>

#include "server/host/ticker.h"
#include "tests/bench/crowds.h"
#include "tools/bench/bot_room.h"
#include "tools/bench/gauges.h"

namespace footfall {
namespace {

constexpr std::size_t kEntities = 10000;
constexpr std::size_t kSmallRooms = 500;
constexpr int kRounds = 61;

using Work = std::function<void()>;

double wall_seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Rooms on a server's pool, each with a ticker of its own. Their ticks are posted, so as to run flat out.
class Hosted {
 public:
  Hosted(int threads, std::size_t room_count, bool borrows) : pool_(threads) {
    RoomSettings settings = mannequin_room();
    if (borrows) settings.workers = pool_.helpers();
    for (std::size_t i = 0; i < room_count; ++i) {
      rooms_.emplace_back(settings, kEntities / room_count, BotRoom::Play::kDefault).warm_up();
      tickers_.emplace_back(pool_, 1, [](const Ticker::Beat&) {});
    }
  }

  [[nodiscard]] double tick() {
    for (BotRoom& bots : rooms_) bots.think();
    return wall_seconds_of([&] {
      const auto done = std::make_shared<std::latch>(std::ssize(rooms_));
      for (std::size_t i = 0; i < rooms_.size(); ++i) {
        tickers_[i].post([&room = rooms_[i].room(), done] {
          room.tick();
          done->count_down();
          return true;
        });
      }
      done->wait();
    });
  }

 private:
  WorkerPool pool_;
  std::deque<BotRoom> rooms_;
  std::deque<Ticker> tickers_;
};

void compare(const char* title, const std::function<double()>& on_one,
             const std::function<double()>& on_two) {
  std::vector<double> one;
  std::vector<double> two;
  for (int round = 0; round < kRounds; ++round) {
    one.push_back(on_one());
    two.push_back(on_two());
  }
  fmt::print("{:<40}{:>7.1f} ms on one{:>7.1f} ms on two{:>7.2f}x\n", title, median(one) * 1e3,
             median(two) * 1e3, median(one) / median(two));
}

void compare_hosted(const char* title, std::size_t rooms, bool borrows = true) {
  Hosted one(1, rooms, borrows);
  Hosted two(2, rooms, borrows);
  compare(
      title, [&] { return one.tick(); }, [&] { return two.tick(); });
}

}  // namespace
}  // namespace footfall

int main() try {
  using namespace footfall;
  compare_hosted("One room of 10,000", 1);
  compare_hosted("500 rooms of 20", kSmallRooms);
  compare_hosted("Two rooms of 5,000, each on one thread", 2, false);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
