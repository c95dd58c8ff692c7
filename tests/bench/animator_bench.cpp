// The mannequin's animator update, both layers, for a crowd that wanders, crouches, aims, jumps and attacks.

#include <vector>

#include <benchmark/benchmark.h>

#include "shared/animator/animator.h"
#include "shared/math/elementary.h"
#include "shared/math/random.h"
#include "tests/support/allocations.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

constexpr std::size_t kEntities = 10000;
constexpr double kTick = 1.0 / 30;

/// What the stick does between two changes of mind.
enum class Stick {
  kHeld,      ///< The pace ramps to it, and stays there.
  kCircling,  ///< It never rests, so every entity's blend parameters change in every tick.
};

class Crowd {
 public:
  explicit Crowd(Stick stick)
      : stick_(stick), states_(kEntities * animator_.state_size()), minds_(kEntities) {
    for (std::size_t i = 0; i < kEntities; ++i) animator_.reset(state(i));
  }

  /// Sets the parameters as the mannequin's controls would. Each entity changes its mind about once a second.
  void steer() {
    for (std::size_t i = 0; i < kEntities; ++i) {
      Mind& mind = minds_[i];
      if (random_.chance(kTick)) decide(mind, state(i));
      if (stick_ == Stick::kCircling)
        mind.wanted += glm::dvec2(-mind.wanted.y, mind.wanted.x) * (0.5 * kTick);
      const glm::dvec2 gap = mind.wanted - mind.pace;
      const double ticks_away = glm::length(gap) / (kAcceleration * kTick);
      mind.pace = ticks_away <= 1.0 ? mind.wanted : mind.pace + gap / ticks_away;
      if (mind.ticks_in_air > 0) --mind.ticks_in_air;
      animator_.set_parameter(state(i), move_x_, mind.pace.x);
      animator_.set_parameter(state(i), move_y_, mind.pace.y);
      animator_.set_parameter(state(i), backward_,
                              mind.pace.y < kSeamCosine * glm::length(mind.pace) ? 1 : 0);
      animator_.set_parameter(state(i), moving_, glm::length(mind.pace) > 0.05 ? 1 : 0);
      animator_.set_parameter(state(i), grounded_, mind.ticks_in_air == 0 ? 1 : 0);
      animator_.set_parameter(state(i), rising_, mind.ticks_in_air > kJumpTicks / 2 ? 1 : 0);
    }
  }

  /// Returns how many recipe entries came out.
  std::size_t update() {
    std::size_t entries = 0;
    for (std::size_t i = 0; i < kEntities; ++i) {
      if (i + 1 < kEntities) animator_.prefetch(state(i + 1));  // As a room does.
      animator_.update(state(i), {}, kTick, output_);
      entries += output_.recipe.entries.size();
    }
    return entries;
  }

  [[nodiscard]] std::size_t state_size() const { return animator_.state_size(); }

 private:
  static constexpr int kJumpTicks = 24;
  static constexpr double kSeamCosine = -0.383;  ///< Of the direction from which it steps backward.
  static constexpr double kAcceleration = 10.0;  ///< Metres a second, each second.

  struct Mind {
    glm::dvec2 wanted{0.0};  ///< Metres a second.
    glm::dvec2 pace{0.0};
    int ticks_in_air = 0;
  };

  AnimatorState state(std::size_t entity) {
    return std::span(states_).subspan(entity * state_size(), state_size());
  }

  void decide(Mind& mind, AnimatorState block) {
    const SinCos heading = sin_cos(random_.between(-kPi, kPi));
    const bool stops = stick_ == Stick::kHeld && random_.chance(0.2);
    const bool crouches = mind.ticks_in_air == 0 && random_.chance(0.1);
    const double speed = stops ? 0.0 : random_.between(0.5, crouches ? 0.9 : 4.2);
    animator_.set_parameter(block, crouching_, crouches ? 1 : 0);
    mind.wanted = speed * glm::dvec2(heading.cos, heading.sin);
    if (random_.chance(0.3)) animator_.set_parameter(block, aiming_, random_.chance(0.5) ? 1 : 0);
    if (mind.ticks_in_air > 0 || crouches || random_.chance(0.8)) return;
    const bool jumps = random_.chance(0.5);
    animator_.set_parameter(block, jumps ? jump_ : attack_, 1);
    if (jumps) mind.ticks_in_air = kJumpTicks;
  }

  Character character_ = load_character("mannequin").character;
  Animator animator_{character_};
  Index move_x_ = animator_.find_parameter("MoveX");
  Index move_y_ = animator_.find_parameter("MoveY");
  Index backward_ = animator_.find_parameter("Backward");
  Index crouching_ = animator_.find_parameter("Crouching");
  Index moving_ = animator_.find_parameter("Moving");
  Index grounded_ = animator_.find_parameter("Grounded");
  Index rising_ = animator_.find_parameter("Rising");
  Index aiming_ = animator_.find_parameter("Aiming");
  Index jump_ = animator_.find_parameter("Jump");
  Index attack_ = animator_.find_parameter("Attack");
  Stick stick_;
  std::vector<std::byte> states_;
  std::vector<Mind> minds_;
  Random random_{1};
  AnimatorOutput output_;
};

void mannequin_update(benchmark::State& bench, Stick stick) {
  Crowd crowd(stick);
  for (int tick = 0; tick < 90; ++tick) {  // Until the crowd is spread over its states.
    crowd.steer();
    crowd.update();
  }

  std::size_t allocations = 0;
  std::size_t entries = 0;
  for ([[maybe_unused]] auto tick : bench) {
    bench.PauseTiming();
    crowd.steer();
    bench.ResumeTiming();
    const std::size_t before = allocation_count();
    entries += crowd.update();
    allocations += allocation_count() - before;
  }

  using benchmark::Counter;
  bench.counters["per_entity"] = Counter(kEntities, Counter::kIsIterationInvariantRate | Counter::kInvert);
  bench.counters["allocations"] = static_cast<double>(allocations);
  bench.counters["entries"] = Counter(static_cast<double>(entries) / kEntities, Counter::kAvgIterations);
  bench.counters["state_bytes"] = static_cast<double>(crowd.state_size());
}

BENCHMARK_CAPTURE(mannequin_update, play, Stick::kHeld)->Iterations(150)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mannequin_update, worst_case, Stick::kCircling)
    ->Iterations(150)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace footfall

BENCHMARK_MAIN();
