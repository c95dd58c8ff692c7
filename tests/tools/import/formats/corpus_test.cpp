#include "tests/support/corpus.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <sstream>

#include "tests/tools/import/formats/samples.h"
#include "tools/import/source/files.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

using testing::Contains;
using testing::HasSubstr;

using Row = std::map<std::string, std::string>;

std::vector<Row> read_table(std::string_view name) {
  std::istringstream lines(read_text_file(corpus_folder() / name));
  std::vector<std::string> columns;
  std::vector<Row> rows;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream cells(line);
    std::vector<std::string> values;
    for (std::string cell; std::getline(cells, cell, '\t');) values.push_back(cell);
    if (columns.empty()) {
      columns = values;
      continue;
    }
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < values.size(); ++i) row[columns.at(i)] = values[i];
  }
  return rows;
}

/// The tables list each file's rows together, so this keeps the last file open.
class Corpus : public testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_CORPUS(); }

  const SourceFile& open(const std::string& name) {
    if (name != name_) file_ = open_source(corpus_folder() / name);
    name_ = name;
    return *file_;
  }

 private:
  std::string name_;
  std::unique_ptr<SourceFile> file_;
};

/// Metres per second over the ground, in a straight line from `start` to `end`.
double hips_speed(const SourceFile& file, std::size_t take, double start, double end) {
  const auto hips = std::ranges::find_if(file.skeleton, [](const Joint& joint) {
    const std::string name = lower_case(joint.name);
    return name.ends_with("hips") || name == "core";
  });
  const std::string& name = (hips == file.skeleton.end() ? file.skeleton.front() : *hips).name;
  const glm::dvec3 moved = position_at(file, name, end, take) - position_at(file, name, start, take);
  return std::hypot(moved.x, moved.z) / (end - start);
}

double default_speed(const SourceFile& file) {
  return hips_speed(file, 0, file.takes.at(0).start, file.takes.at(0).end);
}

/// Whether every channel that `animated` leaves out keeps its rest value.
bool others_rest(const SourceFile& file, std::size_t index) {
  const Take& take = file.takes[index];
  const std::vector<Transform> locals = locals_at(file, std::lerp(take.start, take.end, 0.4), index);
  for (std::size_t joint = 0; joint < locals.size(); ++joint) {
    const Transform& rest = file.skeleton[joint].rest;
    const auto [moves, turns, scales] = take.animated[joint];
    if (!moves && glm::distance(locals[joint].translation, rest.translation) > 1e-4f) return false;
    if (!turns && std::abs(glm::dot(locals[joint].rotation, rest.rotation)) < 0.999999f) return false;
    if (!scales && glm::distance(locals[joint].scale, rest.scale) > 1e-4f) return false;
  }
  return true;
}

TEST_F(Corpus, EveryFileLoads) {
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus_folder())) {
    if (!is_source_file(entry.path())) continue;
    const auto file = open_source(entry.path());
    EXPECT_TRUE(is_sound(*file)) << entry.path();
    for (std::size_t take = 0; take < file->takes.size(); ++take) {
      EXPECT_TRUE(others_rest(*file, take)) << entry.path() << ' ' << file->takes[take].name;
    }
    ++count;
  }
  EXPECT_GE(count, 100);
}

TEST_F(Corpus, FbxPosesAreWithinAMillimetreOfTheOracle) {
  const std::vector<Row> rows = read_table("fbx-poses.tsv");
  ASSERT_GE(rows.size(), 850u);
  double worst = 0.0;
  for (const Row& row : rows) {
    const SourceFile& file = open(row.at("file"));
    const Index take = index_by_name(file.takes, row.at("take"));
    ASSERT_NE(take, kNone) << row.at("file");
    const double rate = std::stod(row.at("fps"));
    EXPECT_EQ(file.takes[take].frame_rate, rate) << row.at("file");

    const glm::dvec3 expected(std::stod(row.at("x")), std::stod(row.at("y")), std::stod(row.at("z")));
    const glm::dvec3 actual = position_at(file, row.at("joint"), std::stod(row.at("frame")) / rate, take);
    EXPECT_LT(glm::distance(actual, expected), 0.001) << row.at("file") << ' ' << row.at("joint");
    worst = std::max(worst, glm::distance(actual, expected));
  }
  std::cout << "The worst of " << rows.size() << " joints is off by " << worst * 1000.0 << " mm\n";
}

TEST_F(Corpus, LengthsAndHipsSpeedsMatchTheOracle) {
  int compared = 0;
  for (const Row& row : read_table("clips.tsv")) {
    SCOPED_TRACE(row.at("file") + ' ' + row.at("clip"));
    const SourceFile& file = open(row.at("file"));
    const std::size_t index = file.takes.size() == 1 ? 0 : index_by_name(file.takes, row.at("clip"));
    const Take& take = file.takes.at(index);
    const bool has_range = !row.at("first_frame").empty();
    const double start = has_range ? std::stod(row.at("first_frame")) / take.frame_rate : take.start;
    const double end = has_range ? std::stod(row.at("last_frame")) / take.frame_rate : take.end;
    EXPECT_NEAR(end - start, std::stod(row.at("seconds")), 0.001);

    if (row.at("hips_speed_m_s").empty()) continue;
    EXPECT_NEAR(hips_speed(file, index, start, end), std::stod(row.at("hips_speed_m_s")), 0.005);
    ++compared;
  }
  EXPECT_GE(compared, 200);
}

TEST_F(Corpus, DownloadedClipsMoveAtTheirOwnSpeedsByDefault) {
  EXPECT_NEAR(default_speed(open("fbx/mixamo-locomotion/walking.fbx")), 1.61, 0.005);
  EXPECT_NEAR(default_speed(open("fbx/mixamo-locomotion/running.fbx")), 4.22, 0.005);
  EXPECT_NEAR(default_speed(open("fbx/mixamo-locomotion/left strafe walking.fbx")), 1.67, 0.005);
  EXPECT_NEAR(default_speed(open("fbx/mixamo-locomotion/left strafe.fbx")), 4.36, 0.005);
  EXPECT_NEAR(default_speed(open("fbx/chomper/@ChomperRunForward.fbx")), 4.29, 0.005);
}

TEST_F(Corpus, ADeclaredSpanThatMissesTheKeysIsReplaced) {
  const SourceFile& file = open("unity/standard-assets/Assets/Characters/Models/HumanoidWalk 1.fbx");
  EXPECT_LE(file.takes.at(0).start * 30, 215.2);
  EXPECT_GE(file.takes.at(0).end * 30, 244.9);
  EXPECT_THAT(file.warnings, Contains(HasSubstr("declares frames 1 to 24")));
}

TEST_F(Corpus, SkeletonsHaveTheirJoints) {
  EXPECT_EQ(
      open("unity/mixamo-parkour/Assets/Dynamic Parkour System/Model/Animations/Walk.fbx").skeleton.size(),
      67u);
  EXPECT_EQ(open("unity/standard-assets/Assets/Characters/Models/characterTpose.fbx").skeleton.size(), 65u);
  EXPECT_EQ(open("fbx/mixamo-locomotion/idle.fbx").skeleton.size(), 25u);
  EXPECT_EQ(open("bvh/cmu/02_01.bvh").skeleton.size(), 31u);
  EXPECT_EQ(open("bvh/mass/run.bvh").skeleton.size(), 37u);
}

TEST_F(Corpus, FrameRatesAreWhole) {
  EXPECT_EQ(open("bvh/cmu/02_01.bvh").takes.at(0).frame_rate, 120.0);
  EXPECT_EQ(open("bvh/mixamo/test_freebvh.bvh").takes.at(0).frame_rate, 30.0);
  const Take& walk = open("gltf/khronos/CesiumMan.glb").takes.at(0);
  EXPECT_EQ(walk.frame_rate, 24.0);
  EXPECT_EQ(walk.start, 1.0 / 24.0);
}

}  // namespace
}  // namespace footfall
