// A character file that wraps a Unity controller: what it hands to the Unity importer, and what it amends.

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "tools/import/character/draft.h"
#include "tools/import/formats/open_source.h"
#include "tools/import/mannequin/mannequin.h"

namespace footfall::yaml {
namespace {

std::string read_path(const Value& path, const Draft& draft) {
  const std::string& text = path.text();
  return at(path, [&] { return draft.sources.resolve(text).string(); });
}

bool only_amends(const Value& clip) {
  return clip.is_map() && clip.find("file") == nullptr && clip.find("length") == nullptr;
}

/// Whether an entry of `clips` leaves all the settings of its source as Unity has them.
bool keeps_settings(const Value& clip) {
  const Keys harmless = {"file",         "take",   "events",   "curves",   "loop",
                         "cycle_offset", "mirror", "mirrored", "reference"};
  return !clip.is_map() || std::ranges::all_of(clip.entries(), [&](const Value& entry) {
    return std::ranges::count(harmless, entry.key) > 0;
  });
}

/// The file of a clip that Unity's importer reads: an .anim, or a model whose .meta has its settings.
std::optional<std::string> unity_file_of(const Value& clip, const Draft& draft) {
  const Value* name = clip.is_scalar() ? &clip : clip.find("file");
  if (name == nullptr || (!is_unity_file(name->text()) && !is_source_file(name->scalar))) return std::nullopt;
  std::string path = read_path(*name, draft);
  std::error_code ignored;
  const bool is_unitys =
      is_unity_file(path) || (keeps_settings(clip) && std::filesystem::exists(path + ".meta", ignored));
  return is_unitys ? std::optional(path) : std::nullopt;
}

Value with_entries(Value mapping, std::vector<Value> entries) {
  mapping.kind = Value::Kind::kMap;
  mapping.children = std::make_shared<const std::vector<Value>>(std::move(entries));
  return mapping;
}

/// What is left to apply to a clip that Unity's importer has read.
Value without_source(const Value& clip) {
  std::vector<Value> entries;
  if (clip.is_map()) {
    std::ranges::copy_if(clip.entries(), std::back_inserter(entries),
                         [](const Value& entry) { return entry.key != "file" && entry.key != "take"; });
  }
  return with_entries(clip, std::move(entries));
}

/// `file` with other entries under one of its keys.
Value replaced(const Value& file, std::string_view key, const std::vector<Value>& entries) {
  std::vector<Value> top(file.entries().begin(), file.entries().end());
  for (Value& entry : top) {
    if (entry.key == key) entry = with_entries(entry, entries);
  }
  return with_entries(file, std::move(top));
}

UnityOptions read_options(const Value& file, const Draft& draft) {
  UnityOptions options = draft.unity;
  if (const Value* model = file.find("model"); model != nullptr && !options.model) {
    options.model = model->text() == kMannequin ? model->scalar : read_path(*model, draft);
  }
  if (const Value* project = file.find("project"); project != nullptr && options.project.empty()) {
    options.project = read_path(*project, draft);
  }
  options.root_motion_off = draft.character.root_motion == RootMotionMode::kOff;
  if (const Value* bones = file.find("humanoid"); bones != nullptr && bones->is_map()) {
    for (const Value& bone : bones->entries()) options.bones[bone.key] = bone.text();
  }
  options.add_joints = [&file](Skeleton& skeleton) { read_added_joints(file, skeleton); };
  return options;
}

}  // namespace

void adopt(UnityImport imported, Draft& draft) {
  imported.character.name = std::move(draft.character.name);
  imported.character.root_motion = draft.character.root_motion;
  draft.character = std::move(imported.character);
  draft.avatar = std::move(imported.avatar);
  draft.origin = {std::move(imported.model), std::move(imported.notes), draft.character.clips.size()};
  draft.unity_pose = std::move(imported.source_pose);
}

Value read_controller(const Value& file, Draft& draft) {
  file.forbid({"states", "any_state", "default", "entry"},
              "cannot stand beside 'controller', which has the base layer; add states under 'layers'");
  const Value& controller = file.need("controller");
  if (!is_unity_file(controller.text())) controller.fail_expecting("a .controller or .overrideController");
  UnityOptions options = read_options(file, draft);

  std::vector<Value> own_clips;
  for (const Value& clip : file.entries("clips")) {
    const std::optional<std::string> path = unity_file_of(clip, draft);
    if (clip.is_scalar() && !path && !is_source_file(clip.scalar)) {
      clip.fail("beside 'controller' this names a file; for a take, write {file: model.fbx, take: Name}");
    }
    own_clips.push_back(path ? without_source(clip) : clip);
    if (only_amends(clip)) continue;
    const Value* take = clip.find("take");
    options.replacements.push_back({.clip = clip.key,
                                    .file = path.value_or(""),
                                    .take = take != nullptr ? std::optional(take->text()) : std::nullopt,
                                    .place = clip.key_place});
  }
  std::vector<Value> own_overrides;
  for (const Value& entry : file.entries("overrides")) {
    if (entry.is_scalar()) {
      options.override_controllers.push_back({entry.key, read_path(entry, draft), entry.key_place});
    } else {
      own_overrides.push_back(entry);
    }
  }

  adopt(import_unity(read_path(controller, draft), options), draft);
  for (const Value& clip : own_clips) {
    if (only_amends(clip)) static_cast<void>(clip.key_node().index_in(draft.character.clips, "clip"));
  }
  return replaced(replaced(file, "clips", own_clips), "overrides", own_overrides);
}

void warn_of_unplayed_clips(const Value& file, const Draft& draft) {
  const Character& character = draft.character;
  std::vector<bool> used(character.clips.size());
  const auto use = [&](Index clip) {
    if (clip != kNone) used[clip] = true;
  };
  for (const Motion& motion : character.controller.motions) use(motion.clip);
  for (Index clip = 0; clip < static_cast<Index>(used.size()); ++clip) {
    use(character.clips[clip].reference_clip);
    if (character.clips[clip].mirrored != clip) use(character.clips[clip].mirrored);
    for (const ClipOverride& set : character.controller.overrides) {
      if (set.clips[clip] != clip) use(set.clips[clip]);
    }
  }
  for (const Value& entry : file.entries("clips")) {
    const Index clip = index_by_name(character.clips, entry.key);
    if (clip == kNone || used[clip]) continue;
    std::vector<std::string> others = names_of(character.clips);
    std::erase(others, entry.key);
    draft.warn(fmt::format("{}: nothing plays this clip, and it replaces none of the controller's: {}",
                           to_string(entry.key_place), unknown_name("clip", entry.key, others)));
  }
}

}  // namespace footfall::yaml
