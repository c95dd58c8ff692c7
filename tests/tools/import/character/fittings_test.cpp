#include <gmock/gmock.h>

#include "shared/motion/step.h"
#include "tests/support/error_text.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Index kBack = 1;
constexpr Index kHand = 2;

const std::string kRig = R"(
joints:
  Trunk: {position: [0, 1, 0], rotation: [0, 90, 0]}
  Back: {parent: Trunk, position: [0, 0.5, 0]}
  Hand: {parent: Back, position: [0.25, 0, 0]}
  Finger: {parent: Hand}
clips:
  Swap:
    length: 1
    loop: true
    events: [{name: Rifle, string: take, time: 0.25}, {name: Rifle, string: stow, time: 0.65}, {name: Drop, time: 0.85}]
)";

Character load_fitted(const std::string& text) {
  return load_character_text(kRig + text, "hero.yaml").character;
}

/// The joint that holds the first attachment after each tenth of a second.
std::vector<Index> sockets_over_a_second(const std::string& text) {
  const Archetype archetype(std::make_shared<const Character>(load_fitted(text)));
  const Attachment& attachment = archetype.character().attachments.front();
  EntityState state(archetype, {});
  const Level level;
  StepOutput output;
  std::vector<Index> joints;
  for (int tick = 0; tick < 10; ++tick) {
    step(archetype, state, {}, level, 0.1, output);
    joints.push_back(
        attachment.joint_at(archetype.animator().parameters(state.animator())[attachment.parameter]));
  }
  return joints;
}

TEST(Fittings, ACapsuleKeepsItsProportions) {
  EXPECT_EQ(load_fitted("capsule: {height: 3.6}").capsule, (Capsule{0.6, 3.6, 0.7, 45.0}));
  EXPECT_EQ(load_fitted("capsule: {radius: 0.5, step_height: 0, slope_limit: 60}").capsule,
            (Capsule{0.5, 1.8, 0.0, 60.0}));
}

TEST(Fittings, AHitboxReachesToAJointInItsOwnJointsSpace) {
  const std::vector<Hitbox> boxes =
      load_fitted(
          "hitboxes: {Arm: {joint: Trunk, to: Hand, radius: 0.1}, Hand: {from: [0, 1, 0], radius: 0.5}}")
          .hitboxes;
  EXPECT_EQ(boxes[0].from, glm::vec3(0.0f));
  EXPECT_LT(glm::distance(boxes[0].to, glm::vec3(0.25f, 0.5f, 0.0f)), 1e-6f);
  EXPECT_EQ(boxes[1], (Hitbox{"Hand", kHand, {0, 1, 0}, {0, 1, 0}, 0.5f}));
}

TEST(Fittings, FootIkFindsTheLegsOrIsToldThem) {
  const Character mannequin =
      load_character_text("model: mannequin\nclips: {}\nfoot_ik: true", "a.yaml").character;
  ASSERT_EQ(mannequin.foot_ik.legs.size(), 2);
  EXPECT_EQ(mannequin.skeleton[mannequin.foot_ik.legs[1].ankle].name, "RightFoot");
  EXPECT_EQ(load_fitted("foot_ik: {hips: Trunk, reach: 0.25, legs: [[Back, Hand, Finger]]}").foot_ik,
            (FootIk{0, {{1, 2, 3}}, 0.25f}));
  EXPECT_THAT(load_fitted("foot_ik: false").foot_ik.legs, ElementsAre());
}

TEST(Fittings, AnEventMovesAnAttachmentInItsOwnTick) {
  EXPECT_THAT(sockets_over_a_second(R"(
attachments:
  Gun:
    sockets: [Back, Hand]
    events: [{name: Rifle, string: take, to: Hand}, {name: Rifle, string: stow, clip: Swap, to: Back}])"),
              ElementsAre(kBack, kBack, kHand, kHand, kHand, kHand, kBack, kBack, kBack, kBack));
  EXPECT_THAT(sockets_over_a_second("attachments: {Gun: {sockets: [Hand, Back], events: {Drop: Back}}}"),
              ElementsAre(kHand, kHand, kHand, kHand, kHand, kHand, kHand, kHand, kBack, kBack));
}

TEST(Fittings, ARuleCanPutAnAttachmentAway) {
  EXPECT_EQ(sockets_over_a_second("attachments: {Gun: Hand}\ncontrols: [{Gun: -1}]").back(), kNone);
}

TEST(Fittings, FaultsAreNamed) {
  const std::pair<std::string, std::string> cases[] = {
      {"capsule: {height: 1, radius: 0.6}", "a radius of 0.5 at most"},
      {"capsule: {slope_limit: 90}", "89"},
      {"foot_ik: {hips: Trunk}", "no two legs"},
      {"foot_ik: {hips: Hand, legs: [[Back, Hand, Finger]]}", "'Back' is not below 'Hand'"},
      {"hitboxes: {Hnad: {radius: 1}}", "did you mean 'Hand'"},
      {"hitboxes: {Hand: {}}", "radius"},
      {"attachments: {Gun: []}", "needs a socket"},
      {"attachments: {Gun: {sockets: Hand, events: {Drop: Back}}}", "not among the attachment's 'sockets'"},
      {"attachments: {Gun: {sockets: Hand, events: {Dorp: Hand}}}", "did you mean 'Drop'"},
      {"attachments: {Gun: {sockets: Hand, events: [{name: Rifle, int: 3, to: Hand}]}}", "has that payload"},
      {"parameters: {Gun: bool}\nattachments: {Gun: Hand}", "is no int"}};
  for (const std::pair<std::string, std::string>& each : cases) {
    EXPECT_THAT(error_text([&] { return load_fitted(each.first); }),
                ::testing::AllOf(::testing::StartsWith("hero.yaml:1"), HasSubstr(each.second)));
  }
}

}  // namespace
}  // namespace footfall
