// Three well-known Unity controllers, unchanged, play as their own scripts would play them.

#include <fstream>
#include <map>
#include <sstream>

#include <gmock/gmock.h>

#include "tests/controllers/player.h"
#include "tests/controllers/predicted_vault.h"
#include "tests/support/corpus.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

using testing::ElementsAre;

std::shared_ptr<const Character> wrapped(const std::string& file) {
  static std::map<std::string, std::shared_ptr<const Character>> loaded;
  std::shared_ptr<const Character>& character = loaded[file];
  if (character) return character;
  std::ostringstream text;
  text << std::ifstream(FOOTFALL_CONTROLLERS "/" + file).rdbuf();
  return character = std::make_shared<const Character>(
             load_character_text(text.str(), corpus_folder() / "unity" / file).character);
}

/// Those that it is in or heads for over `seconds`, in order.
std::vector<std::string> states_over(double seconds, Player& player) {
  std::vector<std::string> states{player.state()};
  for (long ticks = std::lround(seconds * player.rate); ticks > 0; --ticks) {
    player.tick();
    if (player.state() != states.back()) states.push_back(player.state());
  }
  return states;
}

class WithCorpus : public testing::Test {
  void SetUp() override { SKIP_WITHOUT_CORPUS(); }
};

using Ethan = WithCorpus;
using StarterAssets = WithCorpus;
using Parkour = WithCorpus;

TEST_F(Ethan, JumpsWithTheLegThatWasBehind) {
  std::vector<double> lead_of_left_foot;
  for (const auto& [phase, leg] : {std::pair(0.05, 1.0), {0.55, -1.0}}) {
    Player ethan(wrapped("ethan.yaml"));
    ethan.input.move = {0, 1};
    ethan.run(1.0);
    ethan.run_until([&] { return std::abs(std::fmod(ethan.base().time, 1.0) - phase) < 0.04; });
    const auto lead = [&] { return ethan.joint("EthanLeftFoot").z - ethan.joint("EthanRightFoot").z; };
    const double speed = ethan.speed();
    ethan.hold({"jump"});
    ethan.run(0.3);
    EXPECT_EQ(ethan.state(), "Airborne");
    EXPECT_NEAR(ethan.parameter("JumpLeg"), leg, 0.01);
    EXPECT_NEAR(ethan.speed(), speed, 0.01);
    lead_of_left_foot.push_back(lead());
  }
  EXPECT_LT(lead_of_left_foot[0] * lead_of_left_foot[1], -0.01);
}

TEST_F(Ethan, CrouchesAfterAHardLandingOnly) {
  Player ethan(wrapped("ethan.yaml"));
  ethan.hold({"jump"});
  EXPECT_THAT(states_over(2.0, ethan), ElementsAre("Grounded", "Airborne", "Crouching", "Grounded"));
  EXPECT_NEAR(ethan.parameter("Jump"), -6.0, 2 * kEarthGravity / 30);

  // A jump rises 0.92 m, so he meets the top of this box at under 2 m/s.
  Player climber(wrapped("ethan.yaml"), level_with({{0, 0.44, 20}, {4, 0.88, 20}}));
  climber.input.move = {0, 1};
  climber.run_until([&] { return climber.position().z > 8.1; });
  climber.hold({"jump"});
  EXPECT_THAT(states_over(1.0, climber), ElementsAre("Grounded", "Airborne", "Grounded"));
  EXPECT_NEAR(climber.position().y, 0.88, 0.02);
}

TEST_F(Ethan, TurnsFasterThanHisClips) {
  Player ethan(wrapped("ethan.yaml"));
  ethan.input.move = {1, 0};
  ethan.tick();
  // A quarter turn to go, at 180 degrees a second for each radian; the clips add 144 at most.
  EXPECT_LT(ethan.yaw(), -180 * 1.5707 / 30);
  EXPECT_GT(ethan.yaw(), -(180 * 1.5708 + 144) / 30);
  EXPECT_LT(ethan.run_until([&] { return ethan.yaw() < -80; }), 80.0 / 144);
  ethan.run(2.0);
  EXPECT_NEAR(ethan.yaw(), -90, 2.0);
  EXPECT_GT(ethan.speed(), 4.0);  // A run: the walk is 1.6 m/s at most.
}

TEST_F(StarterAssets, RulesMoveItsInPlaceClips) {
  Player player(wrapped("starter_assets.yaml"));
  player.input = {.move = {1, 0}, .look = 180};
  player.run(1.5);
  EXPECT_NEAR(player.body().velocity.x, 2.0, 1e-6);
  EXPECT_NEAR(player.yaw(), 90, 1e-6);
  const double time = player.base().time;
  player.hold({"sprint"});
  player.run(1.0);
  EXPECT_NEAR(player.body().velocity.x, 5.335, 1e-6);
  EXPECT_GT(player.base().time, time + 1.0);  // Its legs move.
  player.input.move = {};
  player.run(1.0);
  EXPECT_EQ(player.speed(), 0.0);
}

TEST_F(StarterAssets, JumpIsLatchedUntilItLands) {
  Player player(wrapped("starter_assets.yaml"));
  player.run(1.0);
  player.hold({"jump"});
  player.tick();
  player.hold({});
  double top = 0.0;
  const double seconds = player.run_until([&] {
    EXPECT_EQ(player.parameter("Jump"), 1);
    top = std::max(top, player.position().y);
    return player.body().is_grounded();
  });
  EXPECT_NEAR(top, 1.2, 0.01);
  EXPECT_NEAR(seconds, 0.8, 0.04);
  player.tick();
  EXPECT_EQ(player.parameter("Jump"), 0);

  player.hold({"jump"});
  EXPECT_NEAR(player.run_until([&] { return !player.body().is_grounded(); }), 0.5, 0.04);
}

TEST_F(StarterAssets, AJumpPassesThroughEachOfItsStates) {
  Player player(wrapped("starter_assets.yaml"));
  player.run(1.0);
  player.hold({"jump"});
  EXPECT_THAT(states_over(2.5, player),
              ElementsAre("Idle Walk Run Blend", "JumpStart", "InAir", "JumpLand", "Idle Walk Run Blend"));
}

TEST_F(StarterAssets, FreeFallWaitsItsTime) {
  Player player(
      wrapped("starter_assets.yaml"),
      Level({.boxes = {{{0, -0.5, 0}, {40, 1, 40}}, {{0, 1, 0}, {2, 2, 2}}}, .spawns = {{{0, 2, 0}}}}));
  player.input.move = {0, 1};
  player.run_until([&] { return !player.body().is_grounded(); });
  EXPECT_NEAR(player.run_until([&] { return player.parameter("FreeFall") == 1; }), 0.15, 2.0 / 30);
  EXPECT_THAT(states_over(2.0, player), ElementsAre("InAir", "JumpLand", "Idle Walk Run Blend"));
}

TEST_F(Parkour, StopsWhenTheStickIsReleased) {
  Player player(wrapped("parkour.yaml"));
  player.input.move = {0, 1};
  EXPECT_THAT(states_over(4.0, player), ElementsAre("Idle", "Walk"));
  EXPECT_NEAR(player.speed(), 3.0, 0.01);
  player.input.move = {};
  EXPECT_THAT(states_over(1.0, player), ElementsAre("Walk", "Idle"));

  player.input.move = {0, 1};
  player.hold({"run"});
  EXPECT_THAT(states_over(2.0, player), ElementsAre("Idle", "Walk", "Start Running", "Run"));
  EXPECT_NEAR(player.speed(), 4.5, 1e-6);
  const double released_at = player.position().z;
  player.input.move = {};
  EXPECT_THAT(states_over(1.5, player), ElementsAre("Run", "Run_Stop", "Idle"));
  EXPECT_LT(player.position().z - released_at, 0.3);
  EXPECT_EQ(player.speed(), 0.0);
}

TEST_F(Parkour, VaultsOverABox) {
  for (const double height : {0.8, 1.1}) {
    Player player(wrapped("parkour.yaml"), level_with({{0, height / 2, 5.25}, {4, height, 0.5}}));
    player.input.move = {0, 1};
    player.run_until([&] { return player.position().z > 3.6; });
    player.hold({"jump"});
    player.run_until([&] { return player.state() == "Vaulting" && player.base().next == kNone; });
    player.rate = 240;  // To look at the very moment.
    player.run_until([&] { return player.base().time >= 0.35; });
    EXPECT_LT(glm::distance(player.joint("LeftHand"), {0.2, height, 5.25}), 0.03);
    player.run_until([&] { return player.joint("Hips").z > 5.25; });
    EXPECT_GT(player.joint("Hips").y, height);
    player.run_until([&] { return player.base().time >= 0.7; });
    EXPECT_LT(glm::distance(player.position(), {0, 0, 6.7}), 0.03);
    EXPECT_THAT(states_over(1.0, player), ElementsAre("Vaulting", "Walk"));
    EXPECT_TRUE(player.body().is_grounded());
    EXPECT_NEAR(player.speed(), 3.0, 0.05);
  }
}

TEST_F(Parkour, TheVaultIsPredicted) {
  expect_predicted_vault(*wrapped("parkour.yaml"), "Vaulting");
}

}  // namespace
}  // namespace footfall
