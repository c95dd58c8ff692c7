#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/temp_folder.h"
#include "tools/import/unity/graph/import_unity.h"

namespace footfall {

/// Writes a small Unity project. Fields are in YAML's flow style, and an asset's guid is its stem in lower
/// case.
class UnityFixture : public testing::Test {
 protected:
  /// "{fileID: 7}"
  static std::string local(int file_id);
  static std::string clip_named(const std::string& name);

  static std::string object(int class_id, int file_id, const std::string& fields);
  static std::string state(int file_id, const std::string& name, const std::string& fields = "");
  static std::string transition(int file_id, const std::string& fields);
  static std::string machine(int file_id, const std::string& name, const std::vector<int>& states,
                             const std::string& fields = "");
  static std::string tree(int file_id, int type, const std::string& children);

  /// "m_Conditions: [...]", with one.
  static std::string when(int mode, const std::string& parameter, double threshold = 0);

  /// Writes an asset and its `.meta`, and returns its path.
  std::string write(const std::string& name, const std::string& objects);

  /// A looping `.anim` of one second, in which `node` rises by `height`.
  std::string write_clip(const std::string& name, double height = 1, const std::string& node = "Body");

  /// `Hero.controller`. Its parameters are the floats X and Y, the int Count, the bool On and the trigger Go.
  std::string write_controller(const std::string& objects,
                               const std::string& layers = "{m_Name: Base, m_StateMachine: {fileID: 1}}");

  /// Imports and validates. `notes_` holds the notes as text, each after its kind.
  Character load(const std::string& path, const UnityOptions& options = {});

  TempFolder folder_;
  std::vector<std::string> notes_;
};

/// For `notes_`.
inline auto has_note(const std::string& kind, const std::string& part) {
  return testing::Contains(testing::AllOf(testing::StartsWith(kind), testing::HasSubstr(part)));
}

}  // namespace footfall
