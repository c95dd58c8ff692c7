#include <limits>

#include <gtest/gtest.h>

#include "shared/math/random.h"
#include "tests/shared/motion/entity.h"
#include "tests/shared/motion/yard.h"
#include "tests/support/allocations.h"
#include "tests/support/character_builder.h"

namespace footfall {
namespace {

constexpr double kGravity = kEarthGravity;

Character one_clip(double seconds, bool loop, glm::dvec3 travel, double degrees = 0.0) {
  CharacterBuilder build;
  const Index clip = build.clip("Clip", seconds, loop);
  build.animate_root(clip, travel, to_radians(degrees));
  build.state("Only", build.motion(clip));
  return build.character;
}

/// 1.5 m/s.
Character walker() {
  return one_clip(1.1, true, {0, 0, 1.65});
}

std::vector<RuleText> jump_rules() {
  return {{{"when", "pressed(jump) && grounded"}, {"velocity.y", "5"}}};
}

Input random_input(Random& random) {
  const glm::dvec2 move{random.between(-1, 1), random.between(-1, 1)};
  return clamped(
      {move, static_cast<float>(random.between(-180, 180)), static_cast<std::uint32_t>(random.below(4))});
}

/// Blends, turns, jumps and cross-fades.
Entity player() {
  CharacterBuilder build;
  const Index speed = build.parameter("Speed");
  const Index jump = build.trigger("Jump");
  const Index walk = build.clip("Walk");
  build.animate_root(walk, {0, 0, 1.5}, 0.2);
  build.event(walk, "Step", 0.5);
  const Index idle = build.motion(build.clip("Idle"));
  build.state("Move", build.tree(MotionKind::kLinear, {{idle, {0, 0}}, {build.motion(walk), {1, 0}}}, speed));
  build.clip_state("Air");
  build.transition(0, 1, when(jump), 0.1);
  build.transition(1, 0, {}, 0.2).exit_time = 0.5;
  return Entity(build.character,
                {{{"pace", "damp(pace, local_move, 0.2)"}, {"Speed", "length(pace)"}},
                 {{"when", "held(turn)"}, {"face", "move"}, {"rate", "360"}},
                 {{"when", "pressed(jump) && grounded"}, {"Jump", "true"}, {"velocity.y", "3"}}},
                {{"pace", "vec(0, 0)"}});
}

TEST(Input, IsClampedOnceAndForAll) {
  EXPECT_EQ(clamped({{0.5f, -0.25f}, 30, 5}), (Input{{0.5f, -0.25f}, 30, 5}));
  EXPECT_EQ(clamped({{0, 3e38f}, -180}), (Input{{0, 1}, 180}));
  EXPECT_EQ(clamped({.look = 630}).look, -90.0f);
  const Input broken{{std::numeric_limits<float>::quiet_NaN(), 1}, std::numeric_limits<float>::infinity()};
  EXPECT_FALSE(is_finite(broken));
  EXPECT_EQ(clamped(broken), (Input{{0, 1}}));

  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Input once = clamped({glm::dvec2{random.between(1, 9), random.between(-9, 9)}});
    const double length = glm::length(glm::dvec2(once.move));
    ASSERT_TRUE(length <= 1.0 && length > 1.0 - 1e-6);
    ASSERT_EQ(clamped(once), once);
  }
}

TEST(Step, AWalkCoversTheSameGroundAtEveryRate) {
  for (const int rate : {5, 20, 30, 60, 240}) {
    Entity entity(walker());
    entity.rate = rate;
    entity.run(10.0);
    EXPECT_NEAR(glm::distance(entity.position(), {0, 0, 15}), 0.0, 1e-6) << rate;
    EXPECT_NEAR(entity.output.displacement.z, 1.5 / rate, 1e-9);
  }
}

TEST(Step, FourQuarterTurnsMakeAWholeOne) {
  Entity entity(one_clip(0.71, false, {}, 90.0));
  double turned = 0.0;
  for (int quarter = 1; quarter <= 4; ++quarter) {
    if (quarter > 1) entity.animator().play(entity.state.animator(), {0, 0}, 0.0);
    for (int tick = 0; tick < 30; ++tick) {
      entity.tick();
      turned += to_degrees(entity.output.turn);
    }
    EXPECT_NEAR(turned, 90.0 * quarter, 1e-6);
    EXPECT_NEAR(std::remainder(entity.yaw() - 90.0 * quarter, 360.0), 0.0, 1e-6);
  }
}

TEST(Step, TheStickIsRelativeToTheLook) {
  const std::pair<Input, glm::dvec3> cases[] = {{{{0, 1}, 0}, {0, 0, 1.5}},
                                                {{{1, 0}, 0}, {-1.5, 0, 0}},
                                                {{{0, 1}, 90}, {1.5, 0, 0}},
                                                {{{-1, 0}, 90}, {0, 0, -1.5}},
                                                {{{0, 0}, 90}, {0, 0, 1.5}}};
  for (const auto& [input, expected] : cases) {
    Entity entity(walker(), {{{"face", "move"}}});
    entity.run(1.0, input);
    EXPECT_NEAR(glm::distance(entity.position(), expected), 0.0, 1e-9);
  }
}

TEST(Step, RulesTurnTheShortWayOnTopOfRootRotation) {
  Entity entity(one_clip(1.0, true, {}, 30.0), {{{"face", "look"}, {"rate", "60"}}});
  entity.state.teleport({.yaw = to_radians(170.0)});
  entity.run(0.5, {.look = -90});
  EXPECT_NEAR(entity.yaw(), 170.0 + 0.5 * (60 + 30) - 360.0, 1e-9);
}

TEST(Step, OnlyAppliedRootMotionMoves) {
  Entity entity(walker());
  for (const auto& [mode, reported] :
       {std::pair(RootMotionMode::kReport, 0.05), {RootMotionMode::kOff, 0.0}}) {
    entity.animator().set_root_motion(entity.state.animator(), mode);
    entity.tick();
    EXPECT_NEAR(entity.output.animator.root_delta.translation.z, reported, 1e-12);
    EXPECT_EQ(entity.position(), glm::dvec3(0.0));
  }
}

TEST(Step, AJumpIsTheSameParabolaAtEveryRate) {
  for (const int rate : {5, 30, 240}) {
    Entity entity(walker(), jump_rules());
    entity.rate = rate;
    for (int tick = 1; tick <= 2 * rate; ++tick) {
      entity.tick({.buttons = 1});
      const double time = static_cast<double>(tick) / rate;
      const double height = std::max(0.0, 5.0 * time - 0.5 * kGravity * time * time);
      ASSERT_NEAR(entity.position().y, height, 1e-9) << rate;
      ASSERT_EQ(entity.state.body().is_grounded(), height == 0.0);
    }
    EXPECT_EQ(entity.position().y, 0.0);
    EXPECT_EQ(entity.state.body().vertical_velocity, 0.0);
  }
}

TEST(Step, GravityIsWeightedByTheBakedShare) {
  CharacterBuilder build;
  const Index baked = build.motion(build.clip("Baked"));
  const Index free = build.clip("Free");
  build.animate_root(free, {0, 2, 0});
  build.character.clips[free].height_baked = false;
  build.state("Mix", build.tree(MotionKind::kLinear, {{baked, {0, 0}}, {build.motion(free), {1, 0}}},
                                build.parameter("Mix", ParameterType::kFloat, 0.75)));
  Entity entity(build.character);
  entity.state.teleport({{0, 10, 0}});
  entity.run(1.0);
  EXPECT_NEAR(entity.position().y, 10.0 + 0.75 * 2.0 - 0.5 * 0.25 * kGravity, 1e-6);
}

TEST(Step, AClipThatDipsAndLeapsComesBackToTheGround) {
  Character character = one_clip(1.0, true, {});
  Clip& clip = character.clips[0];
  clip.height_baked = false;
  clip.key_count = 4;
  clip.root = {{}, {{0, -0.3, 0}}, {{0, 0.5, 0}}, {}};
  Entity entity(character);
  for (int loop = 0; loop < 200; ++loop) {
    for (const double height : {0.0, 0.5, 0.0}) {
      entity.run(1.0 / 3);
      ASSERT_NEAR(entity.position().y, height, 1e-9);
      ASSERT_GE(entity.position().y, 0.0);
    }
    ASSERT_TRUE(entity.state.body().is_grounded());
  }
}

TEST(Step, PositionsStayWithinTheWorld) {
  Entity entity(one_clip(1e-6, true, {1e12, 1e12, -1e12}), {{{"velocity.y", "1e30"}, {"face", "1e30"}}});
  entity.animator().set_scale(entity.state.animator(), 1e300);
  entity.animator().set_speed(entity.state.animator(), 1e300);
  const auto is_within = [&] {
    return glm::all(glm::lessThanEqual(glm::abs(entity.position()), glm::dvec3(kWorldExtent))) &&
           std::abs(entity.yaw()) <= 180.0;
  };
  entity.run(1.0);
  EXPECT_TRUE(is_within());
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  entity.state.teleport({{kInfinity, std::numeric_limits<double>::quiet_NaN(), -1e300}, kInfinity});
  EXPECT_TRUE(is_within());
}

TEST(Step, ATeleportIsCountedAndIsNotMotion) {
  Entity entity(walker(), jump_rules());
  entity.tick({.buttons = 1});
  entity.state.teleport({{100, 0, 0}, kPi / 2});
  entity.tick();
  EXPECT_EQ(entity.state.teleports(), 1u);
  EXPECT_NEAR(glm::distance(entity.output.displacement, {0.05, 0, 0}), 0.0, 1e-9);
}

TEST(Step, ARestoredStateReplaysBitForBit) {
  Entity entity = player();
  Entity fresh = player();
  Random random(3);
  for (int round = 0; round < 40; ++round) {
    const EntityState saved = entity.state;
    std::vector<Input> inputs;
    for (int tick = 0; tick < 17; ++tick) entity.tick(inputs.emplace_back(random_input(random)));
    ASSERT_NE(entity.state.hash(), saved.hash());

    fresh.state = saved;
    for (const Input& input : inputs) fresh.tick(input);
    ASSERT_TRUE(fresh.state == entity.state);
    ASSERT_EQ(fresh.state.hash(), entity.state.hash());
    ASSERT_TRUE(fresh.output.animator.recipe == entity.output.animator.recipe);
  }
}

TEST(Step, BytesRestoreAStateAndDamagedOnesAreRefusedOrRun) {
  Entity entity = player();
  entity.level = Level(Yard().stairs(5, 0.2, 0.3).plan);
  Entity other = player();
  other.level = entity.level;
  Random random(5);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    entity.tick(random_input(random));
    std::vector<std::byte> bytes(entity.state.bytes().begin(), entity.state.bytes().end());
    ASSERT_TRUE(other.state.restore(other.archetype, bytes));
    ASSERT_TRUE(other.state == entity.state);

    bytes[random.below(bytes.size())] = static_cast<std::byte>(random.next());
    if (other.state.restore(other.archetype, bytes)) {
      other.tick(random_input(random));
      ASSERT_TRUE(std::isfinite(glm::length(other.position())));
    } else {
      ASSERT_TRUE(other.state == entity.state);
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_FALSE(other.state.restore(other.archetype, entity.state.bytes().subspan(8)));

  std::vector<std::byte> bytes(entity.state.bytes().begin(), entity.state.bytes().end());
  bytes[offsetof(Body, collides)] = std::byte{2};
  EXPECT_FALSE(other.state.restore(other.archetype, bytes));
}

TEST(Step, FallingOutOfALevelIsATeleportToASpawnPoint) {
  Entity entity(walker());
  entity.level = Level(Yard().plan);
  entity.state.teleport({{0, 0, 99}});
  while (entity.state.teleports() == 1) entity.tick();
  EXPECT_NEAR(glm::distance(entity.position(), {0, 0, -5 + 0.05}), 0.0, 1e-9);
  EXPECT_NEAR(glm::distance(entity.output.displacement, {0, 0, 0.05}), 0.0, 1e-9);
}

TEST(Step, AllocatesNothingOnceSteady) {
  Entity entity = player();
  entity.level = Level(Yard().stairs(5, 0.2, 0.3).plan);
  Random random(4);
  for (int tick = 0; tick < 300; ++tick) entity.tick(random_input(random));
  EntityState saved = entity.state;
  const std::size_t before = allocation_count();
  for (int tick = 0; tick < 1000; ++tick) {
    entity.tick(random_input(random));
    saved = entity.state;
  }
  EXPECT_EQ(allocation_count(), before);
}

TEST(Step, AMatchMeetsItsHeightAgainstGravityEvenInPlace) {
  CharacterBuilder in_place;
  in_place.clip_state("Idle");
  for (const Character& character : {in_place.character, one_clip(1, true, {0, 0, 1})}) {
    Entity entity(character, jump_rules());
    entity.run(0.1, {.buttons = 1});
    ASSERT_TRUE(entity.animator().match_target(entity.state.animator(),
                                               {.position = {1, 2, 3}, .start = 0.2, .end = 0.6}));
    entity.run(0.5);
    EXPECT_LT(glm::length(entity.position() - glm::dvec3(1, 2, 3)), 1e-9);
    entity.run(0.2);
    EXPECT_NEAR(entity.position().y, 2 - 0.5 * kGravity * 0.2 * 0.2, 1e-9);
  }
}

}  // namespace
}  // namespace footfall
