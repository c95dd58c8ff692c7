// Real controllers. Counts and speeds are from the corpus's README.

#include "tests/support/corpus.h"

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>

#include <gmock/gmock.h>

#include "tests/support/error_text.h"
#include "tests/tools/import/unity/graph/player.h"
#include "tools/import/humanoid/avatar.h"
#include "tools/import/unity/graph/import_unity.h"

namespace footfall {
namespace {

namespace fs = std::filesystem;

using Counts = std::pair<std::size_t, std::size_t>;  // Layers and states.

constexpr const char* kEthan =
    "standard-assets/Assets/Standard Assets/Characters/ThirdPersonCharacter/Animator/"
    "ThirdPersonAnimatorController.controller";

/// What Unity computed for Ethan's clips, in human scales a second: the corpus's second oracle.
constexpr double kWalkSpeed = 1.5584013;
constexpr double kRunSpeed = 5.6623173;

Character set_up(const std::string& file) {
  const fs::path root = corpus_folder() / "unity";
  return import_unity(root / file, {.project = root / *fs::path(file).begin()}).character;
}

std::vector<fs::path> controllers_below(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::recursive_directory_iterator(corpus_folder() / folder)) {
    if (is_unity_file(file) && file.extension() != ".anim") files.push_back(file);
  }
  return files;
}

Counts counts_of(const Character& character) {
  std::size_t states = 0;
  for (const Layer& layer : character.controller.layers) states += layer.states.size();
  return {character.controller.layers.size(), states};
}

/// The rows that read "| name | version | layers / states |".
std::map<std::string, Counts> published_counts() {
  std::map<std::string, Counts> counts;
  std::ifstream readme(corpus_folder() / "README.md");
  for (std::string line; std::getline(readme, line);) {
    Counts row;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): a wrong count fails the test.
    if (std::sscanf(line.c_str(), "|%*[^|]|%*[^|]| %zu / %zu |", &row.first, &row.second) != 2) continue;
    counts[line.substr(2, line.find(" |") - 2)] = row;
  }
  return counts;
}

/// Over two seconds, once any transition is over.
Player::Travel steady_speed(Player& player) {
  player.run(30);
  const Player::Travel travel = player.run(60);
  return {travel.forward / 2, travel.left / 2, travel.turn / 2};
}

void expect_state(Player& player, const std::string& parameter, double value, const std::string& state,
                  Index layer = 0) {
  player.set(parameter, value);
  player.run(10);
  EXPECT_EQ(player.state(layer), state) << parameter << " = " << value;
}

TEST(UnityCorpus, StandaloneControllersHaveTheirCountsAndSurviveRandomPlay) {
  SKIP_WITHOUT_CORPUS();
  const std::map<std::string, Counts> counts = published_counts();
  ASSERT_EQ(counts.size(), 42u);
  for (const auto& [name, expected] : counts) {
    SCOPED_TRACE(name);
    const Character character =
        import_unity(corpus_folder() / "unity-controllers/controllers" / (name + ".controller")).character;
    EXPECT_EQ(counts_of(character), expected);
    EXPECT_TRUE(Player(character).survives(10'000, 1));
  }
}

TEST(UnityCorpus, StandaloneOverrideControllersHaveTheCountsOfTheirBases) {
  SKIP_WITHOUT_CORPUS();
  const std::vector<fs::path> files = controllers_below("unity-controllers/overrides");
  ASSERT_EQ(files.size(), 6u);
  for (const fs::path& file : files) {
    SCOPED_TRACE(file);
    const std::map<char, Counts> by_project{
        {'R', {1, 4}}, {'V', {1, 16}}, {'F', {6, file.stem() == "Robot_Weapon" ? 18 : 20}}};
    const Character character =
        import_unity(file, {.project = corpus_folder() / "unity-controllers"}).character;
    EXPECT_EQ(counts_of(character), by_project.at(file.parent_path().filename().string().front()));
    EXPECT_TRUE(Player(character).survives(10'000, 2));
  }
}

TEST(UnityCorpus, EverySetUpSurvivesRandomPlay) {
  SKIP_WITHOUT_CORPUS();
  const std::vector<fs::path> files = controllers_below("unity");
  ASSERT_EQ(files.size(), 24u);
  for (const fs::path& file : files) {
    SCOPED_TRACE(file);
    const Character character = set_up(file.lexically_relative(corpus_folder() / "unity"));
    EXPECT_GT(counts_of(character).first, 0u);
    EXPECT_TRUE(Player(character).survives(10'000, 3));
  }
}

TEST(UnityCorpus, ABinaryControllerGetsTheMend) {
  SKIP_WITHOUT_CORPUS();
  EXPECT_THAT(error_text([] { return import_unity(controllers_below("unity-controllers/binary").at(0)); }),
              testing::HasSubstr("Force Text"));
}

TEST(UnityCorpus, EthanMovesByRootMotion) {
  SKIP_WITHOUT_CORPUS();
  const UnityImport imported = import_unity(corpus_folder() / "unity" / kEthan);
  ASSERT_THAT(imported.model, testing::EndsWith("Ethan.fbx"));
  const double scale = imported.avatar->human_scale();
  Player ethan(imported.character);
  ethan.set("OnGround", 1);
  EXPECT_NEAR(steady_speed(ethan).forward, 0.0, 0.02);
  for (const auto& [forward, speed] :
       {std::pair(0.5, kWalkSpeed * scale), std::pair(1.0, kRunSpeed * scale)}) {
    ethan.set("Forward", forward);
    const Player::Travel travel = steady_speed(ethan);
    EXPECT_NEAR(travel.forward, speed, 0.015 * speed);
    EXPECT_NEAR(travel.turn, 0.0, 0.05);
  }
  for (const double forward : {0.0, 0.5, 1.0}) {
    for (const double right : {1.0, -1.0}) {
      ethan.set("Forward", forward);
      ethan.set("Turn", right);
      EXPECT_THAT(-right * steady_speed(ethan).turn, testing::AllOf(testing::Gt(1.0), testing::Lt(3.0)))
          << "Forward " << forward << ", Turn " << right;
    }
  }
  expect_state(ethan, "OnGround", 0, "Airborne");
  expect_state(ethan, "OnGround", 1, "Grounded");
}

TEST(UnityCorpus, EthansMissingCrouchIsNamedAndCanBeReplaced) {
  SKIP_WITHOUT_CORPUS();
  const fs::path file = corpus_folder() / "unity" / kEthan;
  EXPECT_THAT(error_text([&] { return import_unity(file, {.strict = true}); }),
              testing::HasSubstr("clips 'HumanoidCrouchIdle', 'HumanoidCrouchWalk'"));
  const fs::path walk = file.parent_path() / "../Animation/HumanoidWalk.anim";
  const UnityImport imported = import_unity(file, {.replacements = {{"HumanoidCrouchWalk", walk}}});
  Player ethan(imported.character);
  ethan.set("OnGround", 1);
  ethan.set("Forward", 1);
  expect_state(ethan, "Crouch", 1, "Crouching");
  // The tree plays it at twice its speed.
  EXPECT_NEAR(steady_speed(ethan).forward, 2 * kWalkSpeed * imported.avatar->human_scale(), 0.05);
}

TEST(UnityCorpus, TheTorsoLayerPlaysOverTheWalk) {
  SKIP_WITHOUT_CORPUS();
  Player man(
      set_up("standard-assets/Assets/Characters/Animations/Controllers/MaleCharacterHumanoid.controller"));
  man.set("Forward", 0.5);
  expect_state(man, "Moving", 1, "Movement 0");
  const double speed = steady_speed(man).forward;
  EXPECT_GT(speed, 1.0);
  expect_state(man, "Torch", 1, "Holding Torch", 1);
  EXPECT_NEAR(steady_speed(man).forward, speed, 0.1);
  expect_state(man, "Moving", 0, "StandingStill");
  expect_state(man, "Wave", 1, "Wave");
}

TEST(UnityCorpus, StarterAssetsJumpsAndLands) {
  SKIP_WITHOUT_CORPUS();
  Player robot(
      set_up("starter-assets/Assets/StarterAssets/ThirdPersonController/Character/Animations/"
             "StarterAssetsThirdPerson.controller"));
  robot.set("MotionSpeed", 1);
  expect_state(robot, "Speed", 4, "Idle Walk Run Blend");
  EXPECT_NEAR(robot.weight("Walk_N"), 0.5, 1e-4);
  EXPECT_NEAR(robot.weight("Run_N"), 0.5, 1e-4);
  robot.set("Grounded", 0);
  expect_state(robot, "Jump", 1, "JumpStart");
  robot.run(30);
  expect_state(robot, "Jump", 0, "InAir");
  expect_state(robot, "Grounded", 1, "JumpLand");
  robot.run(30);
  EXPECT_EQ(robot.state(), "Idle Walk Run Blend");
}

TEST(UnityCorpus, CameronWalksEachWay) {
  SKIP_WITHOUT_CORPUS();
  Player cameron(set_up("cameron/Shared Assets/Cameron/Model/CameronSimpleController.controller"));
  cameron.set("MotionScale", 1);
  expect_state(cameron, "Walking", 1, "Walk");
  for (const double way : {1.0, -1.0}) {
    cameron.set("DirX", 0);
    cameron.set("DirZ", way);
    EXPECT_NEAR(steady_speed(cameron).forward, way * 0.68, 0.07);
    cameron.set("DirX", way);
    cameron.set("DirZ", 0);
    EXPECT_NEAR(steady_speed(cameron).left, -way * 0.45, 0.07);
  }
  expect_state(cameron, "Running", 1, "Run");
  expect_state(cameron, "Jump", 1, "Running Jump");
}

TEST(UnityCorpus, JammoChangesMoodFromAnyState) {
  SKIP_WITHOUT_CORPUS();
  Player jammo(
      set_up("jammo-generic/Assets/_Project/Jammo-Character/Animations/AnimatorController_Jamo.controller"));
  expect_state(jammo, "angry", 1, "AngryStatus");
  expect_state(jammo, "happy", 1, "HappyStatus");
}

TEST(UnityCorpus, ParkourWalksFallsAndLands) {
  SKIP_WITHOUT_CORPUS();
  Player runner(set_up("mixamo-parkour/Assets/Dynamic Parkour System/Model/Animator Controller.controller"));
  runner.set("Released", 0);
  runner.set("AnimSpeed", 1);
  expect_state(runner, "Velocity", 1.5, "Walk");
  EXPECT_GT(steady_speed(runner).forward, 1.3);
  runner.set("Land", 0);
  expect_state(runner, "onAir", 1, "Fall Idle");
  expect_state(runner, "Land", 1, "Fall A Land To Run Forward");
}

TEST(UnityCorpus, AChainOfOverridesEndsOnTheTopmostClips) {
  SKIP_WITHOUT_CORPUS();
  const Character top =
      set_up("override-chain/Test~/AnimatorParser/TwoLayerOverrideController.overrideController");
  EXPECT_EQ(top.controller.layers.size(), 22u);
  EXPECT_NE(index_by_name(top.clips, "Animate2ToVariable"), kNone);
  for (const char* replaced : {"Animate0To100", "Animate1To100", "Animate1ToVariable"}) {
    EXPECT_EQ(index_by_name(top.clips, replaced), kNone) << replaced;
  }
}

}  // namespace
}  // namespace footfall
