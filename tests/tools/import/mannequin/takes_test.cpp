#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "tools/import/mannequin/mannequin.h"

namespace footfall {
namespace {

constexpr std::size_t kSteps = 240;
constexpr double kTouching = 2e-6;  // Metres: the rounding of a float.
const std::vector<std::string> kSides{"Left", "Right"};

const SourceFile& source() {
  static const auto mannequin = make_mannequin_source();
  return *mannequin;
}

Index joint(const std::string& name) {
  return index_by_name(source().skeleton, name);
}

using Frame = std::vector<glm::dmat4>;

glm::dvec3 at(const Frame& frame, const std::string& name, const glm::dvec3& offset = glm::dvec3(0.0)) {
  return frame.at(joint(name)) * glm::dvec4(offset, 1.0);
}

/// Heel, ball and tip: the points that lie on the ground at rest.
std::vector<glm::dvec3> sole(const Frame& frame, const std::string& side) {
  return {at(frame, side + "Foot", {0.0, -0.08, -0.06}),
          at(frame, side + "Toes") - glm::dvec3(0.0, 0.02, 0.0),
          at(frame, side + "ToesEnd") - glm::dvec3(0.0, 0.02, 0.0)};
}

bool touches(const Frame& frame, const std::string& side) {
  return std::ranges::any_of(sole(frame, side), [](const glm::dvec3& point) { return point.y < kTouching; });
}

struct Film {
  double seconds = 0.0;
  std::vector<Frame> frames;  ///< kSteps + 1, from the start to the end.

  [[nodiscard]] double interval() const { return seconds / kSteps; }
  [[nodiscard]] glm::dvec3 travel() const { return at(frames.back(), "Hips") - at(frames.front(), "Hips"); }
};

const std::map<std::string, Film>& films() {
  static const auto all = [] {
    std::map<std::string, Film> by_name;
    std::vector<Transform> locals(source().skeleton.size());
    for (std::size_t take = 0; take < source().takes.size(); ++take) {
      Film& film = by_name[source().takes[take].name];
      film.seconds = source().takes[take].end;
      for (std::size_t step = 0; step <= kSteps; ++step) {
        source().sample(take, film.interval() * static_cast<double>(step), locals);
        film.frames.push_back(model_matrices(source().skeleton, locals));
      }
    }
    return by_name;
  }();
  return all;
}

/// Each gait's velocity. The character's left is +X.
std::map<std::string, glm::dvec3> gaits() {
  const std::map<std::string, glm::dvec3> directions{
      {"", {0, 0, 1}},      {"ForwardLeft", {1, 0, 1}}, {"Left", {1, 0, 0}},   {"BackLeft", {1, 0, -1}},
      {"Back", {0, 0, -1}}, {"BackRight", {-1, 0, -1}}, {"Right", {-1, 0, 0}}, {"ForwardRight", {-1, 0, 1}}};
  std::map<std::string, glm::dvec3> velocities;
  for (const auto& [suffix, direction] : directions) {
    velocities["Walk" + suffix] = 1.5 * glm::normalize(direction);
    velocities["Run" + suffix] = 4.2 * glm::normalize(direction);
  }
  for (const std::string& side : kSides) {
    const double radians = to_radians(side == "Left" ? 112.5 : -112.5);
    for (const std::string& suffix : {"Far" + side, "BackFar" + side}) {
      velocities["Walk" + suffix] = 1.5 * glm::dvec3(std::sin(radians), 0.0, std::cos(radians));
      velocities["Run" + suffix] = 4.2 / 1.5 * velocities["Walk" + suffix];
    }
  }
  return velocities;
}

/// How far apart two frames' joints are at worst, once the second is moved back by `travel`.
double mismatch(const Frame& a, const Frame& b, const glm::dvec3& travel = glm::dvec3(0.0)) {
  double worst = 0.0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    worst = std::max(worst, glm::distance(glm::dvec3(a[i][3]) + travel, glm::dvec3(b[i][3])));
  }
  return worst;
}

TEST(MannequinRig, StandsInATPoseFacingForward) {
  const Frame rest = model_matrices(source().skeleton, rest_pose(source().skeleton));
  EXPECT_NEAR(at(rest, "HeadTop").y, 1.8, 1e-6);
  EXPECT_LT(at(rest, "RightHand").x, -0.7);
  EXPECT_EQ(at(rest, "LeftHand").x, -at(rest, "RightHand").x);
  for (const std::string& side : kSides) {
    EXPECT_EQ(at(rest, side + "Hand").y, at(rest, side + "UpperArm").y);
    EXPECT_GT(at(rest, side + "Toes").z, at(rest, side + "Foot").z);
    for (const glm::dvec3& point : sole(rest, side)) EXPECT_NEAR(point.y, 0.0, kTouching);
  }
}

TEST(MannequinTakes, LeaveUndeclaredChannelsAtRestSoThatBonesKeepTheirLengths) {
  const Skeleton& skeleton = source().skeleton;
  std::vector<Transform> locals(skeleton.size());
  for (std::size_t take = 0; take < source().takes.size(); ++take) {
    source().sample(take, 0.63 * source().takes[take].end, locals);
    for (std::size_t i = 0; i < skeleton.size(); ++i) {
      SCOPED_TRACE(source().takes[take].name + " " + skeleton[i].name);
      const AnimatedChannels& animated = source().takes[take].animated.at(i);
      EXPECT_TRUE(!animated.translation || i == joint("Hips"));
      EXPECT_TRUE(animated.translation || locals[i].translation == skeleton[i].rest.translation);
      EXPECT_TRUE(animated.rotation || locals[i].rotation == skeleton[i].rest.rotation);
      EXPECT_EQ(locals[i].scale, glm::vec3(1.0f));
      EXPECT_NEAR(glm::length(locals[i].rotation), 1.0f, 1e-6f);
    }
  }
}

TEST(MannequinTakes, HoldTheirEndsOutsideTheirSpan) {
  const std::size_t attack = index_by_name(source().takes, "Attack");
  std::vector<Transform> end(source().skeleton.size());
  std::vector<Transform> beyond(end.size());
  source().sample(attack, source().takes[attack].end, end);
  source().sample(attack, 100.0, beyond);
  EXPECT_EQ(end, beyond);
}

TEST(MannequinTakes, FeetNeitherSinkNorSlide) {
  for (const auto& [name, film] : films()) {
    double lowest = 0.0;
    double fastest = 0.0;
    for (const std::string& side : kSides) {
      for (std::size_t step = 0; step < kSteps; ++step) {
        const auto from = sole(film.frames[step], side);
        const auto to = sole(film.frames[step + 1], side);
        for (std::size_t i = 0; i < from.size(); ++i) {
          lowest = std::min(lowest, from[i].y);
          if (std::max(from[i].y, to[i].y) > kTouching) continue;
          fastest = std::max(fastest, glm::distance(from[i], to[i]) / film.interval());
        }
      }
    }
    EXPECT_GT(lowest, -kTouching) << name;
    EXPECT_LT(fastest, 0.003) << name;
  }
}

TEST(MannequinTakes, KneesBendForwardAndNeverLock) {
  for (const auto& [name, film] : films()) {
    for (const std::string& side : kSides) {
      for (const Frame& frame : film.frames) {
        const glm::dvec3 thigh = at(frame, side + "LowerLeg") - at(frame, side + "UpperLeg");
        const glm::dvec3 shin = at(frame, side + "Foot") - at(frame, side + "LowerLeg");
        const glm::dvec3 foot_left = frame[joint(side + "Foot")][0];
        const double bend = std::atan2(glm::dot(glm::cross(thigh, shin), foot_left), glm::dot(thigh, shin));
        ASSERT_GT(to_degrees(bend), 7.0) << name;
        ASSERT_LT(to_degrees(bend), 130.0) << name;
      }
    }
  }
}

TEST(MannequinTakes, NoJointJerks) {
  // 40 g. A sprinting foot takes less, and a pop of 2 cm between samples more, in any take under 1.5 s.
  for (const auto& [name, film] : films()) {
    double hardest = 0.0;
    for (std::size_t step = 1; step < kSteps; ++step) {
      for (std::size_t i = 0; i < source().skeleton.size(); ++i) {
        const auto position = [&, &frames = film.frames](std::size_t frame) { return frames[frame][i][3]; };
        hardest =
            std::max(hardest, glm::length(position(step - 1) - 2.0 * position(step) + position(step + 1)));
      }
    }
    EXPECT_LT(hardest / (film.interval() * film.interval()), 400.0) << name;
  }
}

TEST(MannequinTakes, LegsKeepApart) {
  const auto leg = [](const Frame& frame, const std::string& side) {
    std::vector<glm::dvec3> points;
    glm::dvec3 from = at(frame, side + "UpperLeg");
    for (const char* part : {"LowerLeg", "Foot", "ToesEnd"}) {
      const glm::dvec3 to = at(frame, side + part);
      for (const double share : {0.25, 0.5, 0.75, 1.0}) points.push_back(from + share * (to - from));
      from = to;
    }
    return points;
  };
  for (const auto& [name, film] : films()) {
    double nearest = 1.0;
    for (std::size_t step = 0; step < kSteps; step += 4) {
      const auto right = leg(film.frames[step], "Right");
      for (const glm::dvec3& a : leg(film.frames[step], "Left")) {
        for (const glm::dvec3& b : right) nearest = std::min(nearest, glm::distance(a, b));
      }
    }
    EXPECT_GT(nearest, 0.11) << name;  // Two shins, side by side.
  }
}

TEST(MannequinTakes, LoopsClose) {
  const std::set<std::string> once{"Duck", "TakeOff", "Land", "Draw", "Holster"};
  for (const auto& [name, film] : films()) {
    if (name.starts_with("Turn") || once.contains(name)) continue;
    EXPECT_LT(mismatch(film.frames.front(), film.frames.back(), film.travel()), 1e-5) << name;
  }
}

TEST(MannequinTakes, EachStartsWhereTheOneBeforeItEnds) {
  const std::vector<std::string> chain{"Idle", "TakeOff", "Jump",  "Land", "Draw",
                                       "Aim",  "Holster", "Stand", "Duck", "Crouch"};
  for (std::size_t i = 1; i < chain.size(); ++i) {
    EXPECT_LT(mismatch(films().at(chain[i - 1]).frames.back(), films().at(chain[i]).frames.front()), 0.005)
        << chain[i];
  }
}

TEST(MannequinGaits, TravelSteadilyWithTheHeadFacingForward) {
  for (const auto& [name, velocity] : gaits()) {
    const Film& film = films().at(name);
    EXPECT_LT(glm::distance(film.travel() / film.seconds, velocity), 1e-5) << name;
    for (std::size_t step = 0; step < kSteps; ++step) {
      const glm::dvec3 moved = at(film.frames[step + 1], "Hips") - at(film.frames[step], "Hips");
      ASSERT_NEAR(glm::dot(moved / film.interval(), glm::normalize(velocity)), glm::length(velocity), 1e-3)
          << name;
      ASSERT_GT(film.frames[step][joint("Head")][2].z, 0.99) << name;
    }
  }
}

TEST(MannequinGaits, AllLandTheLeftFootAtTheStartAndTheRightHalfWay) {
  for (const auto& [name, velocity] : gaits()) {
    const std::vector<Frame>& frames = films().at(name).frames;
    EXPECT_FALSE(touches(frames[kSteps - 1], "Left")) << name;
    EXPECT_TRUE(touches(frames[0], "Left")) << name;
    EXPECT_FALSE(touches(frames[kSteps / 2 - 1], "Right")) << name;
    EXPECT_TRUE(touches(frames[kSteps / 2], "Right")) << name;
  }
}

TEST(MannequinGaits, RunsFlyAndWalksDoNot) {
  for (const auto& [name, velocity] : gaits()) {
    const auto flying = std::ranges::count_if(films().at(name).frames, [](const Frame& frame) {
      return !touches(frame, "Left") && !touches(frame, "Right");
    });
    EXPECT_NEAR(static_cast<double>(flying) / kSteps, name.starts_with("Run") ? 0.45 : 0.0, 0.05) << name;
  }
}

TEST(MannequinGaits, ArmsSwingAgainstTheLegs) {
  for (const char* name : {"Walk", "Run"}) {
    const Frame& frame = films().at(name).frames[kSteps * 9 / 10];
    EXPECT_GT(at(frame, "LeftFoot").z, at(frame, "RightFoot").z + 0.4) << name;
    EXPECT_GT(at(frame, "RightHand").z, at(frame, "LeftHand").z + 0.2) << name;
  }
}

TEST(MannequinAttack, LungesTwoMetresWithTheFistOutAtTheHit) {
  const Film& film = films().at("Attack");
  EXPECT_LT(glm::distance(film.travel(), glm::dvec3(0.0, 0.0, 2.0)), 1e-5);
  const Frame& hit = film.frames.at(static_cast<std::size_t>(0.6 / film.interval()));
  EXPECT_GT(at(hit, "RightHand").z - at(hit, "RightUpperArm").z, 0.53);  // The arm is 0.57 long.
}

TEST(MannequinCrouch, StaysUnderItsCapsule) {
  for (const auto& [name, film] : films()) {
    if (!name.starts_with("Crouch") && !name.starts_with("Sneak")) continue;
    for (const Frame& frame : film.frames) ASSERT_LT(at(frame, "HeadTop").y, 1.3) << name;
  }
}

TEST(MannequinWeapon, ChangesSocketsWithoutAJumpAndIsAimedAhead) {
  const glm::dvec3 muzzle{0.0, 0.0, 0.55};
  for (const auto& [name, seconds] : {std::pair("Draw", 0.35), std::pair("Holster", 0.55)}) {
    std::vector<Transform> locals(source().skeleton.size());
    source().sample(index_by_name(source().takes, name), seconds, locals);
    const Frame frame = model_matrices(source().skeleton, locals);
    for (const glm::dvec3& point : {glm::dvec3(0.0), muzzle, glm::dvec3(0.0, 0.1, 0.0)})
      EXPECT_LT(glm::distance(at(frame, "HandSocket", point), at(frame, "BackSocket", point)), 1e-5) << name;
  }
  EXPECT_GT(films().at("Draw").frames.back()[joint("HandSocket")][2].z, 0.999);
}

}  // namespace
}  // namespace footfall
