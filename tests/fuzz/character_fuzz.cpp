// The character file and its rules. Whatever loads is then played.

#include "tests/fuzz/exercise.h"
#include "tests/fuzz/target.h"
#include "tests/support/temp_folder.h"
#include "tools/import/character/load_character.h"

namespace footfall::fuzz {
namespace {

constexpr std::string_view kWithFiles = R"(
clips:
  Wave: &wave { file: wave.bvh, frames: [0, 2], loop_pose: true, bake: [y], based_upon: body, unit: 0.01 }
  Again: { <<: *wave, tolerance: 0.01, reference: { clip: Wave, time: 0 }, offset: { y: 1 } }
parameters: { A: float, B: float, Flip: bool }
states:
  Mix: { type: direct, normalise: true, children: [{ clip: Wave, weight: A }, { clip: Again, weight: B }] }
  Ring: { blend: [A, B], type: simple_directional, mirror: Flip, children: { Wave: [0, 1], Again: [1, 0] } }
foot_ik: false
root_motion: report
)";

constexpr std::string_view kWithRules = R"yaml(
joints: { Base: }
clips: { Slide: { length: 1, rate: 2, root: Base, joints: { Base: { position: [[0, [0, 0, 0]], [1, [1, 0, 0]]] } } } }
parameters: { X: float, N: int, Lit: bool }
states: { Slide: { clip: Slide, tag: Low }, Vault: Slide }
variables: { v: "vec(0, 0)", t: 0, ledge: place() }
controls:
  - X: "clamp(sqrt(abs(v.x)) / max(time(Slide), dt) % 3, -1, 1) + (tag(Low) || on ? phase(Slide) : -yaw)"
    N: floor(X * 1e3)
    Lit: "!in_transition() && (released(use) || air_time >= headroom) != has_target"
    v: decay(v + local_move * 2 - target, 0.2)
  - { when: "pressed(use, 0.2) && obstacle_distance(2) < 3", cross_fade: Vault, duration: 0.2, turn: 90 }
  - { match: ledge, during: Vault, start: 0.1, end: 0.9, weight.yaw: 1 }
  - { ground_velocity: v, gravity: 0.5, capsule_height: 1 + t, collision: Lit, animator_speed: X }
)yaml";

bool run_character(std::string_view input) {
  static const TempFolder kFolder;
  static const std::filesystem::path kClip = kFolder.write("wave.bvh", kBvh.seeds().front());
  Character character;
  if (!is_taken([&] { character = load_character_text(input, kFolder.path() / "hero.yaml").character; }))
    return false;
  exercise(std::move(character));
  return true;
}

Inputs character_seeds() {
  return {fixture("hero.yaml"), std::string(kWithFiles), std::string(kWithRules)};
}

}  // namespace

const Target kCharacter{"character", run_character, character_seeds};

}  // namespace footfall::fuzz
