#include "tests/tools/import/unity/graph/unity_fixture.h"

#include <array>

#include <fmt/core.h>

#include "shared/asset/validate.h"
#include "tools/import/source/names.h"

namespace footfall {

std::string UnityFixture::local(int file_id) {
  return fmt::format("{{fileID: {}}}", file_id);
}

std::string UnityFixture::clip_named(const std::string& name) {
  return fmt::format("{{fileID: 7400000, guid: {}, type: 2}}", lower_case(name));
}

std::string UnityFixture::object(int class_id, int file_id, const std::string& fields) {
  return fmt::format("--- !u!{} &{}\nObject: {{{}}}\n", class_id, file_id, fields);
}

std::string UnityFixture::state(int file_id, const std::string& name, const std::string& fields) {
  return object(1102, file_id, fmt::format("m_Name: {}, {}", name, fields));
}

std::string UnityFixture::transition(int file_id, const std::string& fields) {
  return object(1101, file_id, fields);
}

std::string UnityFixture::machine(int file_id, const std::string& name, const std::vector<int>& states,
                                  const std::string& fields) {
  std::string children;
  for (const int child : states) children += fmt::format("{{m_State: {}}},", local(child));
  // The first of two fields with one key counts, so `fields` can name another default state.
  return object(
      1107, file_id,
      fmt::format("{}{}m_Name: {}, m_ChildStates: [{}], m_DefaultState: {}", fields,
                  fields.empty() ? "" : ", ", name, children, local(states.empty() ? 0 : states[0])));
}

std::string UnityFixture::tree(int file_id, int type, const std::string& children) {
  return object(206, file_id,
                fmt::format("m_Name: Tree, m_BlendType: {}, m_BlendParameter: X, m_BlendParameterY: Y, "
                            "m_NormalizedBlendValues: 1, m_Childs: [{}]",
                            type, children));
}

std::string UnityFixture::when(int mode, const std::string& parameter, double threshold) {
  return fmt::format("m_Conditions: [{{m_ConditionMode: {}, m_ConditionEvent: {}, m_EventTreshold: {}}}]",
                     mode, parameter, threshold);
}

std::string UnityFixture::write(const std::string& name, const std::string& objects) {
  const std::string guid = lower_case(name.substr(0, name.find('.')));
  folder_.write(name + ".meta", fmt::format("fileFormatVersion: 2\nguid: {}\n", guid));
  return folder_.write(name, "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + objects);
}

std::string UnityFixture::write_clip(const std::string& name, double height, const std::string& node) {
  const auto key = [&](double time) {
    return fmt::format(
        "{{time: {0}, value: {{x: 0, y: {1}, z: 0}}, inSlope: {{x: 0, y: {2}, z: 0}}, "
        "outSlope: {{x: 0, y: {2}, z: 0}}}}",
        time, time * height, height);
  };
  return write(
      name + ".anim",
      object(74, 7400000,
             fmt::format("m_Name: {}, m_SampleRate: 30, m_PositionCurves: [{{curve: {{m_Curve: [{}, {}]}}, "
                         "path: {}}}], m_AnimationClipSettings: {{m_StopTime: 1, m_LoopTime: 1}}",
                         name, key(0), key(1), node)));
}

std::string UnityFixture::write_controller(const std::string& objects, const std::string& layers) {
  return write("Hero.controller", objects + object(91, 9100000, R"(m_AnimatorParameters: [
      {m_Name: X, m_Type: 1, m_DefaultFloat: 0.1}, {m_Name: Y, m_Type: 1},
      {m_Name: Count, m_Type: 3, m_DefaultInt: -2}, {m_Name: On, m_Type: 4, m_DefaultBool: 1},
      {m_Name: Go, m_Type: 9}], m_AnimatorLayers: [)" + layers + "]"));
}

Character UnityFixture::load(const std::string& path, const UnityOptions& options) {
  constexpr std::array<const char*, 3> kKinds{"warning ", "missing ", "ignored "};
  const UnityImport imported = import_unity(path, options);
  validate(imported.character);
  notes_.clear();
  for (const unity::Note& note : imported.notes) {
    notes_.push_back(kKinds[static_cast<std::size_t>(note.kind)] + to_string(note));
  }
  return imported.character;
}

}  // namespace footfall
