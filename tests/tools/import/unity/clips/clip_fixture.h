#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/fbx_writer.h"
#include "tests/support/temp_folder.h"
#include "tools/import/unity/clips/clip_library.h"
#include "tools/import/unity/text/project.h"

namespace footfall::unity {

/// Writes a small Unity project, in YAML's flow style, and bakes clips from it.
class ClipFixture : public testing::Test {
 protected:
  /// Straight lines through (time, value).
  static std::string line(const std::vector<std::pair<double, double>>& keys);

  /// An entry of a list of vector curves, which runs straight from `from` at 0 s to `to` at 1 s.
  static std::string ramp(const std::string& path, const glm::dvec3& from, const glm::dvec3& to,
                          const std::string& more = "");

  /// An entry of `m_FloatCurves`.
  static std::string floats(const std::string& property, const std::string& curve, int class_id = 95,
                            const std::string& path = "");

  /// Each returns the file's path. An asset's guid is made from its name.
  std::string write_anim(const std::string& name, const std::string& fields,
                         const std::string& settings = "m_StopTime: 1");
  std::string write_meta(const std::string& name, const std::string& importer);
  std::string write_model(const std::string& name, const fbx_writer::File& fbx, const std::string& importer);
  static std::string guid_of(const std::string& name);
  static void add_skin(fbx_writer::File& fbx);

  /// Begins an import, as if for the controller at `file`.
  ClipLibrary& begin(ClipOptions options = {}, const std::string& file = "");

  /// Bakes and validates what was found.
  void bake();

  /// All three steps, for a file's first clip.
  const Clip& import(const std::string& file, ClipOptions options = {});

  /// The fields of an AvatarMask, on the baked skeleton: the names of the joints that pass, then "root".
  std::vector<std::string> masked(const std::string& fields);

  /// Model space, relative to the root.
  [[nodiscard]] glm::dvec3 position(const Clip& clip, const std::string& joint, double phase) const;
  [[nodiscard]] double curve_value(const Clip& clip, const std::string& curve, double phase) const;

  /// Each after its kind: "warning", "missing" or "ignored".
  [[nodiscard]] std::vector<std::string> notes() const;

  TempFolder folder_;
  Character character_;
  std::unique_ptr<Report> report_;
  std::unique_ptr<Project> project_;
  std::unique_ptr<ClipLibrary> library_;
};

testing::Matcher<std::vector<std::string>> has_note(const std::string& kind, const std::string& part);
testing::Matcher<glm::dvec3> is_at(const glm::dvec3& expected, double metres = 2e-4);

}  // namespace footfall::unity
