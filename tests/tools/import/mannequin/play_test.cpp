// The built-in character, played through its own controls as a user would play it.

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include "shared/math/elementary.h"
#include "shared/math/random.h"
#include "shared/motion/step.h"
#include "shared/pose/poser.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr glm::vec2 kStill{0.0f};
constexpr glm::vec2 kForward{0.0f, 1.0f};
constexpr double kBallHeight = 0.02;  // Of the Toes joint, on a planted foot.

const LoadedCharacter& loaded() {
  static const LoadedCharacter mannequin = load_character("mannequin");
  return mannequin;
}

class Player {
 public:
  explicit Player(int rate = kDefaultTickRate) : dt_(1.0 / rate) {}

  void hold(glm::vec2 move, const std::vector<std::string>& buttons = {}, float look = 0.0f) {
    input_ = {.move = move, .look = look};
    for (const std::string& button : buttons) input_.buttons |= bit(button);
  }

  void tap(const std::string& button) {
    input_.buttons |= bit(button);
    tick();
    input_.buttons &= ~bit(button);
  }

  void tick() {
    step(archetype_, state_, clamped(input_), Level{}, dt_, output_);
    highest = std::max(highest, root().position.y);
    for (const AnimatorEvent& event : output_.animator.events) {
      if (event.kind == EventKind::kClip)
        events.push_back(character().clips[event.subject].events[event.event].name);
    }
  }

  /// Returns the mean velocity.
  glm::dvec3 play(double seconds) {
    const glm::dvec3 start = root().position;
    for (long ticks = std::lround(seconds / dt_); ticks > 0; --ticks) tick();
    return (root().position - start) / seconds;
  }

  [[nodiscard]] const Root& root() const { return state_.root(); }

  [[nodiscard]] std::string state(Index layer = 0) const {
    return character()
        .controller.layers[layer]
        .states.at(archetype_.animator().layer(state_.animator(), layer).state)
        .name;
  }

  /// World space.
  [[nodiscard]] glm::dvec3 joint(const std::string& name, const glm::vec3& offset = glm::vec3(0.0f)) {
    static const Poser poser(character());
    std::vector<JointPose> joints(character().skeleton.size());
    poser.pose(output_.animator.recipe, scratch_, joints);
    const JointPose& pose = joints.at(index_by_name(character().skeleton, name));
    return to_world(root(), pose.position + pose.rotation * offset);
  }

  std::vector<std::string> events;
  double highest = 0.0;

 private:
  static const Character& character() { return loaded().character; }

  static std::uint32_t bit(const std::string& button) {
    const auto& buttons = character().controls.buttons;
    EXPECT_THAT(buttons, ::testing::Contains(button));
    return 1U << (std::ranges::find(buttons, button) - buttons.begin());
  }

  double dt_;
  Archetype archetype_{std::make_shared<Character>(character())};
  EntityState state_{archetype_, Root{}};
  Input input_;
  StepOutput output_;
  PoseScratch scratch_;
};

/// Degrees to the right of forward.
glm::vec2 stick(double degrees) {
  return {std::sin(to_radians(degrees)), std::cos(to_radians(degrees))};
}

/// At look 0, the right is -X.
glm::dvec3 velocity_for(glm::vec2 move, double speed) {
  return speed * glm::dvec3(-move.x, 0.0, move.y);
}

struct Pace {
  std::vector<std::string> buttons;
  double speed = 0.0;
};

const std::vector<Pace> kPaces{{{}, 1.5}, {{"run"}, 4.2}};

TEST(Mannequin, ImportsWithoutWarnings) {
  EXPECT_THAT(loaded().warnings, IsEmpty());
}

TEST(Mannequin, StandsWithoutMovingItsRootOrItsFeet) {
  Player player;
  player.tick();
  const glm::dvec3 toes = player.joint("LeftToes");
  for (int i = 0; i < 20; ++i) {
    player.play(0.5);
    ASSERT_EQ(player.root(), Root{});
    ASSERT_LT(glm::distance(player.joint("LeftToes"), toes), 0.001);
  }
}

TEST(Mannequin, TravelsWhereTheStickPointsAtBothPaces) {
  for (const Pace& pace : kPaces) {
    for (int degrees = 0; degrees < 360; degrees += 45) {
      Player player;
      player.hold(stick(degrees), pace.buttons);
      player.play(1.0);
      EXPECT_LT(glm::distance(player.play(6.0), velocity_for(stick(degrees), pace.speed)), 0.005 * pace.speed)
          << pace.speed << " m/s at " << degrees;
      EXPECT_EQ(player.root().yaw, 0.0);
    }
  }
}

TEST(Mannequin, TravelsNearlyAsAskedBetweenItsClips) {
  // Half way between two clips 45 degrees apart, the mean of their steps is already 8% short.
  std::vector<glm::vec2> moves;
  for (int degrees = 10; degrees < 360; degrees += 20) moves.push_back(stick(degrees));
  for (int degrees = 0; degrees < 360; degrees += 45) {
    for (const float push : {0.25f, 0.5f, 0.75f}) moves.push_back(push * stick(degrees));
  }
  for (const Pace& pace : kPaces) {
    for (const glm::vec2 move : moves) {
      Player player;
      player.hold(move, pace.buttons);
      player.play(1.0);
      const glm::dvec3 asked = velocity_for(move, pace.speed);
      EXPECT_LT(glm::distance(player.play(4.0), asked), 0.15 * glm::length(asked))
          << move.x << ", " << move.y << " of " << pace.speed << " m/s";
    }
  }
}

TEST(Mannequin, TurnsToTheLookOnlyWhileMoving) {
  Player player;
  player.hold(kStill, {}, 90.0f);
  player.play(1.0);
  EXPECT_EQ(player.root().yaw, 0.0);
  player.hold(kForward, {}, 90.0f);
  player.play(1.0);
  EXPECT_NEAR(to_degrees(player.root().yaw), 90.0, 1e-4);
  EXPECT_LT(glm::distance(player.play(2.0), glm::dvec3(1.5, 0.0, 0.0)), 0.01);
}

TEST(Mannequin, StartsAndStopsPromptly) {
  Player player;
  player.play(0.7);
  player.hold(kForward);
  player.play(0.2);
  EXPECT_NEAR(player.play(0.1).z, 1.5, 0.01);
  player.hold(kStill);
  EXPECT_LT(player.play(0.5).z * 0.5, 0.15);
  EXPECT_EQ(player.state(), "Idle");
  EXPECT_EQ(player.play(1.0), glm::dvec3(0.0));
}

TEST(Mannequin, PlantsItsFeetInEightDirections) {
  constexpr int kRate = 144;  // So that ticks fall between keys.
  for (const Pace& pace : kPaces) {
    for (int degrees = 0; degrees < 360; degrees += 45) {
      SCOPED_TRACE(std::to_string(pace.speed) + " m/s at " + std::to_string(degrees));
      Player player(kRate);
      player.hold(stick(degrees), pace.buttons);
      player.play(1.0);
      double slide = 0.0;
      int planted = 0;
      glm::dvec3 before = player.joint("LeftToes");
      for (int tick = 0; tick < 2 * kRate; ++tick) {
        player.tick();
        const glm::dvec3 now = player.joint("LeftToes");
        ASSERT_GT(now.y, kBallHeight - 0.005);
        if (std::max(before.y, now.y) < kBallHeight + 0.0005) {
          slide += std::hypot(now.x - before.x, now.z - before.z) * kRate;
          ++planted;
        }
        before = now;
      }
      ASSERT_GT(planted, kRate / 5);
      EXPECT_LT(slide / planted, 0.01 * pace.speed);  // Blending between keys is not exact.
    }
  }
}

TEST(Mannequin, SoundsOneFootstepForEachStep) {
  for (int degrees = 0; degrees < 360; degrees += 45) {
    Player player;
    player.hold(stick(degrees));
    player.play(1.0);
    player.events.clear();
    player.play(3.0);
    EXPECT_EQ(player.events, std::vector<std::string>(6, "Footstep")) << degrees;
  }
}

TEST(Mannequin, JumpsOnceOnTheSpotAtAnyTickRate) {
  for (const int rate : {kMinTickRate, kDefaultTickRate, kMaxTickRate}) {
    Player player(rate);
    player.hold(kStill, {"jump"});
    player.play(0.8);
    EXPECT_GT(player.root().position.y, 0.0) << rate;
    player.play(2.0);
    EXPECT_NEAR(player.highest, 4.0 * 4.0 / (2.0 * 9.81), 0.05) << rate;
    EXPECT_EQ(player.root(), Root{}) << rate;
    EXPECT_EQ(player.state(), "Idle") << rate;
  }
}

TEST(Mannequin, KeepsItsTravelThroughAJump) {
  for (const Pace& pace : kPaces) {
    for (int degrees = 0; degrees < 360; degrees += 45) {
      SCOPED_TRACE(std::to_string(pace.speed) + " m/s at " + std::to_string(degrees));
      Player player;
      player.hold(stick(degrees), pace.buttons);
      player.play(1.0);
      player.tap("jump");
      EXPECT_LT(glm::distance(player.play(1.2), velocity_for(stick(degrees), pace.speed)), 0.02 * pace.speed);
      EXPECT_GT(player.highest, 0.7);
      EXPECT_EQ(player.state(), "Move");
    }
  }
}

TEST(Mannequin, LungesAndHitsOnceForEachPress) {
  for (const int rate : {kMinTickRate, kDefaultTickRate, kMaxTickRate}) {
    Player player(rate);
    player.hold(kStill, {"attack"});
    player.play(4.0);
    EXPECT_THAT(player.events, ElementsAre("Hit")) << rate;
    EXPECT_LT(glm::distance(player.root().position, glm::dvec3(0.0, 0.0, 2.0)), 0.1) << rate;
    EXPECT_EQ(player.state(), "Idle") << rate;
  }
}

TEST(Mannequin, ForgetsAnAttackPressedDuringAJump) {
  for (const glm::vec2 move : {kStill, kForward}) {
    for (int ticks = 0; ticks < 22; ++ticks) {
      Player player;
      player.hold(move);
      player.play(0.5);
      player.tap("jump");
      for (int i = 0; i < ticks; ++i) player.tick();
      player.tap("attack");
      player.play(3.0);
      EXPECT_EQ(std::ranges::count(player.events, "Hit"), 0) << ticks;
    }
  }
}

TEST(Mannequin, DrawsAimsAndHolstersWhileItRuns) {
  Player player;
  const auto grip_gap = [&] {
    return glm::distance(player.joint("LeftHand"), player.joint("Weapon", {0.02f, -0.03f, 0.2f}));
  };
  player.hold(kForward, {"run", "aim"});
  player.play(1.2);
  EXPECT_EQ(player.state(1), "Aim");
  for (int i = 0; i < 10; ++i) {
    EXPECT_NEAR(player.play(0.1).z, 4.2, 0.01);
    EXPECT_LT(grip_gap(), 0.001);
    EXPECT_LT(glm::distance(player.joint("RightHand"), player.joint("Weapon")), 0.001);
    EXPECT_GT(glm::normalize(player.joint("Muzzle") - player.joint("Weapon")).z, 0.95);
  }

  player.hold(kForward, {"run"});
  player.play(1.2);
  EXPECT_EQ(player.state(1), "Unarmed");
  EXPECT_GT(grip_gap(), 0.1);
  std::erase(player.events, "Footstep");
  EXPECT_THAT(player.events, ElementsAre("Drawn", "Holstered"));
}

TEST(Mannequin, ComesToRestAfterAnyMashingOfButtons) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Player player(kMinTickRate + static_cast<int>(random.below(60)));
    for (int change = 0; change < 30; ++change) {
      std::vector<std::string> buttons;
      for (const char* button : {"run", "jump", "attack", "aim"}) {
        if (random.chance(0.25)) buttons.emplace_back(button);
      }
      player.hold(random.chance(0.5) ? stick(random.between(0.0, 360.0)) : kStill, buttons);
      player.play(random.between(0.02, 0.4));
    }
    player.hold(kStill);
    player.play(4.0);
    ASSERT_EQ(player.state(0), "Idle");
    ASSERT_EQ(player.state(1), "Unarmed");
    ASSERT_LT(player.highest, 0.9);  // It never jumps again in the air.
    ASSERT_EQ(std::ranges::count(player.events, "Drawn"), std::ranges::count(player.events, "Holstered"));
  }
}

}  // namespace
}  // namespace footfall
