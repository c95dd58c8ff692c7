#include <numbers>

#include "tests/tools/import/formats/gltf_writer.h"
#include "tests/tools/import/formats/samples.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kMove = R"("node": 0, "path": "translation")";
constexpr std::string_view kTurn = R"("node": 0, "path": "rotation")";
constexpr float kHalfRoot2 = std::numbers::sqrt2_v<float> / 2;

class Gltf : public testing::Test {
 protected:
  [[nodiscard]] std::unique_ptr<SourceFile> open(const SourceOptions& options = {}) const {
    return open_bytes("test.glb", gltf.glb(), options);
  }

  [[nodiscard]] std::string error() const { return open_error("test.glb", gltf.glb()); }

  void slide(std::string_view interpolation = "LINEAR") {
    gltf.animate(kMove, {1, 3}, gltf.floats({0, 0, 0, 4, 0, 0}, 3), interpolation);
  }

  Take take_with_keys_at(const std::vector<float>& times) {
    gltf = {};
    gltf.animate(kMove, times, gltf.floats(std::vector<float>(3 * times.size()), 3));
    return open()->takes.at(0);
  }

  GltfWriter gltf;
};

TEST_F(Gltf, LinearAndStepSamplers) {
  slide();
  slide("STEP");
  const auto file = open();
  EXPECT_THAT(names_of(file->takes), ElementsAre("animation_0", "animation_1"));
  EXPECT_THAT(file->takes[0].animated[0], testing::FieldsAre(true, false, false));
  EXPECT_TRUE(is_near(position_at(*file, "Hand", 1.5), {2, 0, 0}));
  EXPECT_EQ(position_at(*file, "Hips", 0.0).x, 0.0);
  EXPECT_EQ(position_at(*file, "Hips", 9.0).x, 4.0);
  EXPECT_EQ(position_at(*file, "Hips", 2.9, 1).x, 0.0);
  EXPECT_EQ(position_at(*file, "Hips", 3.0, 1).x, 4.0);
}

TEST_F(Gltf, RotationsAreSlerpedByTheShortArc) {
  gltf.animate(kTurn, {0, 3}, gltf.floats({0, 0, 0, 1, 0, 0, -kHalfRoot2, -kHalfRoot2}, 4));
  EXPECT_TRUE(is_near(position_at(*open(), "Hand", 1.0), {std::sqrt(3.0) / 2, 0.5, 0}));
}

TEST_F(Gltf, CubicSamplers) {
  // t cubed, from 0 to 2: its slopes there are 0 and 12.
  gltf.animate(kMove, {0, 2}, gltf.floats({9, 9, 9, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 9, 9}, 3),
               "CUBICSPLINE");
  gltf.animate(kTurn, {0, 2},
               gltf.floats({0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}, 4),
               "CUBICSPLINE");
  EXPECT_TRUE(is_near(position_at(*open(), "Hips", 0.5), {0.125, 0, 0}));
  EXPECT_TRUE(is_near(position_at(*open(), "Hand", 1.0, 1), {0, 1, 0}));
}

TEST_F(Gltf, NodeMatrices) {
  gltf.nodes = R"({"matrix": [0,2,0,0, 3,0,0,0, 0,0,4,0, 10,20,30,1], "children": [1]},
                  {"name": "Hand", "translation": [1, 2, 3]})";
  EXPECT_TRUE(is_near(rest_position(*open(), "Hand"), {16, 22, 42}));
}

TEST_F(Gltf, UnitsEndUpInTheTranslations) {
  gltf.nodes =
      R"({"scale": [0.01, 0.01, 0.01], "children": [1]}, {"name": "Hips", "translation": [0, 90, 0]})";
  gltf.animate(R"("node": 1, "path": "translation")", {0}, gltf.floats({200, 0, 0}, 3));
  EXPECT_EQ(open()->skeleton[0].rest.scale, glm::vec3(1.0f));
  EXPECT_TRUE(is_near(open()->skeleton[1].rest.translation, {0, 0.9, 0}));
  EXPECT_TRUE(is_near(locals_at(*open(), 0.0)[1].translation, {2, 0, 0}));
  EXPECT_TRUE(is_near(position_at(*open({.unit = 2.0}), "Hips", 0.0), {4, 0, 0}));
}

TEST_F(Gltf, NormalisedAccessors) {
  const std::string view = gltf.view<std::int16_t>({0, 0, -32768, 32767});
  gltf.animate(
      kTurn, {0},
      gltf.accessor(
          R"("componentType": 5122, "normalized": true, "count": 1, "type": "VEC4", "bufferView": )" + view));
  EXPECT_TRUE(is_near(position_at(*open(), "Hand", 0.0), {0, -1, 0}));
}

TEST_F(Gltf, StridesAndOffsets) {
  const std::string view = gltf.view<float>({9, 1, 2, 3, 9, 4, 5, 6}, 16);
  gltf.animate(
      kMove, {0, 1},
      gltf.accessor(R"("componentType": 5126, "byteOffset": 4, "count": 2, "type": "VEC3", "bufferView": )" +
                    view));
  EXPECT_TRUE(is_near(position_at(*open(), "Hips", 1.0), {4, 5, 6}));
}

TEST_F(Gltf, SparseAccessors) {
  gltf.view<std::uint8_t>({1});
  gltf.view<float>({4, 5, 6});
  gltf.animate(kMove, {0, 1, 2}, gltf.accessor(R"("componentType": 5126, "count": 3, "type": "VEC3", "sparse":
    {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 1}})"));
  EXPECT_TRUE(is_near(position_at(*open(), "Hips", 1.5), {2, 2.5, 3}));
  gltf.buffer[0] = 3;
  EXPECT_THAT(error(), HasSubstr("accessor 0 has a sparse index out of range"));
}

TEST_F(Gltf, MorphWeightsBecomeCurves) {
  gltf.nodes = R"({"name": "Hips"}, {"name": "Face", "mesh": 0, "skin": 0})";
  gltf.extra_fields = R"("meshes": [{"extras": {"targetNames": ["Smile"]}}],)";
  const std::string view = gltf.view<std::uint8_t>({0, 255, 255, 255});
  gltf.animate(
      R"("node": 1, "path": "weights")", {0, 1},
      gltf.accessor(
          R"("componentType": 5121, "normalized": true, "count": 4, "type": "SCALAR", "bufferView": )" +
          view));
  const auto file = open();
  EXPECT_THAT(names_of(file->skeleton), ElementsAre("Hips"));
  EXPECT_THAT(file->takes.at(0).curves, ElementsAre("Smile", "Face.1"));
  EXPECT_THAT(curves_at(*file, 0.25), ElementsAre(0.25f, 1.0f));
}

TEST_F(Gltf, NamesAreMadeUniqueAndSceneryIsLeftOut) {
  gltf.nodes = R"({"name": "Arm"}, {"children": [0, 2, 3]}, {"name": "Arm"}, {"name": "Arm_2"}, {"camera": 0},
                  {"extensions": {"KHR_lights_punctual": {"light": 0}}}, {"name": "Sword", "mesh": 0})";
  EXPECT_THAT(names_of(open()->skeleton), ElementsAre("node_1", "Arm", "Arm_3", "Arm_2", "Sword"));
}

TEST_F(Gltf, TheFrameRateLandsOnTheKeys) {
  const Take film = take_with_keys_at({1 / 24.0f, 2 / 24.0f, 2});
  EXPECT_EQ(film.frame_rate, 24.0);
  EXPECT_EQ(film.start, 1 / 24.0);
  EXPECT_EQ(take_with_keys_at({0, 0.0333f, 0.0667f}).frame_rate, 30.0);
  EXPECT_EQ(take_with_keys_at({0, 1 / 60.0f, 1}).frame_rate, 60.0);
  EXPECT_EQ(take_with_keys_at({0, 1 / 7.0f, 2 / 7.0f}).frame_rate, 28.0);
  EXPECT_DOUBLE_EQ(take_with_keys_at({0, 1.001f, 1.001f * 31 / 30}).frame_rate, 30000 / 1001.0);
  EXPECT_NEAR(take_with_keys_at({0.0013f, 0.0213f, 0.0413f}).frame_rate, 50.0, 1e-3);
  EXPECT_EQ(take_with_keys_at({0, 0.0013f, 0.7219f}).frame_rate, 60.0);
}

TEST_F(Gltf, ExternalAndEmbeddedBuffers) {
  gltf.animate(kMove, {0}, gltf.floats({1, 0, 0}, 3));
  const TempFolder folder;
  const auto path = folder.write("test.gltf", gltf.json(R"("uri": "my%20keys.bin",)"));
  const auto open_error = [&] { return error_text([&] { return open_source(path); }); };
  EXPECT_THAT(open_error(), HasSubstr("my keys.bin: no such file"));
  folder.write("my keys.bin", gltf.buffer.substr(1));
  EXPECT_THAT(open_error(), HasSubstr("'my keys.bin' is truncated: it has 15 bytes of 16"));
  folder.write("my keys.bin", gltf.buffer);
  EXPECT_EQ(position_at(*open_source(path), "Hips", 0.0).x, 1.0);

  const std::string embedded =
      gltf.json(R"("uri": "data:application/octet-stream;base64,AACAPwAAAAAAAAAAAAAAAA==",)");
  EXPECT_EQ(position_at(*open_bytes("test.gltf", embedded), "Hips", 0.0).x, 1.0);
}

TEST_F(Gltf, ImagesAndMeshesDoNotMatter) {
  slide();
  gltf.extra_fields = R"("images": [{"uri": "absent.png"}, {"bufferView": 0, "mimeType": "image/png"}],
    "meshes": [{"primitives": [{"attributes": {}, "indices": 77}]}],
    "extensionsRequired": ["KHR_draco_mesh_compression", "KHR_texture_basisu"],)";
  EXPECT_THAT(open()->warnings, IsEmpty());
}

TEST_F(Gltf, ExtensionsThatMayAffectAnimationAreExplained) {
  gltf.extra_fields = R"("extensionsRequired": ["ACME_rig"],)";
  EXPECT_THAT(open()->warnings, ElementsAre(HasSubstr("'ACME_rig', which is ignored")));
  gltf.extra_fields = R"("extensionsRequired": ["EXT_meshopt_compression"],)";
  EXPECT_THAT(error(), HasSubstr("export it without that compression"));
}

TEST_F(Gltf, AnimationPointersReachNodesOnly) {
  for (const std::string pointer : {"/materials/0/emissiveFactor", "/nodes/0/scale"}) {
    gltf.animate(
        R"("path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" + pointer + "\"}}", {0},
        gltf.floats({3, 1, 1}, 3));
  }
  EXPECT_TRUE(is_near(position_at(*open(), "Hand", 0.0), {3, 0, 0}));
  EXPECT_THAT(open()->warnings, ElementsAre(HasSubstr("'animation_0': ignored 1 of its channels")));
}

TEST_F(Gltf, BadNodesAreRefused) {
  const auto error_with = [&](const std::string& nodes) {
    gltf.nodes = nodes;
    return error();
  };
  EXPECT_THAT(error_with(R"({"children": [1]}, {"children": [0]})"), HasSubstr("form a cycle"));
  EXPECT_THAT(error_with(R"({"children": [2]}, {"children": [2]}, {})"), HasSubstr("node 2 has two parents"));
  EXPECT_THAT(error_with(R"({"children": [1]})"), HasSubstr("refers to node 1, but has only 1"));
  EXPECT_THAT(error_with(R"({"children": ["1"]})"), HasSubstr("a list of node indices"));
  EXPECT_THAT(error_with(R"({"translation": [1, null, 3]})"), HasSubstr("\"translation\" must be 3 numbers"));
  EXPECT_THAT(error_with(std::string(100'000, '[')), HasSubstr("nests too deeply"));
}

TEST_F(Gltf, BadAnimationsAreRefused) {
  const auto error_with = [&](std::string_view target, const std::vector<float>& times,
                              const std::string& output) {
    gltf.animations.clear();
    gltf.animate(target, times, output);
    return error();
  };
  const std::string pair = gltf.floats({0, 0, 0, 1, 1, 1}, 3);
  const std::string vectors = R"("componentType": 5126, "type": "VEC3", )";
  EXPECT_THAT(error_with(kMove, {1, 0}, pair), HasSubstr("keys out of order"));
  EXPECT_THAT(error_with(kMove, {0, 1, 2}, pair), HasSubstr("unequal numbers"));
  EXPECT_THAT(error_with(kMove, {0, NAN}, pair), HasSubstr("holds the number nan"));
  EXPECT_THAT(error_with(kTurn, {0, 1}, pair), HasSubstr("must have 4 numbers"));
  EXPECT_THAT(error_with(kTurn, {0}, gltf.floats({0, 0, 0, 0}, 4)), HasSubstr("length zero"));
  EXPECT_THAT(error_with(kMove, {0, 1}, "99"), HasSubstr("refers to accessor 99"));
  EXPECT_THAT(error_with(R"("node": 7, "path": "scale")", {0, 1}, pair), HasSubstr("refers to node 7"));
  EXPECT_THAT(error_with(kMove, {0}, gltf.accessor(vectors + R"("bufferView": 0, "count": 3)")),
              HasSubstr("past the end"));
  EXPECT_THAT(error_with(kMove, {0}, gltf.accessor(vectors + R"("count": 4000000000)")),
              HasSubstr("may have from 1 to"));
}

TEST_F(Gltf, OtherJsonIsExplained) {
  EXPECT_THAT(open_error("a.gltf", R"({"asset": {"version": "1.0"}})"),
              HasSubstr("export it again as glTF 2.0"));
  EXPECT_THAT(open_error("a.gltf", R"({"name": "package"})"), HasSubstr("this JSON is not glTF"));
  EXPECT_THAT(open_error("a.gltf", "{\n\"asset\":\n oops}"), HasSubstr("a.gltf:3: "));
}

}  // namespace
}  // namespace footfall
