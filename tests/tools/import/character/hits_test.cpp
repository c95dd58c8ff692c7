#include <gmock/gmock.h>

#include "shared/motion/nearest.h"
#include "tests/support/corpus.h"
#include "tests/support/error_text.h"
#include "tools/import/character/load_character.h"
#include "tools/import/source/files.h"

namespace footfall {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

const std::string kPerson = "model: mannequin\nclips: {Idle: Idle}\n";

const std::string kFighter = R"(
joints: {Hand: }
clips:
  Cut:
    length: 2
    loop: false
    curves: {Edge: 1}
    events: [{name: Trail, time: 0.1, string: on}, {name: Hit, time: 1, float: 0.5}, {name: Trail, time: 1.5}]
parameters: {Hurt: trigger, Speed: float}
states: {Cut: {clip: Cut, tag: Attack}}
)";

LoadedCharacter load_armed(const std::string& text) {
  return load_character_text(text, "hero.yaml");
}

std::string sword(const std::string& keys) {
  return "weapons: {Sword: {joint: Hand, radius: 0.1, " + keys + "}}";
}

/// Each joint that carries a hitbox lies in one, at rest.
void expect_fit(const Character& character) {
  ASSERT_THAT(character.hitboxes, SizeIs(17));
  const std::vector<glm::dmat4> rest = model_matrices(character.skeleton, rest_pose(character.skeleton));
  for (const Hitbox& carried : character.hitboxes) {
    const glm::dvec3 joint = rest[carried.joint][3];
    const auto holds = [&](const Hitbox& box) {
      const Segment axis{rest[box.joint] * glm::dvec4(box.from, 1.0),
                         rest[box.joint] * glm::dvec4(box.to, 1.0)};
      return glm::length(nearest({joint, joint}, axis).offset) <= box.radius;
    };
    EXPECT_TRUE(std::ranges::any_of(character.hitboxes, holds)) << carried.name;
    EXPECT_THAT(carried.radius, ::testing::AllOf(::testing::Gt(0.03f), ::testing::Lt(0.2f))) << carried.name;
  }
}

TEST(Hitboxes, AHumanoidHasThemUnlessItSaysOtherwise) {
  const Character person = load_armed(kPerson).character;
  expect_fit(person);
  EXPECT_EQ(load_armed(kPerson + "hitboxes: humanoid").character.hitboxes, person.hitboxes);
  EXPECT_THAT(load_armed(kPerson + "hitboxes: none").character.hitboxes, IsEmpty());
  EXPECT_THAT(load_armed(kPerson + "hitboxes: {Head: {radius: 1}}").character.hitboxes, SizeIs(1));
  EXPECT_THAT(load_armed(kFighter).character.hitboxes, IsEmpty());
}

TEST(Hitboxes, GeneratedOnesCanBeChangedDroppedAndAddedTo) {
  Hitbox head = load_armed(kPerson).character.hitboxes.front();
  head.radius = 0.25f;
  const std::vector<Hitbox> boxes =
      load_armed(kPerson +
                 "hitboxes: {Head: {radius: 0.25}, Neck: false, humanoid: true, BackSocket: {radius: 0.2}}")
          .character.hitboxes;
  ASSERT_THAT(boxes, SizeIs(17));
  EXPECT_EQ(boxes.front(), head);
  EXPECT_EQ(index_by_name(boxes, "Neck"), kNone);
  EXPECT_EQ(boxes.back().name, "BackSocket");
}

TEST(Hitboxes, ImportedHumanoidsGetThemWithNoCharacterFile) {
  SKIP_WITHOUT_CORPUS();
  const std::filesystem::path folder =
      corpus_folder() / "unity/standard-assets/Assets/Standard Assets/Characters/ThirdPersonCharacter";
  expect_fit(load_character(folder / "Animator/ThirdPersonAnimatorController.controller").character);
  expect_fit(load_character(folder / "Models/Ethan.fbx").character);
}

TEST(Weapons, EventsBecomeStretchesOfTheirClip) {
  const auto window = [](const std::string& during) {
    return load_armed(kFighter + sword("during: " + during)).character.weapons.at(0).clips;
  };
  EXPECT_THAT(window("{event: {name: Hit, float: 0.5}, before: 0.5, after: 9}"),
              ElementsAre(ClipWindow{0, 0.25, 1.0}));
  EXPECT_THAT(window("{open: {name: Trail, string: on}, close: Trail}"),
              ElementsAre(ClipWindow{0, 0.05, 0.75}));
}

TEST(Weapons, AVictimsTriggerMayBeAnotherCharacters) {
  EXPECT_THAT(load_armed(kFighter + sword("during: {tag: Attack}, on_hit: {victim: Hrut}")).warnings,
              ::testing::Contains(HasSubstr("no trigger 'Hrut'")));
}

TEST(Weapons, TheManualsExamplesLoad) {
  const std::string page = read_text_file(FOOTFALL_DOCS "/hits.md");
  int examples = 0;
  for (std::size_t at = page.find("```yaml"); at != std::string::npos;
       at = page.find("```yaml", at), ++examples) {
    at = page.find('\n', at);
    EXPECT_THAT(load_armed(page.substr(at, page.find("```", at) - at)).warnings, IsEmpty());
  }
  EXPECT_EQ(examples, 2);
}

TEST(Weapons, FaultsAreNamed) {
  const std::pair<std::string, std::string> cases[] = {
      {"hitboxes: humanoid", "not known as a humanoid"},
      {"hitboxes: humaniod", "did you mean 'humanoid'"},
      {"hitboxes: {Tail: false}", "hitbox 'Tail'"},
      {sword("to: [0, 1, 0]"), "during"},
      {sword("during: []"), "needs a window"},
      {sword("during: {from: 0.1}"), "needs one of"},
      {sword("during: {state: Cat}"), "did you mean 'Cut'"},
      {sword("during: {state: Cut, from: 0.5, to: 0.4}"), "0.5"},
      {sword("during: {state: Cut, before: 1}"), "before"},
      {sword("during: {event: {name: Hit, int: 3}}"), "has that payload"},
      {sword("during: [{curve: Edge}, {curve: Edge}]"), "one curve at most"},
      {sword("during: {tag: Attack}, on_hit: {attacker: Speed}"), "trigger"},
      {"guards: {Atack: block}", "did you mean 'Attack'"},
      {"guards: {Attack: {block: 400}}", "360"}};
  for (const std::pair<std::string, std::string>& each : cases) {
    EXPECT_THAT(error_text([&] { return load_armed(kFighter + each.first); }),
                ::testing::AllOf(::testing::StartsWith("hero.yaml:11"), HasSubstr(each.second)));
  }
}

}  // namespace
}  // namespace footfall
