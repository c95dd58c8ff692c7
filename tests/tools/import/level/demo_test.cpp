// The mannequin in the demo level.

#include <algorithm>

#include <gtest/gtest.h>

#include "shared/math/random.h"
#include "shared/motion/step.h"
#include "tools/import/character/load_character.h"
#include "tools/import/level/demo_level.h"

namespace footfall {
namespace {

class DemoLevel : public testing::Test {
 protected:
  void tick(EntityState& state, const Input& input, const Level& level) {
    step(archetype, state, input, level, 1.0 / kDefaultTickRate, output);
  }

  [[nodiscard]] std::uint32_t button(std::string_view name) const {
    const std::vector<std::string>& buttons = archetype.character().controls.buttons;
    return 1u << (std::ranges::find(buttons, name) - buttons.begin());
  }

  const Archetype archetype{std::make_shared<const Character>(load_character("mannequin").character)};
  const Level demo = demo_level();
  StepOutput output;
};

TEST_F(DemoLevel, HasRoomForTwoHundredApart) {
  const std::span<const Root> spawns = demo.spawns();
  ASSERT_GE(spawns.size(), 200u);
  for (std::size_t i = 0; i < spawns.size(); ++i) {
    EntityState state(archetype, spawns[i]);
    tick(state, {}, demo);
    ASSERT_LT(glm::distance(state.root().position, spawns[i].position), 1e-3);
    for (const Root& other : spawns.first(i))
      ASSERT_GT(glm::distance(other.position, spawns[i].position), 1.0);
  }
}

TEST_F(DemoLevel, TheStairsAndTheRampLeadToTheLedgeAndTheLedgeToTheWall) {
  for (const double x : {0.0, 4.0}) {
    EntityState state(archetype, {{x, 0, 0}});
    double highest = 0.0;
    for (int ticks = 0; ticks < 20 * kDefaultTickRate; ++ticks) {
      tick(state, {.move = {0, 1}}, demo);
      highest = std::max(highest, state.root().position.y);
      ASSERT_TRUE(state.body().is_grounded() || state.root().position.z > 16.0);
    }
    EXPECT_NEAR(highest, 1.7, 1e-6);
    EXPECT_NEAR(state.root().position.y, 0.0, 1e-6);
    EXPECT_NEAR(state.root().position.z, 20.0 - archetype.character().capsule.radius, 1e-4);
  }
}

TEST_F(DemoLevel, AThousandRapidStartsAndStopsLeaveNoVerticalDrift) {
  const double ramp = 1.7 / 6.0;
  const double float_over_ramp = archetype.character().capsule.radius * (std::hypot(1.0, ramp) - 1.0);
  struct Place {
    Level level;
    glm::dvec3 middle;
    double gradient = 0.0;
  };
  for (const auto& [level, middle, gradient] : {Place{Level(), {}},
                                                {demo, {}},
                                                {demo, {2, 1.7, 13.5}},
                                                {demo, {4.25, 3 * ramp + float_over_ramp, 8}, ramp}}) {
    Random random(1);
    EntityState state(archetype, {middle});
    double covered = 0.0;
    for (int start = 0; start < 1000; ++start) {
      const glm::dvec3 home = middle - state.root().position;
      const Input go = clamped({.move = glm::vec2(-home.x, home.z + 1e-3) * 1e4f,
                                .buttons = random.chance(0.5) ? button("run") : 0});
      for (const Input& input : {go, Input{}}) {
        for (std::uint64_t ticks = 1 + random.below(8); ticks > 0; --ticks) {
          tick(state, input, level);
          covered += glm::length(output.displacement);
          const glm::dvec3 away = state.root().position - middle;
          ASSERT_NEAR(away.y, gradient * away.z, 2e-5) << start;
          ASSERT_TRUE(state.body().is_grounded());
        }
      }
    }
    EXPECT_GT(covered, 50.0);
  }
}

// Unity leaves a clip's height unbaked unless it is told otherwise.
TEST_F(DemoLevel, AWalkWhoseHeightIsNotBakedKeepsToTheGround) {
  const Archetype walker(std::make_shared<const Character>(load_character_text(R"(
model: mannequin
clips: { Stand: { bake: [rotation] }, Walk: { bake: [rotation] } }
parameters: { Moving: bool }
states:
  Stand: { clip: Stand, transitions: [{ to: Walk, when: Moving, duration: 0.17 }] }
  Walk: { clip: Walk, transitions: [{ to: Stand, when: "!Moving", duration: 0.13 }] }
controls: [{ Moving: length(move) > 0, face: move }]
)",
                                                                               "walker.yaml")
                                                               .character));
  for (const float way : {-1.0f, 1.0f}) {  // Down the stairs, and off the ledge.
    EntityState state(walker, {{0, 1.7, 13}});
    for (int ticks = 0; ticks < 14 * 1000; ++ticks) {
      step(walker, state, {.move = {0, ticks % 14 < 7 ? way : 0}}, demo, 1.0 / kDefaultTickRate, output);
      ASSERT_TRUE(state.body().is_grounded() || state.root().position.z > 16.0);
    }
    EXPECT_NEAR(state.root().position.y, 0.0, 1e-6);
  }
}

TEST_F(DemoLevel, NoSeededPlayerGetsOut) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    EntityState state(archetype, demo.spawns()[seed]);
    Input input{.move = {0, 1}};
    for (int ticks = 0; ticks < 120 * kDefaultTickRate; ++ticks) {
      if (random.chance(0.01)) input.look = static_cast<float>(random.between(-180, 180));
      if (random.chance(0.1)) input.buttons = button("run") | 1u << random.below(8);
      tick(state, input, demo);
      const glm::dvec3& feet = state.root().position;
      ASSERT_LT(std::max(std::abs(feet.x), std::abs(feet.z)), 20.0) << seed;
      ASSERT_GT(feet.y, -1e-4) << seed;
    }
    EXPECT_EQ(state.teleports(), 0u);
  }
}

}  // namespace
}  // namespace footfall
