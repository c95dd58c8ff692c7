// FBX and BVH.

#include <cmath>

#include "tests/fuzz/exercise.h"
#include "tests/fuzz/target.h"
#include "tests/support/fbx_writer.h"
#include "tools/import/bvh/read_bvh.h"
#include "tools/import/fbx/read_fbx.h"

namespace footfall::fuzz {
namespace {

void sample_take(const SourceFile& file, std::size_t index) {
  const Take& take = file.takes[index];
  require(take.start <= take.end && take.frame_rate > 0.0, "a take has no time line");
  require(take.animated.size() == file.skeleton.size(), "a take does not fit its skeleton");
  std::vector<Transform> locals(file.skeleton.size());
  std::vector<float> curves(take.curves.size());
  for (const double phase : {-1.0, 0.0, 0.37, 1.0, 2.0}) {
    file.sample(index, std::lerp(take.start, take.end, phase), locals);
    file.sample_curves(index, std::lerp(take.start, take.end, phase), curves);
  }
}

bool reads(const std::function<std::unique_ptr<SourceFile>()>& read) {
  return is_taken([&] {
    const std::unique_ptr<SourceFile> file = read();
    for (std::size_t joint = 0; joint < file->skeleton.size(); ++joint) {
      const Index parent = file->skeleton[joint].parent;
      require(parent == kNone || parent < joint, "a joint comes before its parent");
    }
    for (std::size_t take = 0; take < file->takes.size(); ++take) sample_take(*file, take);
  });
}

bool run_fbx(std::string_view input) {
  return reads([&] { return read_fbx(input, std::nullopt, {}); });
}

Inputs fbx_seeds() {
  using namespace fbx_writer;
  File fbx;
  fbx.settings.insert(fbx.settings.end(),
                      {integer("UpAxis", 1), integer("TimeMode", 14), number("CustomFrameRate", 25)});
  fbx.model_template = {integer("RotationActive", 1)};
  const Id hips = fbx.joint(
      "Hips", 0, {triple("Lcl Scaling", {1, 2, 3}), number("Plant", 0, "A+U"), integer("RotationOrder", 3)});
  const Id arm =
      fbx.joint("Arm", hips, {triple("PreRotation", {0, 90, 0}), triple("ScalingPivot", {0, 1, 0})});
  const Id hand = fbx.joint("Hand", arm, {integer("InheritType", 2), triple("RotationPivot", {1, 0, 0})});
  const Id shapes =
      fbx.object("Deformer", "Shapes", "BlendShape",
                 fbx.object("Geometry", "Face", "Mesh", fbx.object("Model", "Face", "Mesh", 0)));
  const Id smile = fbx.object("Deformer", "Smile", "BlendShapeChannel", shapes, {number("DeformPercent", 0)});

  const Id base = fbx.take("Wave", 0, 2);
  fbx.animate(base, hand, "Lcl Rotation", "d|Z",
              {{0, 0, kUserWeighted, {1, 2, 0}, 99}, {1, 40, kTcb}, {1.5, 3, kHold}, {2, 9, kAuto}});
  fbx.animate(base, smile, "DeformPercent", "d|DeformPercent", {{0, 0, kAutoClamped}, {1, 100}});
  fbx.animate(fbx.layer({number("Weight", 50), integer("BlendMode", 0)}), hips, "Plant", "d|Plant",
              {{0, 0}, {1, 1}},
              {{"Post-Extrapolation", {}, {{"Type", {"R"}}, {"Repetition", {std::int64_t{2}}}}}});
  fbx.animate(fbx.take("Walk", 0, 1), hips, "Lcl Translation", "d|X", {{0, 0}, {1, 1}});
  return {fbx.bytes(fbx_writer::Encoding::kBinary7400),
          fbx.bytes(fbx_writer::Encoding::kBinary7500Compressed), fbx.bytes(fbx_writer::Encoding::kText)};
}

bool run_bvh(std::string_view input) {
  return reads([&] { return read_bvh(input, "Take", std::nullopt); });
}

Inputs bvh_seeds() {
  return {R"(HIERARCHY
ROOT Hips
{
  OFFSET 0 90 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Left Hand
  {
    OFFSET 50 0 0
    CHANNELS 2 Zrotation Xscale
    End Site
    {
      OFFSET 9 0 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.033333
0 90 0 0 0 0 0 1
1 91 5 10 -20 3e1 45 1
2 90 10 170 0 -170 90 2
)"};
}

}  // namespace

const Target kFbx{"fbx", run_fbx, fbx_seeds};
const Target kBvh{"bvh", run_bvh, bvh_seeds};

}  // namespace footfall::fuzz
