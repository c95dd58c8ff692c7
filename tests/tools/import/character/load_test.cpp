#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "shared/asset/bundle.h"
#include "shared/asset/sampling.h"
#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"
#include "shared/math/random.h"
#include "shared/pose/poser.h"
#include "shared/wire/quantise.h"
#include "tests/support/corpus.h"
#include "tests/support/error_text.h"
#include "tests/support/temp_folder.h"
#include "tools/import/bake/body.h"
#include "tools/import/bake/measure.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Hips that cover 10, 20 and then 30 units in frames of 0.1 s.
constexpr std::string_view kBvh = R"(HIERARCHY
ROOT Hips {
  OFFSET 0 0 0
  CHANNELS 3 Xposition Yposition Zposition
  JOINT Head { OFFSET 0 70 0 CHANNELS 1 Xrotation End Site { OFFSET 0 10 0 } }
}
MOTION
Frames: 4
Frame Time: 0.1
0 90 0 0
0 90 10 0
0 90 30 0
0 90 60 0
)";

std::string error_loading(const fs::path& path, const LoadOptions& options = {}) {
  return error_text([&] { return load_character(path.string(), options); });
}

/// The furthest that root times pose puts the hips, or a joint below them, from the source.
double error_at(const LoadedCharacter& loaded, const Clip& clip, double start, double phase) {
  const Skeleton& skeleton = loaded.character.skeleton;
  LocalPose pose = rest_pose(skeleton);
  for (Index joint = 0; joint < static_cast<Index>(pose.size()); ++joint)
    pose[joint] = sample_joint(clip, joint, phase, pose[joint]);
  const Root root = moved({}, root_travel(clip, 0.0, phase));
  const std::vector<glm::dmat4> played = model_matrices(skeleton, pose);
  const std::vector<glm::dmat4> source =
      model_matrices(skeleton, loaded.source_pose(clip.name, start + phase * clip.seconds));
  const std::vector<bool> body = subtree(skeleton, find_body(skeleton).hips);
  double worst = 0.0;
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    if (body[joint])
      worst = std::max(worst,
                       glm::distance(to_world(root, position_of(played[joint])), position_of(source[joint])));
  }
  return worst;
}

/// The furthest that quantising moves a joint, over random blends of up to four clips.
double quantising_error(const Character& character) {
  const Poser poser(character);
  PoseScratch scratch;
  std::vector<JointPose> exact(character.skeleton.size());
  std::vector<JointPose> rounded = exact;
  Random random(1);
  float worst = 0.0f;
  for (int trial = 0; trial < 2000; ++trial) {
    Recipe recipe{.layer_weights = std::vector<float>(character.controller.layers.size(), 1.0f)};
    float left = 1.0f;
    for (int more = trial % 4; more >= 0; --more) {
      const auto clip = static_cast<Index>(random.below(character.clips.size()));
      const float weight = more == 0 ? left : left * static_cast<float>(random.between(0, 1));
      recipe.entries.push_back(
          {.clip = clip, .phase = static_cast<float>(random.between(0, 1)), .weight = weight});
      left -= weight;
    }
    poser.pose(recipe, scratch, exact);
    quantise(recipe, character.precision);
    poser.pose(recipe, scratch, rounded);
    for (std::size_t joint = 0; joint < exact.size(); ++joint) {
      worst = std::max(worst, glm::distance(exact[joint].position, rounded[joint].position));
    }
  }
  return worst;
}

TEST(LoadCharacter, TheMannequinIsTheSameThroughABundle) {
  const LoadedCharacter mannequin = load_character("mannequin");
  EXPECT_EQ(mannequin.character.name, "mannequin");
  EXPECT_THAT(mannequin.warnings, ElementsAre());
  const TempFolder folder;
  const fs::path bundle = folder.write("a.ffb", encode_bundle(mannequin.character).bytes);
  EXPECT_TRUE(load_character(bundle.string()).character == mannequin.character);
}

TEST(LoadCharacter, QuantisingMovesTheMannequinByTwoMillimetresAtMost) {
  EXPECT_LT(quantising_error(load_character("mannequin").character), 0.002);
}

TEST(LoadCharacter, ALoneFileLoopsWithRootMotion) {
  const TempFolder folder;
  const fs::path path = folder.write("dash.BVH", kBvh);
  const Character character = load_character(path.string(), {.unit = 0.01}).character;
  ASSERT_THAT(names_of(character.clips), ElementsAre("dash"));
  EXPECT_TRUE(character.clips[0].loop);
  EXPECT_NEAR(measure_travel(character.clips[0]).speed, 2.0, 1e-5);
  EXPECT_THAT(load_character(path.string(), {.unit = 10}).warnings, ElementsAre(HasSubstr("check its unit")));
  EXPECT_THAT(error_loading(path, {.clip = "dsah"}), HasSubstr("did you mean 'dash'?"));
}

TEST(LoadCharacter, CutsSeveralClipsFromAFileThatItOpensOnce) {
  const TempFolder folder;
  fs::create_directory(folder.path() / "Clips");
  folder.write("Clips/dash.bvh", kBvh);
  const fs::path path = folder.write("hero.yml", R"(
unit: 0.01
clips:
  Start: {file: Clips\dash.bvh, frames: [0, 1]}
  End: {file: ./clips/Dash.bvh, frames: [1.5, 3], events: [{name: Step, frame: 2}]}
)");
  int reads = 0;
  const LoadedCharacter loaded = load_character(path.string(), {.progress = [&](std::string_view line) {
                                                  reads += line.starts_with("reading") ? 1 : 0;
                                                }});
  EXPECT_EQ(reads, 1);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("letter case differs")));
  const std::vector<Clip>& clips = loaded.character.clips;
  EXPECT_NEAR(measure_travel(clips[0]).speed, 1.0, 1e-5);
  EXPECT_NEAR(measure_travel(clips[1]).speed, 0.4 / 0.15, 1e-5);
  EXPECT_NEAR(clips[1].events[0].phase, 1.0 / 3.0, 1e-9);
  EXPECT_LT(error_at(loaded, clips[1], 0.15, 1.0 / 3.0), 1e-3);
}

TEST(LoadCharacter, WarnsOfFramesMoreThanOneOutsideTheTake) {
  const TempFolder folder;
  folder.write("dash.bvh", kBvh);
  const auto warnings = [&](const std::string& frames) {
    const std::string text = "clips: {A: {file: dash.bvh, unit: 0.01, frames: " + frames + "}}";
    return load_character(folder.write("a.yaml", text).string()).warnings;
  };
  EXPECT_THAT(warnings("[-1, 4]"), ElementsAre());
  for (const char* frames : {"[0, 5]", "[-2, 3]", "[10, 20]"}) {
    EXPECT_THAT(warnings(frames), ElementsAre(HasSubstr("outside the take's own, 0 to 3"))) << frames;
  }
}

/// `Rough` and `Sway` end 20 degrees off after straying by 35; `Fall` and `Swing` never come back.
LoadedCharacter load_rough_clips(const std::string& controller) {
  return load_character_text(R"(
joints: {Hips: , Leg: {parent: Hips}}
parameters: {X: float}
clips:
  Still: {length: 1}
  Rough: &rough
    length: 1
    joints:
      Hips: &travel {position: [[0, [0, 0, 0]], [1, [0, 0, 2]]]}
      Leg: &cycle {rotation: [[0, [0, 0, 0]], [0.5, [35, 0, 0]], [1, [20, 0, 0]]]}
  Once: {<<: *rough, loop: false}
  Sway: {length: 1, joints: {Leg: *cycle}}
  Swing: {length: 1, joints: {Leg: &away {rotation: [[0, [0, 0, 0]], [1, [35, 0, 0]]]}}}
  Fall: {length: 1, joints: {Hips: *travel, Leg: *away}}
)" + controller,
                             "a.yaml");
}

std::vector<std::string> looping(const LoadedCharacter& loaded) {
  std::vector<std::string> names;
  for (const Clip& clip : loaded.character.clips) {
    if (clip.loop) names.push_back(clip.name);
  }
  return names;
}

TEST(LoadCharacter, LoopsARoughCycleThatIsPlayedAsOne) {
  const auto loops = [](const std::string& controller) { return looping(load_rough_clips(controller)); };
  EXPECT_THAT(loops(""), ElementsAre("Still", "Rough"));
  EXPECT_THAT(loops("states: {A: {clip: Rough, transitions: [{to: B, when: X > 1}]}, B: Still}"),
              ElementsAre("Still", "Rough"));
  EXPECT_THAT(loops("states: {A: {clip: Rough, transitions: [{to: B, exit_time: 1}]}, B: Still}"),
              ElementsAre("Still"));
  EXPECT_THAT(loops("states: {A: {blend: X, children: [Still, Once, Sway, Swing, Fall]}}"),
              ElementsAre("Still", "Sway"));
  EXPECT_THAT(loops("states: {A: {blend: X, children: [Sway, Swing]}}"), ElementsAre("Still"));
  EXPECT_THAT(loops("states: {A: Still}\noverrides: {Drunk: {Still: Sway}}"), ElementsAre("Still", "Sway"));
}

TEST(LoadCharacter, WarnsOfAClipThatTravelsAndThenFreezes) {
  EXPECT_THAT(load_rough_clips("states: {A: Fall, B: Once, C: Swing, D: Rough}").warnings,
              ElementsAre(HasSubstr("'Fall' travels 2.0 m and then freezes")));
  EXPECT_THAT(load_rough_clips("").warnings, ElementsAre());
}

TEST(LoadCharacter, NamesWhatIsWrongWithAFile) {
  const TempFolder folder;
  folder.write("dash.bvh", kBvh);
  EXPECT_THAT(error_loading(folder.write("a.yaml", "clips: {A: dahs.bvh}")),
              HasSubstr("did you mean 'dash.bvh'?"));
  EXPECT_THAT(error_loading(folder.write("b.yaml", "model: 'C:\\art\\a.fbx'")), HasSubstr("Windows drive"));
  EXPECT_THAT(error_loading(folder.write("c.yaml", "joints: {Door: }\nclips: {A: dash}")),
              HasSubstr("no 'model'"));
  EXPECT_THAT(error_loading(folder.path() / "absent.yaml"), HasSubstr("absent.yaml: no such file"));
  EXPECT_THAT(error_loading(folder.path() / "absent.fbx"), HasSubstr("absent.fbx: no such file"));
  EXPECT_THAT(error_loading(folder.write("a.ffb", "nonsense")), HasSubstr("a.ffb: "));
  EXPECT_THAT(error_loading(folder.write("a.controller", "%YAML 1.1")), HasSubstr("Unity"));
  EXPECT_THAT(error_loading("manequin"), HasSubstr("give the word 'mannequin'"));
}

TEST(Corpus, EveryAnimationFileIsACharacterWithHips) {
  SKIP_WITHOUT_CORPUS();
  int files = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(corpus_folder())) {
    if (!is_lone_file(entry.path().string()) || entry.path().extension() == ".anim") continue;
    ++files;
    EXPECT_NE(find_body(load_character(entry.path().string()).character.skeleton).hips, kNone)
        << entry.path();
  }
  EXPECT_GT(files, 90);
}

TEST(Corpus, MixamoLocomotionWorksWithNoSettings) {
  SKIP_WITHOUT_CORPUS();
  const LoadedCharacter loaded =
      load_character_text(R"(
clips:
  Idle: idle.fbx
  Walk: walking.fbx
  Run: running.fbx
  WalkLeft: left strafe walking.fbx
  WalkRight: right strafe walking.fbx
  RunLeft: left strafe.fbx
  RunRight: right strafe.fbx
  TurnLeft: left turn 90.fbx
  TurnRight: right turn 90.fbx
)",
                          (corpus_folder() / "fbx/mixamo-locomotion/hero.yaml").string());
  EXPECT_THAT(loaded.warnings, ElementsAre());
  const std::vector<Clip>& clips = loaded.character.clips;
  const std::vector<std::pair<double, double>> speeds_and_headings{{1.61, 0},   {4.22, 0},  {1.67, 90},
                                                                   {1.67, -90}, {4.36, 90}, {4.36, -90}};
  for (std::size_t i = 0; i < speeds_and_headings.size(); ++i) {
    const auto [speed, heading] = speeds_and_headings[i];
    const Travel travel = measure_travel(clips[i + 1]);
    EXPECT_NEAR(travel.speed, speed, 0.02 * speed) << clips[i + 1].name;
    EXPECT_NEAR(to_degrees(std::atan2(travel.velocity.x, travel.velocity.z)), heading, 5.0);
    EXPECT_EQ(travel.turn_rate, 0.0);
    EXPECT_TRUE(clips[i + 1].loop);
  }
  EXPECT_NEAR(measure_travel(clips[7]).turn_rate, 1.6817, 0.02);
  EXPECT_NEAR(measure_travel(clips[8]).turn_rate, -1.9184, 0.02);
  for (const Clip& clip : clips)
    EXPECT_LT(error_at(loaded, clip, 0.0, 17.0 / 60.0 / clip.seconds), 1e-3) << clip.name;
  EXPECT_LT(quantising_error(loaded.character), 0.002);
}

TEST(Corpus, RoughGaitsLoopAndStancesDoNotTurn) {
  SKIP_WITHOUT_CORPUS();
  const auto load = [](const std::string& clips) {
    return load_character_text("clips: {" + clips + "}", (corpus_folder() / "a.yaml").string());
  };
  for (const char* gait :
       {"A: unity/cameron/Shared Assets/Cameron/Animations/Cameron@StrafeRight.fbx", "A: bvh/mass/run.bvh"}) {
    EXPECT_THAT(looping(load(gait)), ElementsAre("A")) << gait;
  }
  EXPECT_THAT(looping(load("Walk RM: &file gltf/mesh2motion/kaiju-animations.glb, Death: *file")),
              ElementsAre("Walk RM"));
  for (const char* clips :
       {"2H_Ranged_Shoot: &file gltf/kaykit/Knight.glb, 2H_Ranged_Aiming: *file, Death_A: *file",
        "Spell_Simple_Enter: gltf/quaternius-ual/AnimationLibrary_Godot_Standard.gltf"}) {
    const LoadedCharacter loaded = load(clips);
    EXPECT_THAT(looping(loaded), ElementsAre());
    for (const Clip& clip : loaded.character.clips)
      EXPECT_EQ(measure_travel(clip).turn_rate, 0.0) << clip.name;
  }
}

TEST(Corpus, ALoneTakeGoesByItsFilesStem) {
  SKIP_WITHOUT_CORPUS();
  const LoadedCharacter loaded =
      load_character((corpus_folder() / "fbx/mixamo-locomotion/walking.fbx").string(), {.clip = "walking"});
  EXPECT_TRUE(loaded.source_pose("walking", 0.5) == loaded.source_pose("mixamo.com", 0.5));
}

TEST(Corpus, AFractionalRangeKeepsItsSpeedAndFrames) {
  SKIP_WITHOUT_CORPUS();
  const LoadedCharacter loaded = load_character_text(
      "model: Models/Ethan.fbx\nclips: {Walk: {file: Animation/HumanoidWalk.fbx, frames: [215.2, 244.9]}}\n"
      "retarget: false",
      (corpus_folder() /
       "unity/standard-assets/Assets/Standard Assets/Characters/ThirdPersonCharacter/a.yaml")
          .string());
  const Clip& walk = loaded.character.clips[0];
  EXPECT_NEAR(measure_travel(walk).speed, 1.5963, 0.005);
  for (int frame = 216; frame <= 244; ++frame)
    EXPECT_LT(error_at(loaded, walk, 215.2 / 30, (frame - 215.2) / 29.7), 1e-3);
  EXPECT_THAT(loaded.warnings, Contains(HasSubstr("HumanoidWalk.fbx")));
}

}  // namespace
}  // namespace footfall
