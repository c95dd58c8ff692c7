
#include "shared/math/random.h"
#include "tests/support/fbx_writer.h"
#include "tests/tools/import/formats/gltf_writer.h"
#include "tests/tools/import/formats/samples.h"
#include "tools/import/source/files.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

struct Sample {
  std::string name;
  std::string bytes;
};

fbx_writer::File sound_fbx() {
  using namespace fbx_writer;
  File fbx;
  const Id hips = fbx.joint("Hips", 0, {triple("Lcl Scaling", {1, 2, 3}), number("Plant", 0, "A+U")});
  const Id hand = fbx.joint("Hand", hips, {integer("InheritType", 2), triple("RotationPivot", {1, 0, 0})});
  const Id base = fbx.take("Wave", 0, 2);
  fbx.animate(base, hand, "Lcl Rotation", "d|Z",
              {{0, 0, kUserWeighted, {1, 2, 0}, 99}, {1, 40, kTcb}, {2, 9, kAuto}});
  fbx.animate(fbx.layer({number("Weight", 50)}), hips, "Plant", "d|Plant", {{0, 0}, {1, 1}},
              {{"Post-Extrapolation", {}, {{"Type", {"R"}}}}});
  return fbx;
}

GltfWriter sound_gltf() {
  GltfWriter gltf;
  gltf.view<std::uint8_t>({1});
  gltf.view<float>({4, 5, 6});
  gltf.animate(R"("node": 0, "path": "scale")", {0, 1},
               gltf.accessor(R"("componentType": 5126, "count": 2, "type": "VEC3",
    "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 1}})"));
  gltf.animate(R"("node": 1, "path": "rotation")", {0, 1}, gltf.floats({0, 0, 0, 1, 0, 1, 0, 0}, 4));
  gltf.animate(R"("node": 1, "path": "weights")", {0, 1}, gltf.floats({0, 0, 1, 1, 1, 0}, 1), "CUBICSPLINE");
  return gltf;
}

/// None ends in bytes that could be lost unnoticed.
std::vector<Sample> sound_files() {
  const std::string text = sound_fbx().bytes(fbx_writer::Encoding::kText);
  return {{"narrow.fbx", sound_fbx().bytes(fbx_writer::Encoding::kBinary7400)},
          {"wide.fbx", sound_fbx().bytes(fbx_writer::Encoding::kBinary7500Compressed)},
          {"text.fbx", text.substr(0, text.size() - 1)},
          {"binary.glb", sound_gltf().glb()},
          {"text.gltf", GltfWriter{}.json("")},
          {"wave.bvh",
           "HIERARCHY\nROOT Hips\n{\nOFFSET 0 90 0\nCHANNELS 2 Xposition Yrotation\nJOINT Hand\n{\nOFFSET 50 "
           "0 0\n"
           "CHANNELS 1 Zrotation\nEnd Site\n{\nOFFSET 9 0 0\n}\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.04\n1 "
           "2 3\n4 5 6"}};
}

/// Overwriting in place makes some file systems wait for the disk.
std::filesystem::path rewrite(const TempFolder& folder, const std::string& name, std::string_view bytes) {
  std::filesystem::remove(folder.path() / name);
  return folder.write(name, bytes);
}

TEST(BadFiles, ATruncatedFileIsCalledThat) {
  const TempFolder folder;
  for (const auto& [name, bytes] : sound_files()) {
    ASSERT_TRUE(is_sound(*open_source(folder.write(name, bytes)))) << name;
    for (std::size_t size = 1; size < bytes.size(); ++size) {
      const auto path = rewrite(folder, name, bytes.substr(0, size));
      ASSERT_THAT(error_text([&] { return open_source(path); }),
                  AllOf(StartsWith(path.string()), HasSubstr("truncated")))
          << size;
    }
  }
}

TEST(BadFiles, ACorruptedFileIsRefusedOrSound) {
  const TempFolder folder;
  Random random(1);
  for (const auto& [name, sound] : sound_files()) {
    int refused = 0;
    for (int trial = 0; trial < 400; ++trial) {
      std::string bytes = sound;
      for (int flip = 0; flip <= trial % 3; ++flip) {
        char& byte = bytes[random.below(bytes.size())];
        byte = static_cast<char>(byte ^ 1 << random.below(8));
      }
      const auto path = rewrite(folder, name, bytes);
      try {
        ASSERT_TRUE(is_sound(*open_source(path))) << name << " in trial " << trial;
      } catch (const Error& error) {
        ASSERT_THAT(error.what(), StartsWith(path.string()));
        ASSERT_EQ(error.what(), printable(error.what()));
        ++refused;
      }
    }
    EXPECT_GT(refused, 0) << name;
  }
}

TEST(BadFiles, EachCauseIsNamed) {
  for (const char* name : {"a.fbx", "a.GLB", "a.gltf", "a.bvh"}) {
    const TempFolder folder;
    const auto error = [&] { return error_text([&] { return open_source(folder.path() / name); }); };
    EXPECT_THAT(error(), HasSubstr(name + std::string(": no such file")));
    std::filesystem::create_directory(folder.path() / name);
    EXPECT_THAT(error(), HasSubstr("is a folder"));
    EXPECT_THAT(open_error(name, ""), HasSubstr("is empty"));
    EXPECT_THAT(open_error(name, " \r\n"), HasSubstr("is empty"));
    EXPECT_THAT(open_error(name, "version https://git-lfs.github.com/spec/v1\nsize 9\n"),
                HasSubstr("git lfs pull"));
    EXPECT_THAT(open_error(name, "\n<!DOCTYPE html>"), HasSubstr("a web page"));
    EXPECT_THAT(open_error(name, "PK\3\4"), HasSubstr("a ZIP archive"));
    EXPECT_THAT(open_error(name, "Some notes\n"), HasSubstr("is not"));
  }
}

TEST(BadFiles, TheWrongExtensionGetsTheRightOne) {
  for (const auto& [name, bytes] : sound_files()) {
    const std::string extension = name.substr(name.find('.'));
    EXPECT_THAT(open_error(extension == ".bvh" ? "a.fbx" : "a.bvh", bytes),
                HasSubstr("rename it to end in " + extension));
  }
  EXPECT_FALSE(is_source_file("a.obj"));
  EXPECT_THAT(open_error("a.obj", "v 0 0 0"), HasSubstr("name an .fbx, .gltf, .glb or .bvh file"));
}

TEST(BadFiles, AnAbsurdUnitIsRefused) {
  for (const double unit : {0.0, -1.0, 1e30, std::nan("")}) {
    EXPECT_THAT(error_text([&] { return open_bytes("a.glb", sound_gltf().glb(), {unit}); }),
                HasSubstr("the unit is"));
  }
}

TEST(Files, Utf16BecomesUtf8) {
  const TempFolder folder;
  const auto read = [&](std::string_view bytes) { return read_text_file(folder.write("a.txt", bytes)); };
  using namespace std::string_view_literals;
  EXPECT_EQ(read("\xfe\xff\0a\0\xe9\x20\xac\xd8\x3d\xdc\x63"sv), "a\u00e9\u20ac\U0001f463");
  EXPECT_EQ(read("\xff\xfe\xac\x20"), "\u20ac");
  EXPECT_THAT(error_text([&] { return read("\xff\xfe\xac"); }), HasSubstr("truncated"));
  EXPECT_THAT(error_text([&] { return read("\xfe\xff\xd8\x3d"); }), HasSubstr("half of a character"));
}

TEST(Files, WritingReplacesAFileAndLeavesNoDraft) {
  const TempFolder folder;
  const auto path = folder.write("a.bundle", "a longer old one");
  write_file(path, "new");
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  EXPECT_THAT(error_text([&] { write_file(folder.path() / "no/a", "x"); }),
              HasSubstr("its folder does not exist"));
  EXPECT_THAT(error_text([&] { write_file(folder.path(), "x"); }), HasSubstr("is a folder"));
}

}  // namespace
}  // namespace footfall
