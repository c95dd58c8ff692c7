#include "tools/import/unity/graph/import_unity.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/graph/clip_binder.h"

namespace footfall {
namespace unity {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBaseLayer = "Base Layer";

std::string extension_of(const std::string& path) {
  return lower_case(fs::path(path).extension().string());
}

bool is_controller(const std::string& path) {
  return extension_of(path) == ".controller" || extension_of(path) == ".overridecontroller";
}

void import_clips(const std::string& path, const UnityOptions& options, ClipLibrary& library,
                  Character& character) {
  const Index looped = library.find_named(path, options.clip);
  std::vector<Index> clips = library.find_all(path);
  if (std::ranges::count(clips, looped) == 0) clips.push_back(looped);
  library.want_loop(looped);
  library.bake(character);

  Controller& controller = character.controller;
  Layer& layer = controller.layers.emplace_back(Layer{.name = kBaseLayer, .machines = {{}}});
  for (const Index clip : clips) {
    const auto state = static_cast<Index>(layer.states.size());
    if (clip == looped) layer.machines.front().default_state = state;
    controller.motions.push_back({.clip = clip});
    layer.states.push_back({.name = character.clips[clip].name, .motion = state});
  }
}

/// The override controllers that can be swapped at run time. The imported one, if it is such, comes first.
std::vector<OverrideChain> read_tables(Project& project, const OverrideChain& imported,
                                       const std::vector<std::string>& paths) {
  std::vector<OverrideChain> tables;
  if (!paths.empty() && imported.has_overrides()) tables.push_back(imported);
  for (const std::string& path : paths) {
    OverrideChain table(project, path);
    if (table.base().object != imported.base().object) {
      fail_at({path},
              fmt::format("it is not on the same controller as '{}'; set its Controller field in Unity",
                          imported.name()));
    }
    const auto twin = std::ranges::find(tables, table.name(), &OverrideChain::name);
    if (twin != tables.end() && twin->top().object == table.top().object) continue;
    if (twin != tables.end())
      fail_at({path}, "another override controller has this name; rename one of the files");
    tables.push_back(std::move(table));
  }
  return tables;
}

void import_controller(const std::string& path, const UnityOptions& options, Project& project,
                       ClipLibrary& library, Character& character) {
  const OverrideChain imported(project, path);
  const std::vector<OverrideChain> tables = read_tables(project, imported, options.override_controllers);
  const Graph graph = imported.base() ? read_controller(project, imported.base()) : Graph{};
  const ClipBinder binder(project, library, graph, tables.empty() ? &imported : nullptr, tables,
                          options.replacements);

  Controller& controller = character.controller = graph.controller;
  library.bake(character);
  binder.bind(character);
  for (std::size_t i = 0; i < graph.masks.size(); ++i) {
    if (graph.masks[i].exists()) controller.layers[i].mask = library.mask(graph.masks[i]);
  }
  if (controller.layers.empty()) controller.layers = {{.name = kBaseLayer, .machines = {{}}}};
  if (!tables.empty() && imported.has_overrides()) controller.initial_override = 0;
}

void refuse_missing(const std::string& path, const std::vector<Note>& notes) {
  std::string list;
  int count = 0;
  for (const Note& note : notes) {
    if (note.kind == NoteKind::kMissing) list += fmt::format(" [{}] {}.", ++count, to_string(note));
  }
  if (!list.empty()) fail_at({path}, "--strict refuses what is missing:" + list);
}

}  // namespace
}  // namespace unity

bool is_unity_file(const std::string& path) {
  return unity::is_controller(path) || unity::extension_of(path) == ".anim";
}

bool has_unity_clips(const std::string& model) {
  try {
    const unity::File meta = unity::File::read(model + ".meta");
    const unity::Node clips = meta.root()["ModelImporter"]["animations"]["clipAnimations"];
    return clips.size() > 1 || clips.item(0)["firstFrame"].number() > 1.0;
  } catch (const Error&) {
    return false;
  }
}

UnityImport import_unity(const std::string& path, const UnityOptions& options) {
  unity::Report report;
  unity::Project project(path, options.project, report);
  unity::ClipLibrary library(project, {.model = options.model || is_unity_file(path) ? options.model : path,
                                       .bones = options.bones,
                                       .add_joints = options.add_joints,
                                       .progress = options.progress});
  if (options.progress) options.progress("reading " + path);

  UnityImport result;
  result.character.name = printable(std::filesystem::path(path).stem().string());
  if (unity::is_controller(path)) {
    unity::import_controller(path, options, project, library, result.character);
  } else {
    unity::import_clips(path, options, library, result.character);
  }
  if (options.strict) unity::refuse_missing(path, report.notes());
  result.model = library.model();
  result.avatar = library.avatar();
  result.notes = report.notes();
  result.source_pose = library.source_pose();
  return result;
}

}  // namespace footfall
