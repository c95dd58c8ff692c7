// Numbers that Unity computed and saved in the corpus's files.

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/sampling.h"
#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"
#include "tests/support/corpus.h"
#include "tests/tools/import/unity/clips/clip_fixture.h"
#include "tools/import/bake/measure.h"
#include "tools/import/unity/clips/human_description.h"

namespace footfall::unity {
namespace {

using testing::EndsWith;

class Oracle : public ClipFixture {
 protected:
  void SetUp() override { SKIP_WITHOUT_CORPUS(); }

  static std::string in_unity(const std::string& path) { return (corpus_folder() / "unity" / path).string(); }

  static std::string standard(const std::string& path) {
    return in_unity("standard-assets/Assets/Standard Assets/Characters/ThirdPersonCharacter/" + path);
  }

  static std::string starter(const std::string& path) {
    return in_unity("starter-assets/Assets/StarterAssets/ThirdPersonController/Character/" + path);
  }

  /// The first clip of each file, on `model`.
  void import_pair(const std::string& anim, const std::string& fbx, const std::string& model) {
    begin({.model = model}, anim);
    ASSERT_EQ(library_->find_named(anim, std::nullopt), 0);
    ASSERT_EQ(library_->find_named(fbx, std::nullopt), 1);
    bake();
  }
};

TEST_F(Oracle, AMuscleClipTravelsAsItsFbxDoes) {
  const std::string fbx = standard("Animation/HumanoidWalk.fbx");
  import_pair(standard("Animation/HumanoidWalk.anim"), fbx, fbx);
  for (const Clip& clip : character_.clips) {
    EXPECT_NEAR(clip.seconds, 0.99, 1e-5);
    EXPECT_NEAR(measure_travel(clip).speed, 1.596, 0.015 * 1.596) << clip.name;
  }
  EXPECT_THAT(root_travel(character_.clips[0], 0, 1).translation,
              is_at(root_travel(character_.clips[1], 0, 1).translation, 0.03));
}

// The thresholds that Unity computed for a blend tree are speeds in human scales.
TEST_F(Oracle, SpeedsOverTheHumanScaleAreUnitysThresholds) {
  for (const auto& [name, threshold] :
       {std::pair("HumanoidWalk", 1.5584013), std::pair("HumanoidRun", 5.6623173)}) {
    const std::string fbx = standard(fmt::format("Animation/{}.fbx", name));
    const double speed = measure_travel(import(fbx, {.model = fbx})).speed;
    EXPECT_NEAR(speed / library_->avatar()->human_scale(), threshold, 0.015 * threshold) << name;
  }
  const double speed =
      measure_travel(import(standard("Animation/HumanoidWalk.anim"), {.model = standard("Models/Ethan.fbx")}))
          .speed;
  EXPECT_NEAR(speed / library_->avatar()->human_scale(), 1.5584013, 1e-3);
}

TEST_F(Oracle, AGenericAnimPosesAsItsFbxDoes) {
  const std::string stem = in_unity("standard-assets/Assets/Characters/Animations/Locomotion/walking");
  import_pair(stem + ".anim", stem + ".fbx", stem + ".fbx");
  const auto pose_at = library_->source_pose();
  const Index hips = index_by_name(character_.skeleton, "mixamoTest:Hips");
  EXPECT_THAT(glm::dvec3(pose_at("walking", 31 / 30.0).at(hips).translation),
              is_at({-0.00065, 0.87323, 1.62883}, 1e-5));
  EXPECT_THAT(position(character_.clips[0], "mixamoTest:Hips", 0.0),
              is_at(pose_at("mixamo.com", 0.0).at(hips).translation, 1e-5));

  // Unity drops keys while the error stays under half a degree, but keeps the first and the last.
  for (int frame = 0; frame <= 31; ++frame) {
    const std::vector<Transform> anim = pose_at("walking", frame / 30.0);
    const std::vector<Transform> take = pose_at("mixamo.com", frame / 30.0);
    for (std::size_t joint = 0; joint < anim.size(); ++joint) {
      EXPECT_LT(to_degrees(angle_between(anim[joint].rotation, take[joint].rotation)),
                frame % 31 == 0 ? 0.001 : 1.0)
          << character_.skeleton[joint].name << " at frame " << frame;
    }
  }

  const Index alone = begin({}, stem + ".anim").find_named(stem + ".anim", std::nullopt);
  library_->want_loop(alone);
  bake();
  EXPECT_THAT(library_->model(), EndsWith("characterTpose.fbx"));
  EXPECT_NEAR(measure_travel(character_.clips[alone]).speed, 1.590, 0.001);
}

TEST_F(Oracle, TPosesAgreeWithTheirModels) {
  struct Expected {
    std::string model;
    int moved_offsets;
    double largest_turn;
  };
  for (const Expected& expected :
       {Expected{standard("Models/Ethan.fbx"), 1, 26.6},
        Expected{in_unity("standard-assets/Assets/Characters/Models/characterTpose.fbx"), 0, 19.3},
        Expected{starter("Models/Armature.fbx"), 0, 50.4},
        Expected{in_unity("cameron/Shared Assets/Cameron/Model/Cameron_Model.fbx"), 0, 17.1}}) {
    SCOPED_TRACE(expected.model);
    begin({}, expected.model);
    Models models(*project_, {});
    const Model& model = models.open(expected.model);
    const std::map<std::string, Transform> t_pose = read_t_pose(model.meta.human_description(), *model.file);
    int moved = 0;
    double largest = 0.0;
    for (const auto& [name, local] : t_pose) {
      const Transform& rest = model.file->skeleton[index_by_name(model.file->skeleton, name)].rest;
      moved += glm::distance(local.translation, rest.translation) > 1e-4f ? 1 : 0;
      largest = std::max(largest, to_degrees(angle_between(local.rotation, rest.rotation)));
    }
    EXPECT_GE(t_pose.size(), 23);
    EXPECT_EQ(moved, expected.moved_offsets);
    EXPECT_NEAR(largest, expected.largest_turn, 0.06);
  }
}

TEST_F(Oracle, ARenamedClipKeepsItsId) {
  const std::string jog =
      in_unity("mixamo-parkour/Assets/Dynamic Parkour System/Model/Animations/Jog Forward.fbx");
  ASSERT_EQ(begin({}, jog).find(jog, -203655887218126122).clip, 0);
  bake();
  EXPECT_EQ(character_.clips[0].name, "Jog Forward");
  EXPECT_THAT(notes(), testing::Not(has_note("warning", "only clip")));
  EXPECT_THAT(notes(), has_note("warning", "Erika.fbx"));

  const std::string idle = starter("Animations/Stand--Idle.anim.fbx");
  ASSERT_EQ(begin({}, idle).find(idle, -3100369314251171874).clip, 0);
  bake();
  EXPECT_EQ(character_.clips[0].name, "Idle");
  EXPECT_THAT(library_->model(), EndsWith("Armature.fbx"));
}

TEST_F(Oracle, EveryStandaloneAnimImports) {
  int count = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(corpus_folder() / "unity-controllers/clips")) {
    if (entry.path().extension() != ".anim") continue;
    SCOPED_TRACE(entry.path());
    const Clip& clip = import(entry.path().string());
    EXPECT_TRUE(!clip.tracks.empty() || !clip.curves.empty() || !notes().empty());
    EXPECT_THAT(notes(), testing::Not(has_note("missing", "")));
    ++count;
  }
  EXPECT_EQ(count, 14);
}

}  // namespace
}  // namespace footfall::unity
