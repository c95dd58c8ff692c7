// Every stage of the tick on one scene, down to the last bit. A deliberate change of behaviour pins new
// hashes.

#include <gtest/gtest.h>
#include <xxhash.h>

#include "shared/motion/step.h"
#include "shared/pose/poser.h"
#include "shared/wire/describe.h"
#include "shared/wire/entity_encoder.h"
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
    mix(hashes.records, encoder.update(PoseMode::kRecipe));

    encoder.track().read(view);
    poser.pose(view.posture.recipe, pose_scratch, joints);
    mix(hashes.poses, std::as_bytes(std::span(joints)));
  }
}

TEST(Determinism, StepsRecordsAndPosesReachThePinnedHashes) {
  Hashes hashes;
  for (std::uint64_t seed = 0; seed < 20; ++seed) play(seed, hashes);
  EXPECT_EQ(hashes.states, 0xc54a59268fb5bce0U);
  EXPECT_EQ(hashes.records, 0xed1fa4c2785412f4U);
  EXPECT_EQ(hashes.poses, 0x81b3441dcac1c3b3U);
}

}  // namespace
}  // namespace footfall
