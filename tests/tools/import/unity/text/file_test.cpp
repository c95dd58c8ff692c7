#include "tools/import/unity/text/file.h"

#include <cmath>
#include <limits>
#include <string>

#include <gmock/gmock.h>

#include "tests/support/error_text.h"
#include "tests/support/temp_folder.h"

namespace footfall::unity {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kAsset = R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1102 &-9223372036854775807
AnimatorState:
  m_Name: On
  m_Tag:
  m_Speed: -.0975
  m_Motion: {fileID: -203655887218126122, guid: 12E34000000000000000000000000000,
    type: 3}
  m_Transitions:
  - {fileID: 1}
  - {fileID: 0}
  m_Empty: []
  m_Pairs:
  - first:
      74: 7400000
    second: mixamorig:Hips
  - first: {}
    second:
    - - deep
  m_Last: Infinity
--- !u!91 &5 stripped
AnimatorController:
  m_Name: Other
--- !u!91 &9100000
AnimatorController:
  m_Name: Main)";

void expect_asset(const File& file) {
  ASSERT_EQ(file.objects().size(), 3u);
  const Object* const state = file.find(-9223372036854775807);
  ASSERT_NE(state, nullptr);
  EXPECT_EQ(state->class_id, ClassId::kAnimatorState);
  const Node fields = state->fields;
  EXPECT_EQ(fields["m_Name"].text(), "On");
  EXPECT_EQ(fields["m_Tag"].text(), "");
  EXPECT_EQ(fields["m_Speed"].number(), -0.0975);
  EXPECT_EQ(fields["m_Motion"].reference(),
            (Reference{-203655887218126122, "12e34000000000000000000000000000"}));
  EXPECT_EQ(fields["m_Motion"]["type"].integer(), 3);
  EXPECT_EQ(fields["m_Transitions"].size(), 2u);
  EXPECT_TRUE(fields["m_Empty"].empty());
  const Node pair = *fields["m_Pairs"].begin();
  EXPECT_EQ(pair["first"]["74"].integer(), 7400000);
  EXPECT_EQ(pair["second"].text(), "mixamorig:Hips");
  EXPECT_EQ(fields["m_Last"].number(), std::numeric_limits<double>::infinity());
  EXPECT_EQ(fields["m_Last"].place().line, 21);
  EXPECT_EQ(file.main_object(ClassId::kAnimatorController)->fields["m_Name"].text(), "Main");
  EXPECT_EQ(file.main_object(ClassId::kAvatarMask), nullptr);
}

std::string scalar(const std::string& value) {
  const File file("a.meta", "top:\n  key: " + value + "\n  next: 1\n");
  EXPECT_EQ(file.root()["top"]["next"].integer(), 1);
  return std::string(file.root()["top"]["key"].text());
}

std::string refusal(const std::string& text) {
  return error_text([&] { return File("a.anim", text); });
}

TEST(UnityFile, ReadsObjectsByFileId) {
  expect_asset(File("a.controller", kAsset));
}

TEST(UnityFile, ReadsWindowsLineEndsAndAByteOrderMark) {
  std::string text = "\xef\xbb\xbf";
  for (const char c : std::string_view(kAsset)) text += c == '\n' ? "\r\n" : std::string(1, c);
  const TempFolder folder;
  expect_asset(File::read(folder.write("角色 [1].controller", text)));
}

TEST(UnityFile, ReadsLoneCarriageReturns) {
  EXPECT_EQ(File("a.meta", "a: 1\rb: 2\r").root()["b"].integer(), 2);
}

TEST(UnityFile, UnfoldsAndUnescapesScalars) {
  EXPECT_EQ(scalar("a long\n    name, [sic] #1"), "a long name, [sic] #1");
  EXPECT_EQ(scalar(R"("\u8DD1\u6B65 \xE9 \U0001F600 \uD83D\uDE00 \"q\" \\")"), "跑步 é 😀 😀 \"q\" \\");
  EXPECT_EQ(scalar("\"two  \r\n    lines\""), "two lines");
  EXPECT_EQ(scalar("\"no\\\n    gap\""), "nogap");
  EXPECT_EQ(scalar("'it''s:  \"so\"\n\n'"), "it's:  \"so\"\n");
  EXPECT_EQ(scalar("[Old] Walk"), "[Old] Walk");
  EXPECT_EQ(scalar("- Walk -"), "- Walk -");
  EXPECT_EQ(scalar("\n    on the next line"), "on the next line");
}

TEST(UnityFile, KeepsRepeatedKeys) {
  const File file("a.meta", "map:\n  data:\n    first: 1\n  data:\n    first: 2\n");
  std::int64_t sum = 0;
  for (const Node data : file.root()["map"]) sum += data["first"].integer();
  EXPECT_EQ(sum, 3);
}

TEST(UnityFile, ReadsWhatIsAbsentAsTheFallback) {
  const File file("a.meta", "empty: \nnull: {instanceID: 0}\nslope: NaN\n");
  EXPECT_EQ(file.root()["no"]["such"].number(2.5), 2.5);
  EXPECT_TRUE(file.root()["empty"].flag(true));
  EXPECT_TRUE(file.root()["no"].empty());
  EXPECT_TRUE(file.root()["null"].reference().is_null());
  EXPECT_TRUE(std::isnan(file.root()["slope"].number()));
  EXPECT_THAT(error_text([&] { return file.root()["slope"].finite(); }),
              HasSubstr("a.meta:3: slope is 'NaN'"));
}

TEST(UnityFile, NamesThePlaceOfAValueOfTheWrongType) {
  const File file("a.meta", "a: 1\nspeed: 1,5\n");
  EXPECT_THAT(error_text([&] { return file.root()["speed"].number(); }),
              HasSubstr("a.meta:2: speed is '1,5', and must be a number"));
}

TEST(UnityFile, GivesTheMendForWhatIsNotText) {
  EXPECT_THAT(refusal(std::string("\0\0\x10\x20\0\0\x30\0\0\0\0\x15", 12)), HasSubstr("Force Text"));
  EXPECT_THAT(refusal("a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> theirs\n"),
              AllOf(HasSubstr("a.anim:2"), HasSubstr("finish the merge")));
  const TempFolder folder;
  const std::string pointer = folder.write("a.anim", "version https://git-lfs.github.com/spec/v1\nsize 9\n");
  EXPECT_THAT(error_text([&] { return File::read(pointer); }), HasSubstr("git lfs pull"));
}

TEST(UnityFile, NamesTheLineOfDamage) {
  EXPECT_THAT(refusal("a: 1\nb: 'open\nc: 2\n"), HasSubstr("a.anim:2: a quote is not closed"));
  EXPECT_THAT(refusal("a: {x: 1,\n"), HasSubstr("'{' is not closed"));
  EXPECT_THAT(refusal("a: 1\nwords\n"), HasSubstr("a.anim:2: expected 'name: value'"));
  EXPECT_THAT(refusal("a:\n    b: {}\n  c: 1\n"), HasSubstr("a.anim:3: this line does not line up"));
  EXPECT_THAT(refusal("--- !u!1 &99999999999999999999\n"), HasSubstr("not an object's header"));
  EXPECT_THAT(refusal("a: \"\\u12\"\n"), HasSubstr("not a character's code"));
}

TEST(UnityFile, BoundsNesting) {
  EXPECT_THAT(refusal("a: " + std::string(100'000, '[') + "]"), HasSubstr("nested more than 64 deep"));
  std::string dashes;
  for (int i = 0; i < 100'000; ++i) dashes += "- ";
  EXPECT_THAT(refusal(dashes), HasSubstr("nested more than 64 deep"));
}

TEST(UnityFile, ReadsOrRefusesEveryTruncation) {
  const std::string text = kAsset;
  for (std::size_t size = 0; size < text.size(); ++size) {
    EXPECT_THAT(refusal(text.substr(0, size)), testing::AnyOf("no error", HasSubstr("the file is damaged")));
  }
}

}  // namespace
}  // namespace footfall::unity
