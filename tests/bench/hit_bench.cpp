// Rewound queries into, and melee in, a room of 1,000 mannequins that walk, run, aim, jump and punch.

#include <algorithm>
#include <ctime>

#include <benchmark/benchmark.h>

#include "shared/math/elementary.h"
#include "shared/math/random.h"
#include "tests/support/served.h"
#include "tools/import/level/load_level.h"

namespace footfall {
namespace {

constexpr std::size_t kEntities = 1000;
constexpr std::size_t kShots = 1 << 14;

class SilentPeer final : public Peer {
 public:
  Inbox receive(std::string& /*message*/) override { return Inbox::kEmpty; }
  void send(std::string_view /*message*/) override {}
  [[nodiscard]] std::size_t unsent() const override { return 0; }
  void close(const Status& /*status*/) override {}
};

/// After three seconds of play.
std::unique_ptr<Room> busy_room(const char* level, Random& random) {
  RoomSettings settings = room_of("mannequin");
  settings.level = load_level(level);
  auto room = std::make_unique<Room>(std::move(settings));
  room->join({.characters = std::vector<std::string>(kEntities), .view = View::kOwn},
             std::make_shared<SilentPeer>());
  for (std::int64_t tick = 1; tick <= std::int64_t{3} * kDefaultTickRate; ++tick) {
    for (std::size_t i = 0; i < kEntities; ++i) {
      if (tick > 1 && !random.chance(1.0 / kDefaultTickRate)) continue;
      const Input input{glm::dvec2(random.between(-1, 1), random.between(-1, 1)),
                        static_cast<float>(random.between(-180, 180)), 1U << random.below(8)};
      room->entities()[i].inputs().push({.sequence = tick, .input = clamped(input), .hold = true});
    }
    room->tick();
  }
  return room;
}

/// From one entity's eyes, at any moment of the last second: level and anywhere, or else at another entity.
std::pair<Viewpoint, Ray> shot_in(const Room& room, bool is_aimed, Random& random) {
  const double tick = static_cast<double>(room.now()) - random.between(0, kDefaultTickRate);
  const auto above = [&](std::size_t index, double height) {
    Posture posture;
    room.entities()[index].rewind(tick, posture);
    return posture.root.position + glm::dvec3(0.0, height, 0.0);
  };
  const std::size_t shooter = random.below(kEntities);
  const glm::dvec3 eye = above(shooter, 1.5);
  return {{tick, room.entities()[shooter].id()},
          {eye, is_aimed ? above(random.below(kEntities), 1.0) - eye
                         : rotate_by_yaw({0, 0, 1}, random.between(-kPi, kPi))}};
}

void rewound(benchmark::State& timer, const char* level, bool is_aimed, double radius) {
  Random random(1);
  const std::unique_ptr<Room> room = busy_room(level, random);
  std::vector<std::pair<Viewpoint, Ray>> shots;
  while (shots.size() < kShots) shots.push_back(shot_in(*room, is_aimed, random));
  double hits = 0.0;
  while (timer.KeepRunningBatch(kShots)) {
    for (const auto& [view, ray] : shots) {
      const std::optional<Contact> contact = room->sweep_sphere(view, ray, radius);
      hits += contact && contact->entity != 0 ? 1.0 : 0.0;
    }
  }
  timer.counters["hit_share"] = hits / static_cast<double>(timer.iterations());
}

/// The worst tick when all of a heap punch at once, each with a lag of its own.
void brawl(benchmark::State& timer) {
  RoomSettings settings = room_of("mannequin");
  settings.level = load_level("demo");
  Room room(std::move(settings));
  const std::vector<std::string>& buttons =
      room.settings().characters[0]->archetype.character().controls.buttons;
  const std::uint32_t attack = 1U << (std::ranges::find(buttons, "attack") - buttons.begin());

  Random random(1);
  TickLog log{.commands = std::vector<Command>(kEntities, command::Spawn{})};
  while (log.inputs.size() < kEntities) log.inputs.push_back({.view_lag = random.between(2, 8)});
  double worst = 0.0;
  double hits = 0.0;
  for ([[maybe_unused]] const auto each : timer) {
    ++log.tick;
    for (StepInput& given : log.inputs) given.input.buttons = log.tick == kDefaultTickRate ? attack : 0;
    const std::clock_t start = std::clock();
    room.replay(log);
    if (log.commands.empty())
      worst = std::max(worst, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    hits += static_cast<double>(room.melee_hits().size());
    log.commands.clear();
  }
  timer.counters["worst_tick_ms"] = 1e3 * worst;
  timer.counters["hits"] = hits;
}

BENCHMARK(brawl)->Iterations(std::int64_t{2} * kDefaultTickRate)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(rewound, aimed_ray, "flat", true, 0.0)->Iterations(2 * kShots);
BENCHMARK_CAPTURE(rewound, stray_ray, "flat", false, 0.0)->Iterations(2 * kShots);
BENCHMARK_CAPTURE(rewound, aimed_sphere, "flat", true, 0.2)->Iterations(2 * kShots);
BENCHMARK_CAPTURE(rewound, aimed_ray_in_a_throng, "demo", true, 0.0)->Iterations(kShots);

}  // namespace
}  // namespace footfall

BENCHMARK_MAIN();
