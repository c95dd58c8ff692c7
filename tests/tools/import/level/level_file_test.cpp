#include <gmock/gmock.h>

#include "shared/math/elementary.h"
#include "shared/math/random.h"
#include "shared/motion/geometry.h"
#include "tests/support/error_text.h"
#include "tests/support/temp_folder.h"
#include "tests/tools/import/formats/gltf_writer.h"
#include "tools/import/level/load_level.h"

namespace footfall {
namespace {

using testing::HasSubstr;

constexpr std::string_view kFloor = "boxes: [{ position: [0, -0.5, 0], size: [20, 1, 20] }]\n";
constexpr std::string_view kSquare = "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\n";

/// Of the highest surface; -99 where there is none.
double height_at(const Level& level, double x, double z) {
  const std::optional<Hit> hit = level.geometry()->ray({x, 50, z}, kDown, 100);
  return hit ? hit->point.y : -99.0;
}

/// A square 2 m wide that faces up, as mesh 0.
GltfWriter square(std::string_view nodes, int mode = 4,
                  const std::vector<std::uint16_t>& indices = {0, 1, 2, 0, 2, 3}) {
  GltfWriter gltf;
  gltf.nodes = nodes;
  gltf.floats({-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1}, 3);
  gltf.accessor(R"("type": "SCALAR", "componentType": 5123, "count": )" + std::to_string(indices.size()) +
                R"(, "bufferView": )" + gltf.view(indices));
  gltf.extra_fields = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 9}, "indices": 1,
                         "material": 7, "mode": )" +
                      std::to_string(mode) + "}]}],";
  return gltf;
}

class LevelFile : public testing::Test {
 protected:
  Level load(const std::string& name, std::string_view bytes) const {
    return load_level(folder.write(name, bytes).string());
  }

  /// Less the folder.
  std::string error(const std::string& name, std::string_view bytes) const {
    const std::string text = error_text([&] { return load(name, bytes); });
    return text.starts_with(folder.path().string()) ? text.substr(folder.path().string().size() + 1) : text;
  }

  TempFolder folder;
};

TEST_F(LevelFile, ListsShapesMeshesAndSpawnPoints) {
  folder.write("tile.obj", std::string(kSquare) + "f 1 2 3 4\n");
  const Level level = load("yard.yaml", R"(
version: 1
gravity: 3.7
boxes:
  - { position: [0, -0.5, 0], size: [20, 1, 20] }
  - { position: [5, 0, 0], size: [2, 2, 8], rotation: [-30, 90, 0] }
capsules:
  - { from: [-5, 1, -2], to: [-5, 1, 2], radius: 0.5 }
  - { from: [-8, 0, 0], radius: 1 }
meshes:
  - { file: tile.obj, position: [0, 3, 6], scale: 2 }
spawns:
  - [0, 0, -3]
  - { position: [1, 2, -3], yaw: 270 }
)");
  EXPECT_EQ(level.gravity(), 3.7);
  EXPECT_NEAR(height_at(level, 6, 0), 1 / std::cos(kPi / 6) + std::tan(kPi / 6), 1e-6);
  EXPECT_NEAR(height_at(level, -5.3, 1), 1.4, 1e-6);
  EXPECT_NEAR(height_at(level, -8, 0), 1.0, 1e-6);
  EXPECT_NEAR(height_at(level, 1.9, 7.9), 3.0, 1e-9);
  ASSERT_EQ(level.spawns().size(), 2u);
  EXPECT_EQ(level.spawns()[0], (Root{{0, 0, -3}}));
  EXPECT_NEAR(level.spawns()[1].yaw, -kPi / 2, 1e-12);
}

TEST_F(LevelFile, FlatGroundHasNoGeometry) {
  EXPECT_EQ(load_level("flat").geometry(), nullptr);
  const Level moon = load("moon.YML", "gravity: 1.62");
  EXPECT_EQ(moon.geometry(), nullptr);
  EXPECT_EQ(moon.gravity(), 1.62);
}

TEST_F(LevelFile, ErrorsGiveThePlaceAndTheMend) {
  const std::string floor(kFloor);
  EXPECT_EQ(error("a.yaml", floor + "spawns:\n  - [0, 0, 0]\n  - [30, 0, 0]\n"),
            "a.yaml:4:5: the spawn point at [30, 0, 0] has no floor under it; move it over the level, which "
            "spans [-10, -1, -10] to [10, 0, 10] with +Y up");
  EXPECT_EQ(
      error("a.yaml", floor + "spawns: [[0, -0.6, 0]]"),
      "a.yaml:2:10: the spawn point at [0, -0.6, 0] is inside a wall or a floor; move it into the open");
  const std::pair<std::string, std::string> cases[] = {
      {"version: 2\nlights: []",
       "a.yaml:1:10: this file has version 2, but this Footfall reads up to version 1"},
      {floor + "spawn: [[0, 0, 0]]", "'spawns'"},
      {"boxes: [{ position: [0, 0, 0], size: [1, 0, 1] }]", "a.yaml:1:42: "},
      {"boxes: [{ position: [0, 0], size: [1, 1, 1] }]", "[x, y, z]"},
      {"boxes: [{ size: [1, 1, 1] }]", "'position'"},
      {"capsules: [{ from: [0, 0, 0], radius: .nan }]", "a.yaml:1:39: "},
      {"spawns: [[0, 0, 0]]", "has no floor; add 'boxes'"},
      {"meshes: [lost.glb]", "a.yaml:1:10: "},
      {"meshes: [a.yaml]", ".obj file"},
      {"boxes: [", "a.yaml:1"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(error("a.yaml", text), HasSubstr(message));
  EXPECT_THAT(error_text([] { return load_level("deom"); }), HasSubstr("name flat, demo, or"));
}

TEST_F(LevelFile, ObjFacesMayBeConcaveAndWrittenInAnyForm) {
  const Level level = load("l.obj",
                           "\xEF\xBB\xBF# An L\r\nmtllib lost.mtl\r\no Floor\r\nv 8 2 0\r\nv 0 2 0 1 0 0\r\n"
                           "v\t0 2e0 8 \r\nv +2 2 8\r\nv 2 2 2\r\nv 8 2 2 # last\r\nvn 0 1 0\r\n"
                           "f 1/1/1 2//1 3/2 \\\r\n -3 -2 -1\r\nl 1 2\r\n"
                           "o Spawn.001\r\ng Cube\r\nv 0 2 6\r\nv 2 2 6\r\nv 1 9 8\r\nf 7 8 9");
  EXPECT_EQ(level.plan().triangles.size(), 4u);
  EXPECT_EQ(height_at(level, 1, 7), 2.0);
  EXPECT_EQ(height_at(level, 7, 1), 2.0);
  EXPECT_EQ(height_at(level, 3, 3), -99.0);
  EXPECT_THAT(level.spawns(), testing::ElementsAre(Root{{1, 2, 7}}));
}

TEST_F(LevelFile, ABrokenObjIsRefusedAtItsLine) {
  const std::string square(kSquare);
  const std::pair<std::string, std::string> cases[] = {
      {square + "f 1 2 5", "a.obj:5: the face has the vertex 5, but 4 come before it"},
      {square + "f 0 1 2", "a.obj:5: the face has the vertex 0"},
      {square + "f 1 2", "a.obj:5: a face needs three"},
      {square + "f 1 2 x", "a.obj:5: 'x' is not the number of a vertex"},
      {"v 1,5 0 0", "a.obj:1: '1,5' is not a number"},
      {"\nv nan 0 0", "a.obj:2: 'nan' is not a number"},
      {"v 1e9 0 0", "in metres"},
      {"v 1 2", "a.obj:1: a vertex needs three"},
      {square, "a.obj: the file has no faces"},
      {"<html>", "a.obj: the file has no faces"},
      {square + "f 1 1 2", "a.obj: none of the level's triangles has any area"},
      {"v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3", "in metres with +Y up"},
      {square + "f 1 2 3\no spawn\nv 5 0 0", "a.obj: the spawn point at [5, 0, 0] has no floor"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(error("a.obj", text), HasSubstr(message));
}

TEST_F(LevelFile, ARoomHoldsItsSpawnPointWhicheverWayItsFacesPoint) {
  const std::string corners =
      "v -4 0 -4\nv -4 0 4\nv 4 0 4\nv 4 0 -4\nv -4 3 -4\nv -4 3 4\nv 4 3 4\nv 4 3 -4\n";
  for (const char* faces : {"f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1",
                            "f 4 3 2 1\nf 5 6 7 8\nf 2 6 5 1\nf 3 7 6 2\nf 4 8 7 3\nf 1 5 8 4"}) {
    const Level room = load("room.obj", corners + faces);
    EXPECT_NEAR(glm::length(room.spawns()[0].position), 0.0, 1e-9);
    EXPECT_FALSE(room.geometry()->is_inside({1, 1, 1}));
  }
}

TEST_F(LevelFile, GltfNodesPlaceMeshesAndSpawnPoints) {
  GltfWriter gltf = square(R"(
      {"name": "Spawn Room", "mesh": 0, "translation": [0, 1, 0], "scale": [5, 1, 5], "children": [1, 2]},
      {"mesh": 0, "matrix": [-0.2,0,0,0, 0,1,0,0, 0,0,0.2,0, 0.6,2,0,1]},
      {"name": "PlayerSpawn.002", "mesh": 0, "translation": [-0.4, 0.1, 0], "rotation": [0, 0.7071, 0, 0.7071]},
      {"name": "In no scene", "mesh": 0, "translation": [0, 9, 0]})");
  gltf.extra_fields += R"("scene": 1, "scenes": [{"nodes": [3]}, {"nodes": [0]}],)";
  folder.write("data.bin", gltf.buffer);
  for (const Level& level : {load("a.glb", gltf.glb()), load("a.gltf", gltf.json(R"("uri": "data.bin",)"))}) {
    EXPECT_NEAR(height_at(level, 0, 0), 1.0, 1e-9);
    EXPECT_NEAR(height_at(level, 3.9, 0.9), 3.0, 1e-9);
    ASSERT_EQ(level.plan().triangles.size(), 4u);
    for (const Triangle& triangle : level.geometry()->triangles()) EXPECT_EQ(triangle.normal, kUp);
    ASSERT_EQ(level.spawns().size(), 1u);
    EXPECT_NEAR(glm::distance(level.spawns()[0].position, {-2, 1.1, 0}), 0.0, 1e-9);
    EXPECT_NEAR(level.spawns()[0].yaw, kPi / 2, 1e-9);
  }
}

TEST_F(LevelFile, GltfStripsAndFansAreTriangles) {
  for (const GltfWriter& gltf :
       {square(R"({"mesh": 0})", 5, {0, 1, 3, 2}), square(R"({"mesh": 0})", 6, {0, 1, 2, 3})}) {
    const Level level = load("a.glb", gltf.glb());
    for (const double x : {-0.9, 0.9}) {
      for (const double z : {-0.8, 0.8}) EXPECT_EQ(height_at(level, x, z), 0.0);
    }
    for (const Triangle& triangle : level.geometry()->triangles()) EXPECT_EQ(triangle.normal, kUp);
  }
}

TEST_F(LevelFile, ABrokenGltfIsRefused) {
  GltfWriter draco = square(R"({"mesh": 0})");
  draco.extra_fields += R"("extensionsRequired": ["KHR_draco_mesh_compression"],)";
  const std::string whole = square(R"({"mesh": 0})").glb();
  const std::pair<std::string, std::string> cases[] = {
      {square(R"({"mesh": 0})", 4, {0, 1, 4}).glb(), "a.glb: accessor 1 refers to vertex 4"},
      {square(R"({"mesh": 0})", 1).glb(), "a.glb: the file has no faces"},
      {square(R"({"mesh": 3})").glb(), "a.glb: the file refers to mesh 3"},
      {square(R"({"children": [1]}, {"children": [1]})").glb(), "a.glb: node 1 has two parents"},
      {square(R"({"mesh": 0, "scale": [1e7, 1, 1]})").glb(), "check its units"},
      {draco.glb(), "export it without that"},
      {whole.substr(0, whole.size() - 9), "a.glb: the file is truncated"}};
  for (const auto& [bytes, message] : cases) EXPECT_THAT(error("a.glb", bytes), HasSubstr(message));

  Random random(1);
  for (int round = 0; round < 500; ++round) {
    std::string bytes = whole;
    bytes[random.below(bytes.size())] = "0123456789-[]\"\xff"[random.below(15)];
    EXPECT_THAT(error("a.glb", bytes), testing::AnyOf("no error", testing::StartsWith("a.glb")));
  }
}

}  // namespace
}  // namespace footfall
