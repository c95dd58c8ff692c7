#include <fmt/core.h>

#include "tests/tools/import/formats/samples.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Hips with these channels, and a hand at (1, 2, 3) from them with its own. The first frame is on line 17.
std::string bvh(std::string_view hips, std::string_view hand, int count, std::string_view frames,
                std::string_view frame_time = "0.5") {
  return fmt::format(
      "HIERARCHY\nROOT Hips\n{{\n\tOFFSET 0 10 0\n\tCHANNELS {}\n\tJOINT Left Hand \n\t{{\n\t\tOFFSET 1 2 3\n"
      "\t\tCHANNELS {}\n\t\tEnd Site\n\t\t{{ OFFSET 0 1 0 }}\n\t}}\n}}\nMOTION\nFrames:\t{}\nFrame Time: "
      "{}\n{}",
      hips, hand, count, frame_time, frames);
}

std::unique_ptr<SourceFile> open(std::string_view text) {
  return open_bytes("wave.bvh", text, {.unit = 1.0});
}

glm::dvec3 hand_at(std::string_view text, double seconds = 0.0) {
  return position_at(*open(text), "Left Hand", seconds);
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST(Bvh, TheSkeletonAndTheTake) {
  const auto file = open(bvh("1 Xposition", "1 Zrotation", 3, "0 0\n1 0\n2 0\n"));
  EXPECT_THAT(names_of(file->skeleton), ElementsAre("Hips", "Left Hand"));
  EXPECT_TRUE(is_near(rest_position(*file, "Left Hand"), {1, 12, 3}));
  EXPECT_THAT(names_of(file->takes), ElementsAre("wave"));
  EXPECT_EQ(file->takes[0].end, 1.0);
  EXPECT_THAT(file->takes[0].animated,
              ElementsAre(testing::FieldsAre(true, false, false), testing::FieldsAre(false, true, false)));
  EXPECT_THAT(file->warnings, IsEmpty());
}

TEST(Bvh, TheLastRotationListedTurnsFirst) {
  // Quarter turns take (x, y, z) to (x, -z, y) about X, (z, y, -x) about Y, and (-y, x, z) about Z.
  EXPECT_TRUE(is_near(hand_at(bvh("3 Zrotation Yrotation Xrotation", "0", 1, "90 90 90")), {3, 12, -1}));
  EXPECT_TRUE(is_near(hand_at(bvh("3 Zrotation Xrotation Yrotation", "0", 1, "90 90 90")), {-1, 13, 2}));
  EXPECT_TRUE(is_near(hand_at(bvh("3 Xrotation Zposition yROTATION", "0", 1, "90 +1e1 90")), {3, 11, 12}));
}

TEST(Bvh, PositionChannelsReplaceTheOffsetOnAnyJoint) {
  EXPECT_TRUE(is_near(hand_at(bvh("2 Yposition Xscale", "1 Zposition", 1, "5 4 7")), {4, 7, 7}));
}

TEST(Bvh, FramesBlendByTheShortArcAndHoldOutside) {
  const std::string text = bvh("2 Xposition Zrotation", "0", 2, "0 170\n4 -170\n");
  EXPECT_TRUE(is_near(hand_at(text, 0.25), {1, 8, 3}));
  EXPECT_EQ(position_at(*open(text), "Hips", -1.0).x, 0.0);
  EXPECT_EQ(position_at(*open(text), "Hips", 9.0).x, 4.0);
}

TEST(Bvh, AnyLineEndingAndEncoding) {
  const std::string text = bvh("1 Xposition", "0", 2, "0\n4\n\n");
  std::string utf16 = "\xff\xfe";
  for (const char letter : text) utf16 += {letter, '\0'};
  for (const std::string& variant : {replace_all(text, "\n", "\r\n"), replace_all(text, "\n", "\r"),
                                     "\xef\xbb\xbf" + text, utf16, replace_all(text, "\n\t{", "{")}) {
    EXPECT_TRUE(is_near(hand_at(variant, 0.5), {5, 12, 3}));
  }
}

TEST(Bvh, RoundedFrameTimesSnapToTheirRates) {
  const auto rate = [](std::string_view time) {
    return open(bvh("1 Xposition", "0", 1, "0", time))->takes.at(0).frame_rate;
  };
  EXPECT_EQ(rate(".0083333"), 120.0);
  EXPECT_EQ(rate("0.0083"), 120.0);
  EXPECT_EQ(rate("0.033"), 30.0);
  EXPECT_EQ(rate("0.041666"), 24.0);
  EXPECT_EQ(rate("0.04"), 25.0);
  EXPECT_EQ(rate("0.008"), 125.0);
  EXPECT_EQ(rate("1.666667e-2"), 60.0);
  EXPECT_DOUBLE_EQ(rate("0.033367"), 30000 / 1001.0);
  EXPECT_DOUBLE_EQ(rate("0.08"), 12.5);
}

TEST(Bvh, TheUnitIsGuessedFromAPersonsSizeAndStated) {
  for (const auto& [unit, name] : {std::pair{1.0, "so metres"},
                                   {0.01, "so centimetres"},
                                   {0.001, "so millimetres"},
                                   {0.0254, "so inches"},
                                   {0.056444, "CMU"}}) {
    for (const double limb : {0.9, 1.4}) {
      const auto file = open_bytes(
          "a.bvh", fmt::format("HIERARCHY ROOT Hips {{ JOINT Foot {{ OFFSET 0 -{0} 0 }} JOINT Arm {{"
                               "End Site {{ OFFSET {0} 0 0 }} }} }} MOTION Frames: 0 Frame Time: 1",
                               limb / unit));
      EXPECT_TRUE(is_near(rest_position(*file, "Foot"), {0, -limb, 0})) << name;
      EXPECT_THAT(file->warnings, ElementsAre(HasSubstr(name)));
    }
  }
}

TEST(Bvh, UndeclaredFramesAreReadWithAWarning) {
  const auto file = open(bvh("1 Xposition", "0", 1, "0\n1\n2\n"));
  EXPECT_EQ(file->takes.at(0).end, 1.0);
  EXPECT_THAT(file->warnings, ElementsAre(HasSubstr("declares 1 frames and has 3")));
}

TEST(Bvh, ErrorsGiveTheLine) {
  const auto error = [](const std::string& text) {
    return open_error("a.bvh", replace_all(text, "\n", "\r\n"));
  };
  EXPECT_THAT(error(bvh("1 Wrotation", "0", 1, "0\n")), HasSubstr("a.bvh:5: expected a channel"));
  EXPECT_THAT(error(bvh("0", "-1", 1, "0\n")), HasSubstr("a.bvh:9: the number of channels is -1"));
  EXPECT_THAT(error(bvh("0", "0", 2'000'000'000, "")), HasSubstr("a.bvh:15: the number of frames"));
  EXPECT_THAT(error(bvh("0", "0", 1, "", "0")), HasSubstr("a.bvh:16: the frame time is 0"));
  EXPECT_THAT(error(bvh("1 Xposition", "0", 2, "0\nnan\n")),
              HasSubstr("a.bvh:18: expected a finite number, not 'nan'"));
  EXPECT_THAT(error(bvh("1 Xposition", "0", 2, "0 1\n2\n")), HasSubstr("a.bvh:17: this frame has 2 numbers"));
  EXPECT_THAT(error(bvh("1 Xposition", "0", 3, "0\n1\n")),
              HasSubstr("truncated: it declares 3 frames and has 2"));
  EXPECT_THAT(error("HIERARCHY ROOT " + replace_all(std::string(5000, '{'), "{", "{ JOINT ")),
              HasSubstr("over 4096 joints"));
}

}  // namespace
}  // namespace footfall
