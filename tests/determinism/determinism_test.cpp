// Every stage of the tick on one scene, down to the last bit. A deliberate change of behaviour pins new
// hashes.

#include <gtest/gtest.h>
#include <xxhash.h>

#include "shared/motion/crowd.h"
#include "shared/motion/foot_planter.h"
#include "shared/motion/probes.h"
#include "shared/motion/step.h"
#include "shared/pose/poser.h"
#include "shared/wire/describe.h"
#include "shared/wire/entity_encoder.h"
#include "tests/support/character_builder.h"
#include "tests/support/padded_bits.h"
#include "tests/support/random_character.h"
#include "tests/support/rule_text.h"

namespace footfall {
namespace {

struct Hashes {
  std::uint64_t states = 0;
  std::uint64_t records = 0;
  std::uint64_t poses = 0;
};

template <typename Bytes>
void mix(std::uint64_t& hash, const Bytes& bytes) {
  hash = XXH64(bytes.data(), bytes.size(), hash);
}

Character with_controls(Character character) {
  character.controls = compile_controls(
      controls_source({{{"pace", "damp(pace, local_move * (2 + sin(look)), 0.2)"}},
                       {{"when", "length(pace) > 0.1"}, {"face", "move"}, {"rate", "400"}},
                       {{"when", "pressed(jump) && grounded"}, {"velocity.y", "3 + angle(pace) / 180"}}},
                      {{"pace", "vec(0, 0)"}}),
      character);
  return character;
}

Input random_input(Random& random) {
  Input input;
  input.move.x = static_cast<float>(random.between(-1.0, 1.0));
  input.move.y = static_cast<float>(random.between(-1.0, 1.0));
  input.look = static_cast<float>(random.between(-180.0, 180.0));
  input.buttons = random.chance(0.3) ? 1 : 0;
  return clamped(input);
}

void play(std::uint64_t seed, Hashes& hashes) {
  const Archetype archetype(std::make_shared<Character>(with_controls(random_character(seed))));
  const Character& character = archetype.character();
  const Schema schema = schema_of(character, 0);
  const Poser poser(character);
  EntityState state(archetype, {{5000.0, 0.0, -3000.0}});
  EntityEncoder encoder(schema);

  Random random(seed);
  Input input;
  StepOutput output;
  EntityView view;
  EncoderScratch encoder_scratch;
  PoseScratch pose_scratch;
  std::vector<JointPose> joints(poser.joint_count());
  for (int tick = 0; tick < 200; ++tick) {
    if (tick % 10 == 0) input = random_input(random);
    command_at_random(random, character, archetype.animator(), state.animator());
    step(archetype, state, input, {}, 1.0 / 30.0, output);
    hashes.states = hashes.states * 31 + state.hash();

    describe(archetype, state, output, view);
    encoder.advance(view, encoder_scratch);
    mix(hashes.records, padded(encoder.update(PoseMode::kRecipe)));

    encoder.track().read(view);
    poser.pose(view.posture.recipe, pose_scratch, joints);
    mix(hashes.poses, std::as_bytes(std::span(joints)));
  }
}

glm::dvec3 random_point(Random& random, double half_width) {
  return {random.between(-half_width, half_width), random.between(0.0, 0.6),
          random.between(-half_width, half_width)};
}

/// An open floor far from the origin, strewn with tumbled boxes, logs and shards.
Level rubble(const glm::dvec3& middle, Random& random) {
  LevelPlan plan{.boxes = {{middle - glm::dvec3(0.0, 0.5, 0.0), {16.0, 1.0, 16.0}}},
                 .spawns = {Root{middle + glm::dvec3(0.0, 3.0, 0.0)}}};
  for (std::uint32_t i = 0; i < 12; ++i) {
    const glm::dvec3 at = middle + random_point(random, 7.0);
    plan.boxes.push_back({at, {2.0, 0.3, 3.0}, glm::normalize(glm::dquat(1.0, random_point(random, 0.4)))});
    plan.capsules.push_back({at, at + random_point(random, 2.0), 0.15});
    for (int corner = 0; corner < 3; ++corner) plan.vertices.push_back(at + random_point(random, 3.0));
    plan.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  return Level(plan);
}

/// It runs at 3 m/s on one leg.
Character hopper() {
  CharacterBuilder build;
  const Index knee = build.joint("Knee", build.joint("Hip", 0, {0.1f, 0.9f, 0.0f}), {0.0f, -0.4f, 0.2f});
  const Index ankle = build.joint("Ankle", knee, {0.0f, -0.4f, -0.1f});
  build.character.foot_ik = {.hips = 0, .legs = {{.hip = 1, .knee = knee, .ankle = ankle}}};
  const Index run = build.clip("Run");
  build.animate_root(run, {0.0, 0.0, 3.0});
  build.animate_joint(run, ankle, {0.0f, -0.4f, -0.1f}, {0.0f, -0.3f, -0.3f});
  build.state("Run", build.motion(run));
  return build.character;
}

TEST(Determinism, ACrowdInALevelReachesThePinnedHashes) {
  Random random(1);
  const Level level = rubble({5000.0, 20.0, -3000.0}, random);
  const Archetype archetype(std::make_shared<Character>(with_controls(hopper())));
  const Character& character = archetype.character();
  const Poser poser(character);
  const FootPlanter planter(character);
  std::vector<EntityState> states(12, EntityState(archetype, level.spawns()[0]));
  std::vector<Input> inputs(states.size());

  std::uint64_t roots = 0;
  std::uint64_t poses = 0;
  Crowd crowd;
  StepOutput output;
  PoseScratch scratch;
  std::vector<JointPose> joints(poser.joint_count());
  for (int tick = 0; tick < 400; ++tick) {
    crowd.resize(states.size());
    for (std::size_t i = 0; i < states.size(); ++i) crowd.place(i, states[i].body(), character.capsule);
    crowd.sort();
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (tick % 20 == 0) inputs[i] = random_input(random);
      Surroundings surroundings(level);
      surroundings.push = crowd.push_of(i, 1.0 / 30.0);
      step(archetype, states[i], inputs[i], surroundings, 1.0 / 30.0, output);
      const Body& body = states[i].body();
      const Obstacle ahead = obstacle_ahead(body, character.capsule, level, 2.0).value_or(Obstacle{});
      mix(roots, std::as_bytes(std::span(&body.root, 1)));
      mix(roots, std::as_bytes(std::span(&ahead, 1)));

      poser.pose(output.animator.recipe, scratch, joints);
      planter.plant(level, body.root, 1.0, joints);
      mix(poses, std::as_bytes(std::span(joints)));
    }
  }
  EXPECT_EQ(roots, 0x83a567125c695b58U);
  EXPECT_EQ(poses, 0x72b6335c2bcf872dU);
}

TEST(Determinism, StepsRecordsAndPosesReachThePinnedHashes) {
  Hashes hashes;
  for (std::uint64_t seed = 0; seed < 20; ++seed) play(seed, hashes);
  EXPECT_EQ(hashes.states, 0x761bfa031adb3e0eU);  // A release that changes it raises kStepVersion.
  EXPECT_EQ(hashes.records, 0x665e65b1cb8d9c46U);
  EXPECT_EQ(hashes.poses, 0xe4b2efc2979c49b7U);
}

}  // namespace
}  // namespace footfall
