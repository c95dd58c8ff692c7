#include "tools/import/unity/graph/import_unity.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/import/formats/open_source.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/clips/model_meta.h"
#include "tools/import/unity/graph/clip_binder.h"

namespace footfall {
namespace unity {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBaseLayer = "Base Layer";
constexpr double kFrameSlack = 1.01;  // Tools differ by one in how they count frames.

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

/// kNone if no table is from the same file.
Index table_of(const OverrideChain& chain, const std::vector<OverrideChain>& tables) {
  const auto found = std::ranges::find(tables, chain.top().object,
                                       [](const OverrideChain& table) { return table.top().object; });
  return found == tables.end() ? kNone : static_cast<Index>(found - tables.begin());
}

/// The override controllers that can be swapped at run time. An imported one is among them, listed or not.
std::vector<OverrideChain> read_tables(Project& project, const OverrideChain& imported,
                                       const std::vector<UnityOverride>& listed) {
  std::vector<OverrideChain> tables;
  for (const UnityOverride& entry : listed) {
    OverrideChain& table = tables.emplace_back(project, entry.file);
    if (table.base().object != imported.base().object) {
      fail_at(entry.place,
              fmt::format("{} is not on the same controller as '{}'; set its Controller field in Unity",
                          entry.file, imported.name()));
    }
    table.rename(entry.name);
  }
  if (tables.empty() || !imported.has_overrides() || table_of(imported, tables) != kNone) return tables;
  if (const Index namesake = index_by_name(listed, imported.name()); namesake != kNone) {
    fail_at(listed[namesake].place, "the wrapped override controller has this name; choose another");
  }
  tables.insert(tables.begin(), imported);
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
  controller.initial_override = table_of(imported, tables);
}

/// Whether a model's clip stops short of the end of its take.
bool ends_early(const Node& clip, const std::string& model) {
  try {
    const std::shared_ptr<const SourceFile> file = open_source(model, {});
    const Index take = index_by_name(file->takes, clip["takeName"].name());
    if (take == kNone) return false;
    const double last = file->takes[take].end * file->takes[take].frame_rate;
    return clip["lastFrame"].number(last) < last - kFrameSlack;
  } catch (const Error&) {
    return false;  // Whoever reads the model next says what is wrong with it.
  }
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

bool has_unity_clips(const std::string& model, const std::optional<std::string>& wanted) {
  std::error_code error;
  if (!std::filesystem::exists(model + ".meta", error)) return false;
  const unity::File meta = unity::File::read(model + ".meta");
  const unity::Node importer = meta.root()["ModelImporter"];
  const unity::Node clips = importer["animations"]["clipAnimations"];
  if (clips.empty() || !unity::ModelMeta(importer).imports_animation()) return false;

  const unity::Node clip = clips.item(0);
  return clips.size() > 1 || clip["firstFrame"].number() > unity::kFrameSlack || clip["mirror"].flag() ||
         !clip["events"].empty() || !clip["curves"].empty() ||
         (wanted == clip["name"].name() && wanted != clip["takeName"].name()) ||
         unity::ends_early(clip, model);
}

UnityImport import_unity(const std::string& path, const UnityOptions& options) {
  unity::Report report;
  unity::Project project(path, options.project, report);
  unity::ClipLibrary library(project, {.model = options.model || is_unity_file(path) ? options.model : path,
                                       .bones = options.bones,
                                       .root_motion_off = options.root_motion_off,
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
