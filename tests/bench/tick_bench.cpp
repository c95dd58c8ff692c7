// The whole tick of a room of mannequins, with no stream: controls, animator, motor, history and encoding.
// Each case gives the median processor time of a tick, for each entity, and the heap that each holds.

#include <benchmark/benchmark.h>

#include "shared/math/random.h"
#include "tools/bench/bot_room.h"
#include "tools/bench/gauges.h"
#include "tools/import/character/load_character.h"
#include "tools/import/level/load_level.h"

namespace footfall {
namespace {

constexpr benchmark::IterationCount kTicks = 101;

/// All over the demo level, whose own spawn points are on open floor. They drop on to what is there.
std::vector<Root> all_over_the_yard(std::size_t count) {
  constexpr double kHalfWidth = 19.0;
  constexpr double kAboveAllButTheWalls = 3.2;
  Random random(1);
  std::vector<Root> places(count);
  for (Root& place : places) {
    place.position = {random.between(-kHalfWidth, kHalfWidth), kAboveAllButTheWalls,
                      random.between(-kHalfWidth, kHalfWidth)};
  }
  return places;
}

void tick(benchmark::State& state, const std::string& level, BotRoom::Play play) {
  static const auto mannequin =
      std::make_shared<const ServedCharacter>(load_character("mannequin").character);
  const auto count = static_cast<std::size_t>(state.range(0));
  const RoomSettings settings{.characters = {mannequin}, .level = load_level(level)};
  const std::vector<Root> places = all_over_the_yard(level == "demo" ? count : 0);

  const std::size_t heap_before = heap_bytes().value_or(0);
  BotRoom bots(settings, count, play, places);
  bots.warm_up();
  std::vector<double> seconds;
  for ([[maybe_unused]] auto iteration : state) {
    state.SetIterationTime(seconds.emplace_back(bots.tick()));
  }

  const auto each = [&](double total) { return total / static_cast<double>(count); };
  state.counters["ns_each"] = each(median(seconds) * 1e9);
  state.counters["moving"] = bots.share_moving();
  if (const std::optional<std::size_t> heap = heap_bytes()) {
    state.counters["bytes_each"] = each(static_cast<double>(*heap - heap_before - bots.own_bytes()));
  }
}

void sized(benchmark::internal::Benchmark* cases) {
  cases->Arg(1000)->Arg(10000)->Iterations(kTicks)->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(tick, flat, "flat", BotRoom::Play::kMoving)->Apply(sized);
BENCHMARK_CAPTURE(tick, demo, "demo", BotRoom::Play::kMoving)->Apply(sized);
BENCHMARK_CAPTURE(tick, with_attacks, "flat", BotRoom::Play::kDefault)->Apply(sized);

}  // namespace
}  // namespace footfall

BENCHMARK_MAIN();
