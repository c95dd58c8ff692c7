#include "shared/motion/foot_planter.h"

#include <gtest/gtest.h>

#include "tests/shared/motion/yard.h"
#include "tests/support/character_builder.h"

namespace footfall {
namespace {

constexpr Index kHips = 0;
constexpr std::array<Index, 2> kAnkles = {3, 6};
constexpr double kAnkleHeight = 0.1;

/// It stands astride with bent knees: one ankle 0.2 m ahead of the root, and one 0.2 m behind.
Character biped() {
  CharacterBuilder build;
  build.character.skeleton[kHips].rest.translation.y = 0.9f;
  build.character.foot_ik.hips = kHips;
  for (const float side : {1.0f, -1.0f}) {
    const std::string name = side > 0.0f ? "Left" : "Right";
    const Index hip = build.joint(name + "Hip", kHips, {0.1f * side, 0, 0});
    const Index knee = build.joint(name + "Knee", hip, {0, -0.4f, 0.1f * side + 0.15f});
    const Index ankle = build.joint(name + "Ankle", knee, {0, -0.4f, 0.1f * side - 0.15f});
    build.character.foot_ik.legs.push_back({.hip = hip, .knee = knee, .ankle = ankle});
  }
  return build.character;
}

class FootPlanting : public testing::Test {
 protected:
  FootPlanting() {
    for (const glm::dmat4& matrix : model_matrices(character.skeleton, rest_pose(character.skeleton))) {
      rest.push_back({.position = glm::vec3(matrix[3])});
    }
  }

  [[nodiscard]] std::vector<JointPose> planted(const Level& level, const Root& root,
                                               double scale = 1.0) const {
    std::vector<JointPose> joints = rest;
    planter.plant(level, root, scale, joints);
    return joints;
  }

  const Character character = biped();
  const FootPlanter planter{character};
  std::vector<JointPose> rest;
};

TEST_F(FootPlanting, LeavesThePoseAloneOnTheLevelInTheAirAndOverADrop) {
  EXPECT_EQ(planted(Level(), {}), rest);
  EXPECT_EQ(planted(Level(Yard().plan), {}), rest);
  EXPECT_EQ(planted(Level(Yard().slope(20).plan), {{0, 2, 4}}), rest);
  EXPECT_EQ(planted(Level(Yard().block(-1, 0, 3).plan), {{0, 3, 0}}), rest);
}

TEST_F(FootPlanting, LaysBothSolesOnASlopeAtAnyYawAndScale) {
  const double angle = to_radians(25.0);
  const glm::dvec3 normal{0, std::cos(angle), -std::sin(angle)};
  for (const double yaw : {0.0, 1.0, 3.0}) {
    for (const double scale : {0.8, 1.2}) {
      Pawn pawn(Yard().slope(25), 30);
      pawn.scale = scale;
      pawn.run(1, {0, 0, 4});
      const Root root{pawn.feet(), yaw};
      const std::vector<JointPose> joints = planted(pawn.level, root, scale);
      for (const Index ankle : kAnkles) {
        const glm::dvec3 place = to_world(root, glm::dvec3(joints[ankle].position) * scale);
        EXPECT_NEAR(glm::dot(place - glm::dvec3(0, 0, 1), normal), kAnkleHeight * scale, 1e-4);
        EXPECT_NEAR(glm::distance(rotate_by_yaw(joints[ankle].rotation * glm::vec3(0, 1, 0), yaw), normal), 0,
                    1e-4);
        EXPECT_NEAR(glm::distance(joints[ankle].position, joints[ankle - 1u].position),
                    glm::distance(rest[ankle].position, rest[ankle - 1u].position), 1e-5);
      }
    }
  }
}

TEST_F(FootPlanting, SetsEachFootOnItsTreadAndLowersTheHips) {
  const std::vector<JointPose> joints = planted(Level(Yard().block(0, 2, 0.2).plan), {{0, 0.2, 0}});
  EXPECT_NEAR(joints[kAnkles[0]].position.y, kAnkleHeight, 1e-5);
  EXPECT_NEAR(joints[kAnkles[1]].position.y, kAnkleHeight - 0.2, 1e-5);
  EXPECT_NEAR(joints[kHips].position.y, 0.9 - 0.2, 1e-5);
}

TEST_F(FootPlanting, NothingPopsOnStairs) {
  // The steepest that a foot may rise is one stair within one cell: 8 cm if it stands, 40 cm if it swings.
  for (const auto& [lift, cell] : {std::pair(0.0f, 0.08), {0.1f, 0.4}}) {
    for (const Index ankle : kAnkles) rest[ankle].position.y += lift;
    Pawn pawn(Yard().stairs(4, 0.17, 0.4), 200, {0, 0, 0});
    std::array<double, 2> last{kAnkleHeight + lift, kAnkleHeight + lift};
    while (pawn.feet().z < 4.0) {
      pawn.tick({0, 0, 1});
      const std::vector<JointPose> joints = planted(pawn.level, pawn.body.root);
      for (std::size_t i = 0; i < 2; ++i) {
        const double height = pawn.feet().y + joints[kAnkles[i]].position.y;
        ASSERT_NEAR(height, last[i], 0.005 * 0.17 / cell + 1e-4) << pawn.feet().z;
        last[i] = height;
      }
    }
    EXPECT_NEAR(last[0], 4 * 0.17 + kAnkleHeight + lift, 1e-5);
  }
}

}  // namespace
}  // namespace footfall
