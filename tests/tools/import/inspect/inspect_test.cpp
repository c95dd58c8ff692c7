#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "shared/asset/bundle.h"
#include "tests/support/error_text.h"
#include "tests/support/temp_folder.h"
#include "tools/import/inspect/inspection.h"
#include "tools/import/source/files.h"

namespace footfall {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kCart = R"(
joints: {Hips: , Flag: {parent: Hips, position: [0, 1, 0]}}
clips:
  Roll:
    length: 2
    joints: {Hips: {position: [[0, [0, 0, 0]], [2, [3, 0, 4]]], rotation: [[0, [0, 0, 0]], [2, [0, 90, 0]]]}}
parameters: {Speed: float, Go: trigger}
states: {Group: {states: {Rolling: Roll}}, Parked: }
layers: {Echo: {sync: Base}}
controls: [{Go: pressed(push)}]
)";

/// Of a clip of 1 s in which the hips go from rest to `end`.
std::vector<std::string> warnings(const std::string& channel, const std::string& end,
                                  const std::string& settings) {
  const LoadedCharacter loaded =
      load_character_text("joints: {Hips: }\nclips: {C: {length: 1, joints: {Hips: {" + channel +
                              ": [[0, [0, 0, 0]], [1, " + end + "]]}}, " + settings + "}}",
                          "a.yaml");
  return inspect(loaded).warnings;
}

TEST(Inspect, PrintsJsonForScripts) {
  const LoadedCharacter loaded = load_character_text(kCart, "cart.yaml");
  Inspection inspection = inspect(loaded);
  EXPECT_FALSE(nlohmann::json::parse(to_json(inspection)).contains("pose"));
  inspection.pose = source_positions(loaded, "Roll", 1.0);
  nlohmann::json json = nlohmann::json::parse(to_json(inspection));
  EXPECT_EQ(json["joints"].dump(), R"(["Hips","Flag"])");
  EXPECT_EQ(json["clips"][0]["name"], "Roll");
  EXPECT_EQ(json["clips"][0]["seconds"], 2.0);
  EXPECT_NEAR(json["clips"][0]["speed"].get<double>(), 2.5, 1e-6);
  EXPECT_NEAR(json["clips"][0]["turn_rate"].get<double>(), 45.0, 1e-4);
  EXPECT_EQ(json["parameters"].dump(), R"([{"name":"Speed","type":"float"},{"name":"Go","type":"trigger"}])");
  EXPECT_EQ(json["layers"].dump(),
            R"([{"name":"Base","states":["Rolling","Parked"]},{"name":"Echo","states":[]}])");
  EXPECT_EQ(json["warnings"].dump(), "[]");
  EXPECT_EQ(json["pose"]["Flag"].dump(), "[1.5,1.0,2.0]");
}

TEST(Inspect, PrintsTextForPeople) {
  const LoadedCharacter loaded = load_character_text(kCart, "cart.yaml");
  const std::string text = to_text(inspect(loaded));
  EXPECT_THAT(text, ContainsRegex("Roll +2.00 +121 +2.50 +37 +45 +0 +loop +match"));
  EXPECT_THAT(text, ContainsRegex("Group.Rolling .default. +clip Roll"));
  EXPECT_THAT(text, HasSubstr("Buttons (1)\n  push\n"));
  EXPECT_THAT(text, HasSubstr("synced to Base"));
}

TEST(Inspect, PosesATakeOutsideAnyClip) {
  const TempFolder folder;
  folder.write("dash.bvh",
               "HIERARCHY\nROOT Hips { OFFSET 0 0 0 CHANNELS 1 Zposition End Site { OFFSET 0 1 0 } }\n"
               "MOTION\nFrames: 3\nFrame Time: 0.5\n0\n1\n5\n");
  const LoadedCharacter loaded = load_character(
      folder.write("a.yaml", "clips: {Start: {file: dash.bvh, unit: 1, frames: [0, 1]}}").string());
  EXPECT_NEAR(source_positions(loaded, "dash", 1.0)[0].z, 5.0, 1e-6);
  EXPECT_NEAR(source_positions(loaded, "Start", 0.75)[0].z, 3.0, 1e-6);
  EXPECT_THAT(error_text([&] { return source_positions(loaded, "Strat", 0.0); }),
              HasSubstr("did you mean 'Start'?"));

  const LoadedCharacter bundled =
      load_character(folder.write("a.ffb", encode_bundle(loaded.character).bytes).string());
  EXPECT_NEAR(source_positions(bundled, "Start", 0.25)[0].z, 0.5, 1e-6);

  const auto warnings_of_pose = [](const LoadedCharacter& character) {
    Inspection inspection{.character = character.character, .origin = character.origin};
    add_pose(inspection, character, "Start", 0.25);
    return inspection.warnings;
  };
  EXPECT_THAT(warnings_of_pose(loaded), ElementsAre());
  EXPECT_THAT(warnings_of_pose(bundled), ElementsAre(HasSubstr("a bundle has no source")));
}

TEST(Inspect, TellsTakesOfOneNameApartByTheirFiles) {
  const TempFolder folder;
  // The hips move 2 m along Z in 1 s. The buffer holds the floats 0, 1, then 0, 0, 0 and 0, 0, 2.
  const std::string gltf =
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Hips"}],
"buffers": [{"byteLength": 32, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEA="}],
"bufferViews": [{"buffer": 0, "byteLength": 32}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
              {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
"animations": [{"name": "Take", "samplers": [{"input": 0, "output": 1}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})";
  const std::string lone = folder.write("walk.gltf", gltf).string();
  folder.write("run.gltf", gltf);
  const LoadedCharacter both =
      load_character(folder.write("a.yaml", "clips: {A: walk.gltf, B: run.gltf}").string());
  EXPECT_THAT(error_text([&] { return source_positions(both, "Take", 0.5); }),
              HasSubstr("'Take' is ambiguous: 2 files"));
  EXPECT_NEAR(source_positions(both, "run", 0.5)[0].z, 1.0, 1e-6);
  EXPECT_NEAR(source_positions(load_character(lone, {.clip = "walk"}), "walk", 0.5)[0].z, 1.0, 1e-6);
}

TEST(Inspect, WarnsOfALongClipBesideAMovingOne) {
  const auto warnings_of = [](const std::string& tree) {
    const LoadedCharacter loaded = load_character_text(R"(
joints: {Hips: }
parameters: {X: float, Y: float}
clips:
  Idle: {length: 8}
  Stand: {length: 1}
  Walk: {length: 1, joints: {Hips: {position: [[0, [0, 0, 0]], [1, [0, 0, 2]]]}}}
states: {Move: {)" + tree + "}}",
                                                       "a.yaml");
    return inspect(loaded).warnings;
  };
  const auto crawls =
      ElementsAre(HasSubstr("'Idle' lasts 8.00 s in a blend beside 'Walk', which lasts 1.00 s"));
  EXPECT_THAT(warnings_of("blend: X, children: [Walk, Idle, Walk]"), crawls);
  EXPECT_THAT(warnings_of("blend: [X, Y], children: {Idle: [0, 0], Stand: [1, 0], Walk: [0, 1]}"), crawls);
  EXPECT_THAT(warnings_of("blend: X, children: [Idle, {blend: Y, children: [Stand, Walk]}]"), crawls);
  EXPECT_THAT(warnings_of("blend: X, children: [Idle, Stand, Walk]"), ElementsAre());
  EXPECT_THAT(warnings_of("blend: X, children: [{clip: Idle, time_scale: 3}, Walk]"), ElementsAre());
}

TEST(Inspect, FindsNoCrawlInTheManualsExamples) {
  const std::string page = read_text_file(FOOTFALL_DOCS "/character-file.md");
  const std::string fence = "```yaml\n";
  ASSERT_THAT(page, HasSubstr(fence));
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    const LoadedCharacter loaded = load_character_text(page.substr(at, page.find("```", at) - at), "a.yaml");
    EXPECT_THAT(inspect(loaded).warnings, ::testing::Each(::testing::Not(HasSubstr("crawl"))));
  }
}

TEST(Inspect, WarnsOfDrift) {
  EXPECT_THAT(warnings("position", "[0.01, 0, 0]", "loop: true"),
              ElementsAre(HasSubstr("drifts by 0.010 m in each")));
  EXPECT_THAT(warnings("position", "[0, 0.01, 0]", "bake: []"), ElementsAre(HasSubstr("bake y")));
  EXPECT_THAT(warnings("rotation", "[0, 2, 0]", "bake: []"), ElementsAre(HasSubstr("drifts by 2.0 degrees")));
  EXPECT_THAT(warnings("position", "[0.01, 0, 0]", "loop: false"), ElementsAre());
}

TEST(Inspect, WarnsOfSnappingBack) {
  EXPECT_THAT(warnings("position", "[0, 0, 2]", "bake: [xz]"),
              ElementsAre(HasSubstr("2.00 m when it ends; do not bake xz")));
  EXPECT_THAT(warnings("position", "[0, 1, 0]", "loop: true"), ElementsAre(HasSubstr("1.00 m in height")));
  EXPECT_THAT(warnings("rotation", "[0, 60, 0]", "loop: true, bake: [rotation]"),
              ElementsAre(HasSubstr("60 degrees")));
  EXPECT_THAT(warnings("rotation", "[60, 0, 0]", "loop: true"), ElementsAre(HasSubstr("set 'loop_pose'")));
  EXPECT_THAT(warnings("rotation", "[60, 0, 0]", "loop: true, loop_pose: true"), ElementsAre());
}

TEST(Inspect, WarnsOfAStrayStartAndOfAClipThatFreezes) {
  const LoadedCharacter loaded = load_character_text(R"(
joints: {Hips: }
parameters: {X: float}
clips:
  Far: {length: 1, joints: {Hips: {position: [3, 0, 4]}}}
  Once: {length: 1, rate: 100, joints: {Hips: {position: [[0, [0, 1, 0]], [0.01, [0, 0, 0]]]}}}
states: {Move: {blend: X, children: [Far, Once]}}
)",
                                                     "a.yaml");
  EXPECT_THAT(inspect(loaded).warnings, ElementsAre(HasSubstr("'Far' starts with its hips 5.00 m"),
                                                    HasSubstr("T-pose"), HasSubstr("'Once' will freeze")));
}

}  // namespace
}  // namespace footfall
