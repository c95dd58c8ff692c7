#include "tests/tools/import/unity/clips/clip_fixture.h"

#include <fmt/core.h>

#include "shared/asset/curve.h"
#include "shared/asset/sampling.h"
#include "shared/asset/validate.h"

namespace footfall::unity {
namespace {

std::string text_of(const glm::dvec3& vector) {
  return fmt::format("{{x: {}, y: {}, z: {}}}", vector.x, vector.y, vector.z);
}

std::string asset(int class_id, const std::string& type, const std::string& fields) {
  return fmt::format("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!{0} &{0}00000\n{1}: {{{2}}}\n",
                     class_id, type, fields);
}

MATCHER_P2(IsAt, expected, metres, "is near " + text_of(expected)) {
  *result_listener << "which is " << text_of(arg);
  return glm::distance(arg, expected) <= metres;
}

}  // namespace

std::string ClipFixture::line(const std::vector<std::pair<double, double>>& keys) {
  const auto slope_after = [&](std::size_t i) {
    return i < keys.size() - 1 ? (keys[i + 1].second - keys[i].second) / (keys[i + 1].first - keys[i].first)
                               : 0.0;
  };
  std::string text;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    text += fmt::format("{}{{time: {}, value: {}, inSlope: {}, outSlope: {}}}", i == 0 ? "" : ", ",
                        keys[i].first, keys[i].second, i == 0 ? 0.0 : slope_after(i - 1), slope_after(i));
  }
  return "{m_Curve: [" + text + "]}";
}

std::string ClipFixture::ramp(const std::string& path, const glm::dvec3& from, const glm::dvec3& to,
                              const std::string& more) {
  return fmt::format(
      "{{path: '{}', curve: {{m_Curve: [{{time: 0, value: {}, outSlope: {}}}, {{time: 1, value: {}, inSlope: "
      "{}}}]{}}}}}",
      path, text_of(from), text_of(to - from), text_of(to), text_of(to - from), more);
}

std::string ClipFixture::floats(const std::string& property, const std::string& curve, int class_id,
                                const std::string& path) {
  return fmt::format("{{attribute: {}, curve: {}, classID: {}, path: '{}'}}", property, curve, class_id,
                     path);
}

std::string ClipFixture::guid_of(const std::string& name) {
  return fmt::format("{:032x}", std::hash<std::string>()(name));
}

std::string ClipFixture::write_anim(const std::string& name, const std::string& fields,
                                    const std::string& settings) {
  const std::string file = name + ".anim";
  write_meta(file, "");
  const std::string all =
      fmt::format("m_Name: {}, m_AnimationClipSettings: {{{}}}, {}", name, settings, fields);
  return folder_.write("Assets/" + file, asset(74, "AnimationClip", all)).string();
}

std::string ClipFixture::write_meta(const std::string& name, const std::string& importer) {
  const std::filesystem::path path = folder_.path() / "Assets" / name;
  std::filesystem::create_directories(path.parent_path());
  folder_.write(
      "Assets/" + name + ".meta",
      fmt::format("fileFormatVersion: 2\nguid: {}\nModelImporter: {{{}}}\n", guid_of(name), importer));
  return path.string();
}

std::string ClipFixture::write_model(const std::string& name, const fbx_writer::File& fbx,
                                     const std::string& importer) {
  write_meta(name, importer);
  return folder_.write("Assets/" + name, fbx.bytes(fbx_writer::Encoding::kBinary7400)).string();
}

void ClipFixture::add_skin(fbx_writer::File& fbx) {
  fbx.object("Deformer", "", "Skin",
             fbx.object("Geometry", "", "Mesh", fbx.object("Model", "Skin", "Mesh", 0)));
}

ClipLibrary& ClipFixture::begin(ClipOptions options, const std::string& file) {
  library_.reset();
  character_ = {};
  report_ = std::make_unique<Report>();
  project_ = std::make_unique<Project>(
      file.empty() ? (folder_.path() / "Assets/Hero.controller").string() : file, "", *report_);
  library_ = std::make_unique<ClipLibrary>(*project_, std::move(options));
  return *library_;
}

void ClipFixture::bake() {
  library_->bake(character_);
  character_.controller.layers.push_back({.name = "Base", .machines = {{}}});
  validate(character_);
}

const Clip& ClipFixture::import(const std::string& file, ClipOptions options) {
  const Index clip = begin(std::move(options), file).find_named(file, std::nullopt);
  bake();
  return character_.clips.at(clip);
}

std::vector<std::string> ClipFixture::masked(const std::string& fields) {
  const File file("test.mask", asset(319, "AvatarMask", fields));
  const Mask mask = library_->mask(file.objects().front().fields);
  std::vector<std::string> names;
  names.reserve(mask.joints.size());
  for (const Index joint : mask.joints) names.push_back(character_.skeleton[joint].name);
  if (mask.root_motion) names.emplace_back("root");
  return names;
}

glm::dvec3 ClipFixture::position(const Clip& clip, const std::string& joint, double phase) const {
  const Skeleton& skeleton = character_.skeleton;
  std::vector<Transform> pose = rest_pose(skeleton);
  for (const JointTrack& track : clip.tracks)
    pose[track.joint] = sample_joint(clip, track.joint, phase, pose[track.joint]);
  return model_matrices(skeleton, pose).at(index_by_name(skeleton, joint))[3];
}

double ClipFixture::curve_value(const Clip& clip, const std::string& curve, double phase) const {
  for (const CurveTrack& track : clip.curves) {
    if (character_.curves[track.curve].name == curve) return evaluate_curve(track.keys, phase);
  }
  ADD_FAILURE() << "no curve " << curve;
  return 0.0;
}

std::vector<std::string> ClipFixture::notes() const {
  std::vector<std::string> texts;
  for (const Note& note : report_->notes()) {
    const char* kind = note.kind == NoteKind::kWarning   ? "warning"
                       : note.kind == NoteKind::kMissing ? "missing"
                                                         : "ignored";
    texts.push_back(fmt::format("{} {}", kind, to_string(note)));
  }
  return texts;
}

testing::Matcher<std::vector<std::string>> has_note(const std::string& kind, const std::string& part) {
  return testing::Contains(testing::AllOf(testing::StartsWith(kind), testing::HasSubstr(part)));
}

testing::Matcher<glm::dvec3> is_at(const glm::dvec3& expected, double metres) {
  return IsAt(expected, metres);
}

}  // namespace footfall::unity
