#include "tools/import/character/load_character.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/bundle.h"
#include "shared/asset/validate.h"
#include "tools/import/bake/precision.h"
#include "tools/import/bake/tracks.h"
#include "tools/import/character/draft.h"
#include "tools/import/formats/open_source.h"
#include "tools/import/mannequin/mannequin.h"
#include "tools/import/source/files.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

namespace fs = std::filesystem;
using yaml::Draft;

template <typename Action>
decltype(auto) naming(const std::string& file, const Action& action) {
  return yaml::at({.place = {file}}, action);
}

/// The one take of this name among `sources`. `clips` are the names to offer in its place.
Footage only_take(const std::vector<Source>& sources, const std::string& name,
                  const std::vector<std::string>& clips, const Skeleton& skeleton) {
  std::vector<const Source*> holders;
  for (const Source& source : sources) {
    if (source.find_take(name) != kNone) holders.push_back(&source);
  }
  if (holders.empty()) throw Error(unknown_name("clip or take", name, clips));
  if (holders.size() > 1) {
    throw Error(
        fmt::format("'{}' is ambiguous: {} files have such a take, among them {} and {}; name a clip instead",
                    name, holders.size(), holders[0]->name, holders[1]->name));
  }
  const Source& source = *holders.front();
  return whole_take(source.file, source.take_named(name),
                    std::make_shared<const Binding>(source.file->skeleton, skeleton));
}

/// Clips first, then the takes of their files and of the model.
SourcePose source_pose_of(Draft& draft) {
  return [names = names_of(draft.character.clips), footage = std::move(draft.footage),
          sources = draft.sources.opened(), skeleton = draft.character.skeleton,
          unity_pose = std::move(draft.unity_pose)](const std::string& name, double seconds) {
    const auto clip = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    const bool is_own = clip < footage.size() && (footage[clip].file || !footage[clip].keyed.empty());
    if (unity_pose && !is_own) return unity_pose(name, seconds);
    if (clip < names.size()) return footage[clip].sample(skeleton, seconds);
    return only_take(sources, name, names, skeleton).sample(skeleton, seconds);
  };
}

/// Has `fill` write a draft, and finishes that. Its paths are relative to `folder`.
template <typename Fill>
LoadedCharacter build(const std::string& file, const fs::path& folder, const LoadOptions& options,
                      const Fill& fill) {
  LoadedCharacter loaded;
  const Sources::Report progress = options.progress ? options.progress : [](std::string_view) {};
  const Sources::Report warn = [&](std::string_view text) {
    if (std::ranges::find(loaded.warnings, text) == loaded.warnings.end()) loaded.warnings.emplace_back(text);
  };
  Draft draft{Sources(folder, progress, warn), progress, warn};
  draft.character.name = fs::path(file).stem().string();
  draft.unity = {.model = options.model,
                 .project = options.project.value_or(""),
                 .strict = options.strict,
                 .progress = progress};
  fill(draft);
  drop_idle_channels(draft.character);
  draft.character.precision = choose_precision(draft.character);
  if (draft.character.precision == kFinestPrecision) {
    warn(fmt::format("{}: its joints move so far that snapshots may put them over 2 mm off; check its unit",
                     file));
  }
  naming(file, [&] { validate(draft.character); });
  std::ranges::transform(draft.origin.notes, std::inserter(loaded.warnings, loaded.warnings.begin()),
                         [](const unity::Note& note) { return to_string(note); });
  loaded.origin = std::move(draft.origin);
  if (draft.model != nullptr) loaded.model = ModelFile{draft.model->name, draft.model->unit};
  loaded.source_pose = source_pose_of(draft);
  loaded.character = std::move(draft.character);
  return loaded;
}

std::string extension_of(const std::string& name) {
  return lower_case(fs::path(name).extension().string());
}

void warn_of_unity_flags(const std::string& name, const LoadOptions& options, LoadedCharacter& loaded) {
  if (!options.model && !options.project) return;
  loaded.warnings.push_back(
      fmt::format("{}: --model and --project are for Unity's files and lone animation files", name));
}

/// Anything but a lone animation file.
LoadedCharacter load_other(const std::string& name, const LoadOptions& options) {
  if (name == kMannequin) return load_character_text(mannequin_character_file(), name, options);
  const std::string extension = extension_of(name);
  if (extension == ".yaml" || extension == ".yml")
    return load_character_text(read_text_file(name, kMaxYamlBytes), name, options);
  if (extension == ".ffb") {
    const std::string bytes = read_file(name);
    LoadedCharacter loaded{naming(name, [&] { return decode_bundle(bytes); })};
    warn_of_unity_flags(name, options, loaded);
    return loaded;
  }
  if (is_unity_file(name))
    return build(name, {}, options, [&](Draft& draft) { read_lone_file(name, {}, draft); });
  fail_at({name}, fmt::format("not a character; give the word '{}', or a .yaml, .ffb, .controller, "
                              ".overrideController, .anim, .fbx, .gltf, .glb or .bvh file",
                              kMannequin));
}

}  // namespace

bool is_lone_file(const std::string& name) {
  return is_source_file(name) || extension_of(name) == ".anim";
}

LoadedCharacter load_character_text(std::string_view text, const std::string& file,
                                    const LoadOptions& options) {
  const yaml::Value document = yaml::parse(text, file);
  if (document.is_null()) fail_at({file}, "the file says nothing; it needs 'controller', 'model' or 'clips'");
  LoadedCharacter loaded = build(file, fs::path(file).parent_path(), options,
                                 [&](Draft& draft) { read_character(document, draft); });
  if (document.find("controller") == nullptr) warn_of_unity_flags(file, options, loaded);
  return loaded;
}

LoadedCharacter load_character(const std::string& name, const LoadOptions& options) {
  const bool is_lone = is_lone_file(name);
  LoadedCharacter loaded =
      is_lone ? build(name, {}, options, [&](Draft& draft) { yaml::read_lone_file(name, options, draft); })
              : load_other(name, options);
  if (options.clip && !is_lone)
    loaded.warnings.push_back(fmt::format("{}: --clip is for a lone animation file", name));
  if (options.unit && !is_source_file(name))
    loaded.warnings.push_back(fmt::format("{}: --unit is for a lone FBX, glTF or BVH file", name));
  return loaded;
}

}  // namespace footfall
