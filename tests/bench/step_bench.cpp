// The whole step of the mannequin: rules, animator and motor, over many entities that change their minds.

#include <benchmark/benchmark.h>

#include "shared/math/random.h"
#include "shared/motion/step.h"
#include "tools/import/character/load_character.h"
#include "tools/import/level/load_level.h"

namespace footfall {
namespace {

constexpr std::size_t kEntities = 10000;

Input wander(Random& random) {
  const glm::dvec2 move{random.between(-1, 1), random.between(-1, 1)};
  return clamped({move, static_cast<float>(random.between(-180, 180)), 1u << random.below(8)});
}

/// They start at the level's spawn points, or else all at `start`.
void mannequin_step(benchmark::State& timer, const char* level_name, std::optional<Root> start) {
  const Archetype archetype(std::make_shared<const Character>(load_character("mannequin").character));
  const Level level = load_level(level_name);
  std::vector<EntityState> states;
  for (std::size_t i = 0; i < kEntities; ++i) {
    states.emplace_back(archetype, start ? *start : level.spawns()[i % level.spawns().size()]);
  }
  std::vector<Input> inputs(kEntities);
  Random random(1);
  StepOutput output;
  while (timer.KeepRunningBatch(kEntities)) {
    for (std::size_t i = 0; i < kEntities; ++i) {
      if (random.chance(1.0 / kDefaultTickRate)) inputs[i] = wander(random);
      step(archetype, states[i], inputs[i], level, 1.0 / kDefaultTickRate, output);
    }
  }
}

constexpr benchmark::IterationCount kTenSeconds = kEntities * 10 * kDefaultTickRate;
BENCHMARK_CAPTURE(mannequin_step, flat, "flat", Root{})->Iterations(kTenSeconds);
BENCHMARK_CAPTURE(mannequin_step, demo, "demo", std::nullopt)->Iterations(kTenSeconds);
BENCHMARK_CAPTURE(mannequin_step, stairs, "demo", Root{{0.0, 1.0, 9.5}})->Iterations(kTenSeconds);

}  // namespace
}  // namespace footfall

BENCHMARK_MAIN();
