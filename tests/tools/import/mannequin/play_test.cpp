// The built-in character, played through its own controls as a user would play it.

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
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

const Archetype& shared_archetype() {
  static const Archetype archetype(std::make_shared<Character>(loaded().character));
  return archetype;
}

class Player {
 public:
  explicit Player(int rate = kDefaultTickRate, Level level = {}, const Root& spawn = {})
      : dt_(1.0 / rate), level_(std::move(level)), state_(archetype_, spawn) {}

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
    Surroundings surroundings(level_);
    surroundings.target = target;
    step(archetype_, state_, clamped(input_), surroundings, dt_, output_);
    if (states.empty() || states.back() != state()) states.push_back(state());
    highest = std::max(highest, root().position.y);
    for (const AnimatorEvent& event : output_.animator.events) {
      if (event.kind == EventKind::kClip)
        events.push_back(character().clips[event.subject].events[event.event].name);
    }
  }

  void hurt() {
    const Animator& animator = archetype_.animator();
    animator.set_parameter(state_.animator(), animator.find_parameter("Hurt"), 1.0);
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

  /// The joint that the rifle is on.
  [[nodiscard]] std::string socket() const {
    const Attachment& rifle = character().attachments.at(0);
    const double socket = archetype_.animator().parameters(state_.animator())[rifle.parameter];
    return character().skeleton[rifle.sockets.at(static_cast<std::size_t>(socket))].name;
  }

  std::optional<glm::dvec3> target;
  std::vector<std::string> events;
  std::vector<std::string> states;  ///< Of the first layer, in order.
  double highest = 0.0;

 private:
  static const Character& character() { return loaded().character; }

  static std::uint32_t bit(const std::string& button) {
    const auto& buttons = character().controls.buttons;
    EXPECT_THAT(buttons, ::testing::Contains(button));
    return 1U << (std::ranges::find(buttons, button) - buttons.begin());
  }

  double dt_;
  const Archetype& archetype_ = shared_archetype();
  Level level_;
  EntityState state_;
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
const Pace kSneaking{{"crouch"}, 0.9};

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

TEST(Mannequin, TurnsOnTheSpotOnceTheCameraStraysBySixtyDegrees) {
  for (const int rate : {kMinTickRate, kDefaultTickRate, kMaxTickRate}) {
    for (const float look : {-170.0f, -61.0f, -59.0f, 45.0f, 90.0f, 135.0f}) {
      Player player(rate);
      player.hold(kStill, {}, look);
      player.play(3.0);
      EXPECT_NEAR(to_degrees(player.root().yaw), std::abs(look) > 60.0f ? look : 0.0f, 2.0) << rate;
      EXPECT_EQ(player.root().position, glm::dvec3(0.0));
      EXPECT_EQ(player.state(), "Idle");
    }
  }
}

TEST(Mannequin, KeepsTheFacingOfItsSpawnWhileTheCameraRests) {
  Player player(kDefaultTickRate, {}, {.yaw = 2.0});
  player.play(2.0);
  EXPECT_EQ(player.root().yaw, 2.0);
}

TEST(Mannequin, TurnsToTheLookAsItMoves) {
  Player player;
  player.hold(kForward, {}, 90.0f);
  player.play(1.0);
  EXPECT_NEAR(to_degrees(player.root().yaw), 90.0, 1e-4);
  EXPECT_LT(glm::distance(player.play(2.0), glm::dvec3(1.5, 0.0, 0.0)), 0.01);
}

TEST(Mannequin, StartsAndStopsPromptly) {
  Player player;
  player.play(0.7);
  player.hold(kForward);
  player.tick();
  EXPECT_GT(player.root().position.z, 0.001);
  player.play(0.17);
  EXPECT_NEAR(player.play(0.1).z, 1.5, 0.01);
  player.hold(kStill);
  EXPECT_LT(player.play(0.5).z * 0.5, 0.15);
  EXPECT_EQ(player.state(), "Idle");
  EXPECT_EQ(player.play(1.0), glm::dvec3(0.0));
}

struct Footwork {
  double slide = 0.0;    ///< Metres a second, of the left foot while it is planted.
  double closest = 1.0;  ///< Metres between the knees, or between the ankles.
};

/// `lift` is how far above the ground a foot still counts as planted.
Footwork watch_feet(const Pace& pace, double degrees, double lift) {
  constexpr int kRate = 144;  // So that ticks fall between keys.
  Player player(kRate);
  player.hold(stick(degrees), pace.buttons);
  player.play(1.0);
  Footwork footwork;
  int planted = 0;
  glm::dvec3 before = player.joint("LeftToes");
  for (int tick = 0; tick < kRate; ++tick) {
    player.tick();
    const glm::dvec3 now = player.joint("LeftToes");
    EXPECT_GT(now.y, kBallHeight - 0.0045 - lift);
    if (std::max(before.y, now.y) < kBallHeight + lift) {
      footwork.slide += std::hypot(now.x - before.x, now.z - before.z) * kRate;
      ++planted;
    }
    before = now;
    for (const std::string part : {"LowerLeg", "Foot"}) {
      footwork.closest = std::min(footwork.closest,
                                  glm::distance(player.joint("Left" + part), player.joint("Right" + part)));
    }
  }
  EXPECT_GT(planted, kRate / 10);
  footwork.slide /= planted;
  return footwork;
}

TEST(Mannequin, PlantsItsFeetInEightDirections) {
  for (const Pace& pace : {kPaces[0], kPaces[1], kSneaking}) {
    for (int degrees = 0; degrees < 360; degrees += 45) {
      SCOPED_TRACE(std::to_string(pace.speed) + " m/s at " + std::to_string(degrees));
      EXPECT_LT(watch_feet(pace, degrees, 0.0005).slide, 0.01 * pace.speed);  // Blending keys is not exact.
    }
  }
}

TEST(Mannequin, KeepsItsFootingWhereStepsForwardMeetStepsBackward) {
  for (const Pace& pace : kPaces) {
    for (const int degrees : {95, 100, 105, 110, 115, 120, 125, 130, -100, -110, -115, -125}) {
      SCOPED_TRACE(std::to_string(pace.speed) + " m/s at " + std::to_string(degrees));
      const Footwork footwork = watch_feet(pace, degrees, 0.006);
      EXPECT_LT(footwork.slide, 0.06 * pace.speed);
      EXPECT_GT(footwork.closest, 0.1);
    }
  }
}

TEST(Mannequin, CrouchesAndSneaksInEveryDirection) {
  for (int degrees = 0; degrees < 360; degrees += 45) {
    Player player;
    player.hold(kStill, {"crouch", "run"});
    player.play(1.0);
    player.hold(stick(degrees), {"crouch", "run"});
    player.play(1.0);
    EXPECT_LT(glm::distance(player.play(4.0), velocity_for(stick(degrees), kSneaking.speed)), 0.01)
        << degrees;
    EXPECT_LT(player.joint("HeadTop").y, 1.3);
    player.hold(kStill, {"crouch"});
    player.play(1.0);
    player.hold(kStill);
    player.play(1.0);
    EXPECT_THAT(player.states,
                ElementsAre("Idle", "Duck", "CrouchIdle", "Sneak", "CrouchIdle", "GetUp", "Idle"));
  }
}

constexpr LevelBox kFloor{{0.0, -0.5, 0.0}, {100.0, 1.0, 100.0}};

TEST(Mannequin, PassesUnderABeamOnlyCrouchedAndStaysDownThere) {
  const LevelBox beam{{0.0, 1.85, 3.0}, {10.0, 1.0, 2.0}};  // From 1.35 m up, and from 2 m to 4 m ahead.
  Player player(kDefaultTickRate, Level({.boxes = {kFloor, beam}, .spawns = {{}}}));
  player.hold(kForward);
  player.play(3.0);
  EXPECT_LT(player.root().position.z, 2.0);
  player.hold(kForward, {"crouch"});
  player.play(1.4);
  player.hold(kStill, {"jump"});
  player.play(1.0);
  EXPECT_EQ(player.state(), "CrouchIdle");
  player.hold(kForward);
  player.play(3.0);
  EXPECT_GT(player.root().position.z, 4.3);
  EXPECT_EQ(player.state(), "Move");
}

TEST(Mannequin, FallsOffALedgeWithItsMomentumAndLands) {
  const Root top{{0.0, 3.0, 0.0}};
  const LevelBox tower{{0.0, 1.5, 0.0}, {10.0, 3.0, 10.0}};
  Player player(kDefaultTickRate, Level({.boxes = {kFloor, tower}, .spawns = {top}}), top);
  player.hold(kForward, {"run"});
  for (int tick = 0; tick < 90 && player.root().position.y > 2.8; ++tick) player.tick();
  player.hold(kStill);
  EXPECT_NEAR(player.play(0.4).z, 4.2, 0.1);
  player.play(2.0);
  EXPECT_THAT(player.states, ElementsAre("Idle", "Move", "FreeFall", "Land", "Idle"));
  EXPECT_NEAR(player.root().position.y, 0.0, 0.02);
}

TEST(Mannequin, CannotSteerInTheAir) {
  Player player;
  player.hold(kForward, {"run"});
  player.play(1.0);
  player.tap("jump");
  player.tick();
  player.hold(-kForward, {}, 90.0f);
  const glm::dvec3 velocity = player.play(0.7);
  EXPECT_NEAR(velocity.x, 0.0, 0.01);
  EXPECT_NEAR(velocity.z, 4.2, 0.1);
}

TEST(Mannequin, FacesItsTargetAndBacksAwayMoreSlowly) {
  Player player;
  player.target = {100.0, 0.0, 0.0};
  player.hold(kForward);  // The target lies to the left of that, so this is a strafe to the right.
  player.play(1.0);
  EXPECT_NEAR(to_degrees(player.root().yaw), 90.0, 1.0);
  EXPECT_NEAR(player.play(1.0).z, 1.5, 0.05);
  player.hold(stick(90));
  player.play(1.0);
  EXPECT_NEAR(player.play(2.0).x, -0.7 * 1.5, 0.05);
  EXPECT_NEAR(to_degrees(player.root().yaw), 90.0, 3.0);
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

TEST(Mannequin, LungesOutOfARunAndRunsOn) {
  Player player;
  player.hold(kForward, {"run"});
  player.play(1.0);
  player.tap("attack");
  const double start = player.root().position.z;
  for (int tick = 0; tick < 27; ++tick) ASSERT_GT(player.play(1.0 / kDefaultTickRate).z, 0.5) << tick;
  EXPECT_NEAR(player.root().position.z - start, 2.0, 0.15);
  player.play(0.3);
  EXPECT_NEAR(player.play(0.5).z, 4.2, 0.01);
  EXPECT_EQ(std::ranges::count(player.events, "Hit"), 1);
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
    return glm::distance(player.joint("LeftHand"), player.joint("HandSocket", {0.02f, -0.03f, 0.2f}));
  };
  const auto barrel = [&] { return player.joint("HandSocket", {0, 0, 1}) - player.joint("HandSocket"); };
  EXPECT_EQ(player.socket(), "BackSocket");
  player.hold(kForward, {"run", "aim"});
  player.play(1.2);
  EXPECT_EQ(player.state(1), "Aim");
  for (int i = 0; i < 10; ++i) {
    EXPECT_NEAR(player.play(0.1).z, 4.2, 0.01);
    EXPECT_LT(grip_gap(), 0.001);
    EXPECT_EQ(player.socket(), "HandSocket");
    EXPECT_GT(barrel().z, 0.95);
  }
  player.hold(kForward, {"crouch", "aim"});
  player.play(1.0);
  EXPECT_LT(grip_gap(), 0.001);
  EXPECT_GT(barrel().z, 0.95);

  player.hold(kForward, {"run"});
  player.play(1.2);
  EXPECT_EQ(player.state(1), "Unarmed");
  EXPECT_EQ(player.socket(), "BackSocket");
  EXPECT_GT(grip_gap(), 0.1);
  std::erase(player.events, "Footstep");
  EXPECT_THAT(player.events, ElementsAre("Drawn", "Holstered"));
}

TEST(Mannequin, FiresOnceForEachPressAndOnlyWhileAiming) {
  for (const std::vector<std::string>& stance : {std::vector<std::string>{"aim"}, {"aim", "crouch"}}) {
    Player player;
    const auto shots = [&] { return std::ranges::count(player.events, "Shot"); };
    player.tap("shoot");
    player.hold(kStill, stance);
    player.play(1.5);
    EXPECT_EQ(shots(), 0);

    const glm::dvec3 hand = player.joint("RightHand");
    player.tap("shoot");
    player.tick();
    EXPECT_EQ(shots(), 1);
    player.play(0.05);
    EXPECT_LT(player.joint("RightHand").z, hand.z - 0.03);  // It kicks back by 5 cm.
    player.play(1.0);
    EXPECT_EQ(shots(), 1);
    EXPECT_LT(glm::distance(player.joint("RightHand"), hand), 0.03);
  }
}

TEST(Mannequin, KeepsFiringWhileTheButtonIsHeld) {
  Player player;
  player.hold(kForward, {"aim"});
  player.play(1.5);
  player.hold(kForward, {"aim", "shoot"});
  EXPECT_NEAR(player.play(2.0).z, 1.5, 0.01);
  // A shot lasts 0.25 s, and the next starts a tick or two later.
  EXPECT_THAT(std::ranges::count(player.events, "Shot"), ::testing::AnyOf(7, 8));
}

TEST(Mannequin, FlinchesWhenHurtOnItsFeetAndNotLater) {
  Player player;
  player.play(0.1);
  const double head = player.joint("Head").y;
  player.hurt();
  player.play(0.15);
  EXPECT_LT(player.joint("Head").y, head - 0.08);
  player.play(1.0);
  EXPECT_THAT(player.states, ElementsAre("Idle", "Flinch", "Idle"));

  player.tap("jump");
  player.play(0.4);
  player.hurt();
  player.play(2.0);
  EXPECT_EQ(std::ranges::count(player.states, "Flinch"), 1);
}

TEST(Mannequin, ComesToRestAfterAnyMashingOfButtons) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Player player(kMinTickRate + static_cast<int>(random.below(60)));
    for (int change = 0; change < 30; ++change) {
      std::vector<std::string> buttons;
      for (const char* button : {"run", "jump", "attack", "aim", "crouch", "shoot"}) {
        if (random.chance(0.25)) buttons.emplace_back(button);
      }
      player.hold(random.chance(0.5) ? stick(random.between(0.0, 360.0)) : kStill, buttons,
                  static_cast<float>(random.between(-180.0, 180.0)));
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
