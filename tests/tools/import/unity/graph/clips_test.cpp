// Which clip a state plays: missing ones, override controllers and replacements.

#include <filesystem>

#include "shared/asset/suggest.h"
#include "tests/support/error_text.h"
#include "tests/tools/import/unity/graph/unity_fixture.h"

namespace footfall {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class UnityClipChoice : public UnityFixture {
 protected:
  /// The clip of the third state does not exist.
  void SetUp() override {
    for (const char* name : {"Idle", "Walk", "Limp", "Crawl", "Duck"}) write_clip(name);
    hero_ = write_controller(machine(1, "Base", {10, 11, 12}) +
                             state(10, "Stand", "m_Motion: " + clip_named("Idle")) +
                             state(11, "Move", "m_Motion: " + clip_named("Walk")) +
                             state(12, "Crouch", "m_Motion: " + clip_named("Gone")));
  }

  std::string write_override(const std::string& name, const std::string& base,
                             const std::vector<std::pair<std::string, std::string>>& swaps) {
    std::string fields = "m_Controller: {fileID: " + std::string(base == "hero" ? "9100000" : "22100000") +
                         ", guid: " + base + ", type: 2}, m_Clips: [";
    for (const auto& [from, to] : swaps) {
      fields += "{m_OriginalClip: " + clip_named(from) +
                ", m_OverrideClip: " + (to.empty() ? local(0) : clip_named(to)) + "},";
    }
    return write(name + ".overrideController", object(221, 22100000, fields + "]"));
  }

  /// For each state, its clip's name under an override table, or "" for an empty motion.
  static std::vector<std::string> played(const Character& character, Index table = kNone) {
    const Controller& controller = character.controller;
    std::vector<std::string> names;
    for (const State& state : controller.layers[0].states) {
      Index clip = state.motion == kNone ? kNone : controller.motions[state.motion].clip;
      if (clip != kNone && table != kNone) clip = controller.overrides[table].clips[clip];
      names.push_back(clip == kNone ? "" : character.clips[clip].name);
    }
    return names;
  }

  [[nodiscard]] std::string at(const std::string& name) const { return folder_.path() / name; }

  std::string hero_;
};

TEST_F(UnityClipChoice, AMissingClipIsAnEmptyMotionUnlessStrict) {
  EXPECT_THAT(played(load(hero_)), ElementsAre("Idle", "Walk", ""));
  EXPECT_THAT(notes_, has_note("missing", "clip 'Crouch': state 'Crouch' plays nothing"));
  EXPECT_THAT(error_text([&] { return load(hero_, {.strict = true}); }),
              AllOf(HasSubstr("Hero.controller:"), HasSubstr("clip 'Crouch'"), HasSubstr("guid gone")));
}

TEST_F(UnityClipChoice, AnUnreadableClipIsMissingAndItsNoteHasTheMend) {
  folder_.write("Idle.anim", "version https://git-lfs.github.com/spec/v1\n");
  std::filesystem::remove(at("Walk.anim.meta"));
  EXPECT_THAT(played(load(hero_)), ElementsAre("", "", ""));
  EXPECT_THAT(notes_, has_note("missing", "git lfs pull"));
  EXPECT_THAT(notes_, has_note("missing", ".meta of " + at("Walk.anim")));

  std::filesystem::remove(at("Idle.anim"));
  static_cast<void>(load(hero_));
  EXPECT_THAT(notes_, has_note("missing", "Idle.anim: its .meta is there, but the asset is not"));
}

TEST_F(UnityClipChoice, ClipsThatAreMissingForOneCauseShareANote) {
  folder_.write("Set.fbx.meta", "guid: set\nModelImporter: {fileIDToRecycleName: {1: Hop, 2: Skip}}\n");
  static_cast<void>(load(write_controller(machine(1, "Base", {10, 11}) +
                                          state(10, "A", "m_Motion: {fileID: 1, guid: set}") +
                                          state(11, "B", "m_Motion: {fileID: 2, guid: set}"))));
  EXPECT_THAT(notes_,
              ElementsAre(HasSubstr("clips 'Hop', 'Skip': states 'A', 'B' play nothing in their place: " +
                                    at("Set.fbx"))));
}

TEST_F(UnityClipChoice, AnOverrideControllerSwapsClipsAndNullOrMissingKeepsThem) {
  const Character hurt = load(
      write_override("Hurt", "hero", {{"Idle", ""}, {"Walk", "Limp"}, {"Gone", "Duck"}}), {.strict = true});
  EXPECT_EQ(hurt.name, "Hurt");
  EXPECT_THAT(played(hurt), ElementsAre("Idle", "Limp", "Duck"));
  EXPECT_THAT(played(load(write_override("Lost", "hero", {{"Walk", "Lost2"}}))),
              ElementsAre("Idle", "Walk", ""));
  EXPECT_THAT(notes_, has_note("missing", "it does not replace 'Walk'"));
}

TEST_F(UnityClipChoice, AChainedOverrideNamesTheOriginalOrItsReplacement) {
  write_override("Hurt", "hero", {{"Walk", "Limp"}, {"Gone", "Duck"}});
  for (const char* key : {"Walk", "Limp"}) {
    EXPECT_THAT(played(load(write_override("Dying", "hurt", {{key, "Crawl"}}))),
                ElementsAre("Idle", "Crawl", "Duck"));
  }
}

TEST_F(UnityClipChoice, AnOverrideControllerNeedsAController) {
  EXPECT_THAT(played(load(write_override("Hurt", "gone", {}))), testing::IsEmpty());
  EXPECT_THAT(notes_, has_note("missing", "--project"));
  EXPECT_THAT(error_text([&] { return load(write_override("Hurt", "hurt", {})); }),
              HasSubstr("never reaches a controller"));
}

TEST_F(UnityClipChoice, ListedOverrideControllersSwapAtRunTime) {
  const std::string hurt = write_override("Hurt", "hero", {{"Walk", "Limp"}});
  const std::string low = write_override("Low", "hero", {{"Walk", "Crawl"}, {"Gone", "Duck"}});
  const Character hero = load(hero_, {.override_controllers = {{"Hurt", hurt}, {"Low", low}}});
  EXPECT_THAT(names_of(hero.controller.overrides), ElementsAre("Hurt", "Low"));
  EXPECT_EQ(hero.controller.initial_override, kNone);
  EXPECT_THAT(played(hero, 0), ElementsAre("Idle", "Limp", "Crouch"));
  EXPECT_THAT(played(hero, 1), ElementsAre("Idle", "Crawl", "Duck"));

  const Character wounded = load(hurt, {.override_controllers = {{"Low", low}}});
  EXPECT_THAT(played(wounded, wounded.controller.initial_override), ElementsAre("Idle", "Limp", "Crouch"));

  const std::string other = write_override("Other", "gone", {});
  EXPECT_THAT(error_text([&] {
                return load(hero_, {.override_controllers = {{"Other", other}}});
              }),
              HasSubstr("not on the same controller as 'Hero'"));
}

TEST_F(UnityClipChoice, AReplacementTakesTheNameOfAClipThatIsThereOrMissing) {
  write_clip("High", 3);
  const Character hero = load(
      hero_,
      {.strict = true,
       .replacements = {{"Walk", at("High.anim")}, {"Crouch", at("Duck.anim")}, {"Extra", at("Limp.anim")}}});
  EXPECT_THAT(played(hero), ElementsAre("Idle", "Walk", "Crouch"));
  EXPECT_THAT(names_of(hero.clips), testing::UnorderedElementsAre("Idle", "Walk", "Crouch", "Extra"));
  EXPECT_NEAR(hero.clips[index_by_name(hero.clips, "Walk")].tracks.at(0).translations.back().y, 3.0f, 1e-4f);
}

TEST_F(UnityClipChoice, AReplacementWithNoFileLeavesABlankForItsCaller) {
  const Character hero = load(hero_, {.replacements = {{"Walk"}, {"Crouch"}, {"Other"}}});
  EXPECT_THAT(played(hero), ElementsAre("Idle", "Walk", "Crouch"));
  EXPECT_EQ(hero.clips.size(), 3u);
  EXPECT_THAT(notes_, Not(has_note("missing", "")));
}

TEST_F(UnityClipChoice, OnlyWhatCanPlayMirroredGetsATwin) {
  for (const std::string name : {"Once", "Twice", "Either", "Swapped"}) {
    write(name + ".anim",
          object(74, 7400000, "m_Name: " + name + R"(, m_AnimationClipSettings: {m_StopTime: 1},
        m_FloatCurves: [{classID: 95, attribute: Left Arm Down-Up, curve: {m_Curve: [{time: 0, value: 1}]}}])"));
  }
  const std::string controller = write_controller(
      machine(1, "Base", {10, 11}) + state(10, "A", "m_Mirror: 1, m_Motion: {fileID: 5}") +
      state(11, "B", "m_MirrorParameterActive: 1, m_MirrorParameter: On, m_Motion: " + clip_named("Either")) +
      tree(5, 0,
           "{m_Motion: " + clip_named("Once") +
               "}, {m_Threshold: 1, m_Mirror: 1, m_Motion: " + clip_named("Twice") + "}"));
  std::vector<std::string> twinned;
  const Character hero =
      load(controller,
           {.override_controllers = {{"Other", write_override("Other", "hero", {{"Once", "Swapped"}})}}});
  for (const char* name : {"Once", "Twice", "Either", "Swapped"}) {
    if (hero.clips.at(index_by_name(hero.clips, name)).mirrored != kNone) twinned.emplace_back(name);
  }
  EXPECT_THAT(twinned, ElementsAre("Once", "Either", "Swapped"));
}

TEST_F(UnityClipChoice, ALoneClipLoops) {
  const Character lone =
      load(write("Once.anim", object(74, 7400000, "m_Name: Once, m_AnimationClipSettings: {m_StopTime: 2}")));
  EXPECT_THAT(played(lone), ElementsAre("Once"));
  EXPECT_TRUE(lone.clips[0].loop);
}

TEST_F(UnityClipChoice, KnowsItsFiles) {
  EXPECT_TRUE(is_unity_file("a/Hero.OverrideController"));
  EXPECT_FALSE(is_unity_file("Walk.anim.fbx"));
  const auto is_cut = [&](const std::string& clips) {
    folder_.write("A.fbx.meta", "ModelImporter: {animations: {clipAnimations: [" + clips + "]}}\n");
    return has_unity_clips(at("A.fbx"));
  };
  EXPECT_FALSE(is_cut("{firstFrame: 0}"));
  EXPECT_TRUE(is_cut("{firstFrame: 215.2}"));
  EXPECT_TRUE(is_cut("{firstFrame: 0}, {firstFrame: 0}"));
  EXPECT_TRUE(is_cut("{events: [{functionName: Step}]}"));
  EXPECT_FALSE(has_unity_clips(at("None.fbx")));
}

}  // namespace
}  // namespace footfall
