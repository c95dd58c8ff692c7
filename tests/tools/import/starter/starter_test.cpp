#include <algorithm>
#include <filesystem>

#include <gmock/gmock.h>

#include "shared/motion/step.h"
#include "tests/support/corpus.h"
#include "tests/support/temp_folder.h"
#include "tools/import/starter/guess_controls.h"
#include "tools/import/starter/starter_file.h"
#include "tools/import/starter/wording.h"

namespace footfall {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;

std::string guessed(const std::string& file) {
  return starter::guess_controls(load_character_text(file, "a.yaml").character);
}

/// Metres covered in the third second of holding the stick.
glm::dvec3 travel_with(const Character& character, glm::vec2 move) {
  const Archetype archetype(std::make_shared<const Character>(character));
  EntityState state(archetype, {});
  const Level level;
  StepOutput output;
  glm::dvec3 travel(0.0);
  for (int tick = 0; tick < 90; ++tick) {
    step(archetype, state, {.move = move}, level, 1.0 / 30.0, output);
    if (tick >= 60) travel += output.displacement;
  }
  return travel;
}

Character with_guessed_controls(const std::string& file) {
  return load_character_text(file + "\n" + guessed(file), "a.yaml").character;
}

std::string cart(const std::string& name, const std::string& end) {
  return "  " + name + ": {length: 1, loop: true, joints: {Hips: {position: [[0, [0, 0, 0]], [1, " + end +
         "]]}}}\n";
}

const std::string kCarts = "joints: {Hips: }\nclips:\n" + cart("Still", "[0, 0, 0]") +
                           cart("Slow", "[0, 0, 1]") + cart("Fast", "[0, 0, 4]") +
                           cart("Back", "[0, 0, -1]") + cart("Left", "[1, 0, 0]") +
                           cart("Right", "[-1, 0, 0]");

TEST(Starter, DrivesASpeedThatItKnowsByTheClipsAlone) {
  const Character character = with_guessed_controls(
      kCarts +
      "parameters: {走る: float}\nstates: {Go: {blend: 走る, children: {Still: 0, Slow: 10, Fast: 30}}}");
  EXPECT_LT(glm::distance(travel_with(character, {1, 0}), {-1, 0, 0}), 0.01);
}

TEST(Starter, TellsTheAxesOfAStrafingTreeApartAndTheirSigns) {
  const Character character = with_guessed_controls(kCarts + R"(
parameters: {A: float, B: float}
states:
  Go: {blend: [A, B], children: {Still: [0, 0], Slow: [1, 0], Back: [-1, 0], Left: [0, 1], Right: [0, -1]}})");
  EXPECT_LT(glm::distance(travel_with(character, {1, 0}), {-1, 0, 0}), 0.01);
  EXPECT_LT(glm::distance(travel_with(character, {0, -1}), {0, 0, -1}), 0.01);
}

TEST(Starter, MovesACharacterWhoseClipsPlayInPlace) {
  const Character character = with_guessed_controls(
      "clips: {A: {length: 1}, B: {length: 1}}\nparameters: {moveSpeed: float}\n"
      "states: {Go: {blend: moveSpeed, children: [A, B]}}");
  EXPECT_LT(glm::distance(travel_with(character, {0, 1}), {0, 0, 2}), 0.01);
}

TEST(Starter, TakesThresholdsThatLookLikeSpeedsForSpeeds) {
  const Character character = with_guessed_controls(
      "clips: {A: {length: 1}}\nparameters: {Speed: float}\n"
      "states: {Go: {blend: Speed, children: [{clip: A, at: 0}, {clip: A, at: 1.5}, {clip: A, at: 6}]}}");
  EXPECT_LT(glm::distance(travel_with(character, {0, 1}), {0, 0, 1.5}), 0.01);
}

TEST(Starter, AJumpComesDownThoughItsClipSetsItsOwnHeight) {
  const Archetype archetype(std::make_shared<const Character>(with_guessed_controls(R"(
joints: {Hips: }
clips: {Air: {length: 1, loop: true, bake: [], joints: {Hips: {position: [0, 1, 0]}}}}
parameters: {OnGround: bool})")));
  EntityState state(archetype, {});
  const Level level;
  StepOutput output;
  double highest = 0.0;
  for (int tick = 0; tick < 60; ++tick) {
    step(archetype, state, {.buttons = tick == 2 ? 1u : 0u}, level, 1.0 / 30.0, output);
    highest = std::max(highest, state.root().position.y);
  }
  EXPECT_NEAR(highest, 5.0 * 5.0 / (2.0 * 9.81), 0.2);
  EXPECT_NEAR(state.root().position.y, 0.0, 1e-6);
}

TEST(Starter, GoesByNamesAndListsWhatItLeaves) {
  const std::string file =
      "clips: {A: {length: 1, curves: {StepSpeed: 1}}}\nstates: {A: {clip: A, speed_parameter: "
      "Tempo}}\nparameters:\n"
      "  {isGrounded: bool, Heavy Attack: trigger, Tempo: float, StepSpeed: float, Mood: int, \"it's: #1\": "
      "trigger}";
  const std::string controls = guessed(file);
  EXPECT_THAT(controls, HasSubstr("- isGrounded: grounded\n"));
  EXPECT_THAT(controls, HasSubstr("pressed(heavy_attack)"));
  EXPECT_THAT(controls, HasSubstr("- Tempo: \"1\"\n"));
  EXPECT_THAT(controls, HasSubstr("#   Mood\n"));
  EXPECT_THAT(controls, Not(HasSubstr("StepSpeed")));
  EXPECT_THAT(with_guessed_controls(file).controls.buttons, ::testing::ElementsAre("heavy_attack", "jump"));
}

TEST(Starter, WritesAnyTextSoThatItReadsBack) {
  for (const std::string text : {"a: b", "#a", "null", "a\"b\\", " a ", "*a", "[a], b", "走る"}) {
    EXPECT_EQ(load_character_text("clips: {}\nname: " + starter::yaml_text(text), "a.yaml").character.name,
              text);
  }
}

Character through_starter(const fs::path& controller, bool with_examples = false) {
  const TempFolder folder;
  const fs::path file = folder.path() / "hero.yaml";
  std::string text = starter_file(load_character(controller.string()), {file, controller});
  const std::size_t examples = text.find("# foot_ik");
  for (std::size_t at = examples; with_examples && at != std::string::npos; at = text.find("# ", at)) {
    text.erase(at, 2);
  }
  return load_character_text(text, file.string()).character;
}

TEST(Starter, EveryControllerOfTheCorpusGetsAFileThatLoads) {
  SKIP_WITHOUT_CORPUS();
  int count = 0;
  for (const auto& entry :
       fs::recursive_directory_iterator(corpus_folder() / "unity-controllers/controllers")) {
    if (entry.path().extension() != ".controller") continue;
    EXPECT_NO_THROW(static_cast<void>(through_starter(entry.path()))) << entry.path();
    ++count;
  }
  EXPECT_EQ(count, 42);
}

TEST(Starter, RealCharactersFollowTheStickAtOnce) {
  SKIP_WITHOUT_CORPUS();
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(corpus_folder() / "unity")) {
    const std::string name = entry.path().filename().string();
    if (name != "ThirdPersonAnimatorController.controller" && name != "StarterAssetsThirdPerson.controller")
      continue;
    const Character character = through_starter(entry.path(), true);
    const glm::dvec3 travel = travel_with(character, {1, 0});
    EXPECT_LT(travel.x, -1.0) << name;
    EXPECT_NEAR(travel.z, 0.0, 0.2) << name;
    EXPECT_EQ(character.attachments.size(), 1);
    ++count;
  }
  EXPECT_EQ(count, 2);
}

}  // namespace
}  // namespace footfall
