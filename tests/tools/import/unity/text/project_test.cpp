#include "tools/import/unity/text/project.h"

#include <array>
#include <filesystem>
#include <set>

#include <gmock/gmock.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "tests/support/error_text.h"
#include "tests/support/temp_folder.h"

namespace footfall::unity {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class UnityProject : public testing::Test {
 protected:
  [[nodiscard]] std::string at(const std::string& name) const { return folder_.path() / name; }

  void write(const std::string& name, std::string_view text) const {
    fs::create_directories(fs::path(at(name)).parent_path());
    folder_.write(name, text);
  }

  void add(const std::string& name, const std::string& guid) const {
    write(name, "a: 1\n");
    write(name + ".meta", "fileFormatVersion: 2\nguid: " + guid + "\n");
  }

  Project open(const std::string& file, const std::string& folder = "") {
    return {at(file), folder.empty() ? "" : at(folder), report_};
  }

  TempFolder folder_;
  Report report_;
};

TEST_F(UnityProject, CoversTheEnclosingAssetsFolderAndItsPackages) {
  add("Game/Assets/动画 (old) [1]/Walk.anim", "a1");
  add("Game/Packages/kit/Run.anim", "a2");
  add("Game/Library/PackageCache/kit@1/Jump.anim", "a3");
  add("Game/Library/Other.anim", "a4");
  add("Beside.anim", "a5");
  Project project = open("Game/Assets/Hero/Hero.controller");
  EXPECT_EQ(project.find("a1"), at("Game/Assets/动画 (old) [1]/Walk.anim"));
  EXPECT_EQ(project.find("a2"), at("Game/Packages/kit/Run.anim"));
  EXPECT_EQ(project.find("a3"), at("Game/Library/PackageCache/kit@1/Jump.anim"));
  EXPECT_EQ(project.find("a4"), std::nullopt);
  EXPECT_EQ(project.find("a5"), std::nullopt);
  EXPECT_EQ(open("Game/Packages/kit/Kit.controller").find("a1"), project.find("a1"));
}

TEST_F(UnityProject, LooksPastAnInnerFolderNamedAssetsButNotPastTheProject) {
  add("Assets/Game/Assets/Walk.anim", "a1");
  add("Assets/Other/Walk.anim", "a2");
  write("Assets/Game/ProjectSettings/ProjectVersion.txt", "6");
  Project project = open("Assets/Game/Assets/Kit/Assets/Hero.controller");
  EXPECT_EQ(project.find("a1"), at("Assets/Game/Assets/Walk.anim"));
  EXPECT_EQ(project.find("a2"), std::nullopt);
}

TEST_F(UnityProject, FallsBackOnTheGivenFolderAndThenItsOwn) {
  add("clips/Walk.anim", "a1");
  add("hero/below/Run.anim", "a2");
  Project alone = open("hero/Hero.controller");
  EXPECT_EQ(alone.find("a2"), at("hero/below/Run.anim"));
  EXPECT_EQ(alone.find("a1"), std::nullopt);
  EXPECT_THAT(alone.why_missing("a3"), AllOf(HasSubstr("guid a3"), HasSubstr("--project")));
  EXPECT_EQ(open("hero/Hero.controller", "clips").find("a1"), at("clips/Walk.anim"));
  EXPECT_THAT(error_text([&] { return open("hero/Hero.controller", "none"); }), HasSubstr("no such folder"));
}

TEST_F(UnityProject, NamesAFolderNearbyThatWouldServeButDoesNotUseIt) {
  add("pack/hero/clips/Walk.anim", "a1");
  add("pack/shared/Run.fbx", "a2");
  Project project = open("pack/hero/model/Hero.controller");
  EXPECT_EQ(project.find("a1"), std::nullopt);
  EXPECT_THAT(project.why_missing("a1"), HasSubstr("one below '" + at("pack/hero") + "' does"));
  EXPECT_THAT(project.why_missing("a2"), HasSubstr("one below '" + at("pack") + "' does"));
}

TEST_F(UnityProject, SkipsWhatUnitySkipsUnlessTheFileIsInIt) {
  add("Assets/Kit/Samples~/Clips/Walk.anim", "a1");
  add("Assets/.git/Walk.anim", "a2");
  EXPECT_EQ(open("Assets/Hero.controller").find("a1"), std::nullopt);
  EXPECT_EQ(open("Assets/Hero.controller").find("a2"), std::nullopt);
  EXPECT_EQ(open("Assets/Kit/Samples~/Hero/Hero.controller").find("a1"),
            at("Assets/Kit/Samples~/Clips/Walk.anim"));
}

TEST_F(UnityProject, FollowsLinksOnce) {
  add("Shared/Walk.anim", "a1");
  fs::create_directories(at("Assets/A"));
  fs::create_directory_symlink(at("Shared"), at("Assets/Linked"));
  fs::create_directory_symlink(at("Assets"), at("Assets/A/Loop"));
  fs::create_symlink("Broken.meta", at("Assets/Broken.meta"));
  Project project = open("Assets/Hero.controller");
  EXPECT_EQ(project.find("a1"), at("Assets/Linked/Walk.anim"));
  EXPECT_TRUE(report_.notes().empty());
}

TEST_F(UnityProject, ReadsMetaFilesAsPeopleHaveThem) {
  write("Assets/Hero.FBX", "model");
  write("Assets/Hero.fbx.meta",
        "\xef\xbb\xbf"
        "fileFormatVersion: 2\r\nguid: AB12\r\n");
  write("Assets/Absent.fbx.meta", "fileFormatVersion: 2\rguid: a2");
  write("Assets/Merged.anim.meta",
        "fileFormatVersion: 2\n<<<<<<< HEAD\nguid: a3\n=======\nguid: a4\n>>>>>>> b\n");
  Project project = open("Assets/Hero.controller");
  EXPECT_EQ(project.find("ab12"), at("Assets/Hero.FBX"));
  EXPECT_EQ(project.guid_of(at("Assets/Hero.FBX")), "ab12");
  EXPECT_EQ(project.find("a2"), at("Assets/Absent.fbx"));
  EXPECT_EQ(project.find("a4"), at("Assets/Merged.anim"));
  EXPECT_THAT(project.assets_ending(".fbx"), ElementsAre(at("Assets/Absent.fbx"), at("Assets/Hero.FBX")));
}

TEST_F(UnityProject, PointsAtAnAssetWithNoMeta) {
  for (const char* name : {"Assets/Walk.anim", "Assets/Arms.mask"}) write(name, "a: 1\n");
  Project project = open("Assets/Hero.controller");
  EXPECT_EQ(project.find("a1"), std::nullopt);
  EXPECT_THAT(project.why_missing("a1"),
              HasSubstr("missing or unreadable .meta of " + at("Assets/Walk.anim") + ", or"));
  EXPECT_EQ(project.meta_of(at("Assets/Walk.anim")), nullptr);
}

TEST_F(UnityProject, TakesTheNearerOfTwoWithOneGuidAndSaysSoOnce) {
  add("Assets/Copy/Walk.anim", "a1");
  add("Assets/Hero/Walk.anim", "a1");
  add("Assets/Unused.anim", "a2");
  add("Assets/Unused 1.anim", "a2");
  Project project = open("Assets/Hero/Hero.controller");
  EXPECT_EQ(project.find("a1"), at("Assets/Hero/Walk.anim"));
  EXPECT_EQ(project.find("a1"), at("Assets/Hero/Walk.anim"));
  ASSERT_EQ(report_.notes().size(), 1u);
  EXPECT_THAT(to_string(report_.notes()[0]),
              AllOf(HasSubstr("Copy/Walk.anim.meta: guid a1"), HasSubstr("delete the copy's .meta")));
}

TEST_F(UnityProject, OpensOnlyMetaFilesToIndex) {
  add("Assets/Walk.anim", "a1");
  add("Assets/Huge.png", "a2");
  const int watcher = inotify_init1(IN_NONBLOCK);
  ASSERT_GE(inotify_add_watch(watcher, at("Assets").c_str(), IN_OPEN), 0);
  EXPECT_EQ(open("Assets/Hero.controller").find("a1"), at("Assets/Walk.anim"));

  alignas(inotify_event) std::array<char, 4096> events{};
  const ssize_t size = read(watcher, events.data(), events.size());
  close(watcher);
  std::set<std::string> opened;
  for (const char* next = events.data(); next < events.data() + size;) {
    const auto* const event = reinterpret_cast<const inotify_event*>(next);
    next += sizeof(inotify_event);
    if (event->len > 0) opened.emplace(next);
    next += event->len;
  }
  EXPECT_THAT(opened, ElementsAre("Huge.png.meta", "Walk.anim.meta"));
}

TEST(UnityReport, KeepsEachNoteOnce) {
  Report report;
  report.missing({"a.controller", 3}, "clip 'Walk'", "it is gone");
  report.missing({"a.controller", 9}, "clip 'Walk'", "it is gone");
  report.ignore({"b.anim"}, "", "sprites");
  ASSERT_EQ(report.notes().size(), 2u);
  EXPECT_EQ(to_string(report.notes()[0]), "a.controller:3: clip 'Walk': it is gone");
  EXPECT_EQ(to_string(report.notes()[1]), "b.anim: sprites");
}

}  // namespace
}  // namespace footfall::unity
