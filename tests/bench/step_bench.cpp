// The whole step of the mannequin: rules, animator and motor, over many entities that change their minds.

#include <benchmark/benchmark.h>

#include "shared/math/random.h"
#include "shared/motion/step.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

constexpr std::size_t kEntities = 10000;

Input wander(Random& random) {
  const glm::dvec2 move{random.between(-1, 1), random.between(-1, 1)};
  return clamped({move, static_cast<float>(random.between(-180, 180)), 1u << random.below(8)});
}

void mannequin_step(benchmark::State& timer) {
  const Archetype archetype(std::make_shared<const Character>(load_character("mannequin").character));
  std::vector<EntityState> states(kEntities, EntityState(archetype, {}));
  std::vector<Input> inputs(kEntities);
  Random random(1);
  StepOutput output;
  while (timer.KeepRunningBatch(kEntities)) {
    for (std::size_t i = 0; i < kEntities; ++i) {
      if (random.chance(1.0 / kDefaultTickRate)) inputs[i] = wander(random);
      step(archetype, states[i], inputs[i], {}, 1.0 / kDefaultTickRate, output);
    }
  }
}
BENCHMARK(mannequin_step)->Iterations(300 * kEntities);  // Ten seconds of play.

}  // namespace
}  // namespace footfall

BENCHMARK_MAIN();
