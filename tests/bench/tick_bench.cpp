// The whole tick of 10,000 mannequins, with no stream: controls, animator, motor, history and encoding.
// Where the build has ozz-animation, its pose takes turns with the ticks, so the ratio holds as the machine
// drifts.
//
//   tick_bench [flat | demo | attacks]

#include <string_view>

#include <fmt/core.h>

#include "tests/bench/crowds.h"
#include "tests/bench/pose_peer.h"
#include "tools/bench/bot_room.h"
#include "tools/bench/gauges.h"
#include "tools/import/level/load_level.h"

namespace footfall {
namespace {

constexpr std::size_t kEntities = 10000;
constexpr int kRounds = 25;
constexpr int kTicksInRound = 4;

void measure(std::string_view name) {
  RoomSettings settings = mannequin_room();
  std::vector<Root> places;
  if (name == "demo") {
    // Its own spawn points are on open floor. These are above all but its walls, and drop on to what is
    // there.
    settings.level = load_level("demo");
    places = strewn(kEntities, 19.0, 3.2);
  }
  PoseWorkload workload;
  const std::unique_ptr<PosePeer> peer = make_pose_peer(workload);

  const std::size_t heap_before = heap_bytes().value_or(0);
  BotRoom bots(settings, kEntities, name == "attacks" ? BotRoom::Play::kDefault : BotRoom::Play::kMoving,
               places);
  bots.warm_up();
  std::vector<double> ticks;
  std::vector<double> poses;
  for (int round = 0; round < kRounds; ++round) {
    for (int i = 0; i < kTicksInRound; ++i) ticks.push_back(bots.tick() / kEntities);
    workload.advance();
    if (peer) poses.push_back(thread_seconds_of([&] { peer->pose(); }) / PoseWorkload::kCharacters);
  }

  fmt::print("{:<8}{:>6.0f} ns each, {:.0f}% moving", name, median(ticks) * 1e9, 100.0 * bots.share_moving());
  if (const std::optional<std::size_t> heap = heap_bytes()) {
    fmt::print(", {} bytes each", (*heap - heap_before - bots.own_bytes()) / kEntities);
  }
  if (peer)
    fmt::print("; ozz's pose takes {:.0f} ns, {:.1f} times as long", median(poses) * 1e9,
               median(poses) / median(ticks));
  fmt::print("\n");
}

}  // namespace
}  // namespace footfall

int main(int argc, char** argv) try {
  for (const std::string_view name : {"flat", "demo", "attacks"}) {
    if (argc == 1 || name == argv[1]) footfall::measure(name);
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
