// What recording adds to a tick, and how large it is. Two rooms play the same game, and one is recorded.

#include <chrono>

#include <benchmark/benchmark.h>

#include "shared/math/random.h"
#include "tests/server/record/recorded.h"

namespace footfall {
namespace {

constexpr int kTicks = 20 * kDefaultTickRate;

/// With `state.range(1)`, each player turns and tilts the camera in every tick, as with a mouse. Without it,
/// each changes course about once a second, as a bot does.
void record_tick(benchmark::State& state) {
  const auto players = static_cast<std::size_t>(state.range(0));
  Room plain(room_of("mannequin"));
  Recorded recorded(plain.settings());
  const std::array<Room*, 2> rooms{&plain, &*recorded.room};
  for (Room* room : rooms) room->apply(std::vector<Command>(players, command::Spawn{}));
  recorded.run(1);
  plain.tick();
  recorded.recorder.flush();
  const std::size_t start_bytes = std::filesystem::file_size(files_in(recorded.folder.path()).at(0));

  Random random(1);
  std::vector<command::SetInput> inputs(players);
  std::array<std::vector<double>, 2> nanoseconds;
  for ([[maybe_unused]] auto iteration : state) {
    std::vector<Command> batch;
    for (std::size_t i = 0; i < players; ++i) {
      command::SetInput& input = inputs[i];
      input.entity = static_cast<EntityId>(i + 1);
      const bool changes_course = random.chance(1.0 / kDefaultTickRate);
      if (changes_course) input.move = {random.between(-0.7, 0.7), random.between(-0.7, 0.7)};
      if (!changes_course && state.range(1) == 0) continue;
      input.look += static_cast<float>(random.between(-3, 3));
      input.pitch = static_cast<float>(input.pitch * 0.99 + random.between(-1, 1));
      batch.emplace_back(input);
    }
    for (std::size_t i = 0; i < rooms.size(); ++i) {
      rooms[i]->apply(batch);
      const auto start = std::chrono::steady_clock::now();
      rooms[i]->tick();
      nanoseconds[i].push_back(static_cast<double>((std::chrono::steady_clock::now() - start).count()));
    }
    if (plain.now() % (kDefaultTickRate / 5) == 0) recorded.recorder.flush();  // As often as in real time.
  }

  const auto median_each = [&](std::vector<double>& times) {
    std::ranges::sort(times);
    return times[times.size() / 2] / static_cast<double>(players);
  };
  state.counters["plain_ns_per_player"] = median_each(nanoseconds[0]);
  state.counters["recorded_ns_per_player"] = median_each(nanoseconds[1]);
  state.counters["start_bytes"] = static_cast<double>(start_bytes);
  state.counters["bytes_per_player_second"] = static_cast<double>(recorded.finish().size() - start_bytes) /
                                              static_cast<double>(players) * kDefaultTickRate / kTicks;
}

BENCHMARK(record_tick)
    ->ArgNames({"players", "mouse"})
    ->ArgsProduct({{200, 1000}, {0, 1}})
    ->Iterations(kTicks);

}  // namespace
}  // namespace footfall

BENCHMARK_MAIN();
