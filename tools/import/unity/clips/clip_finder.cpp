#include "tools/import/unity/clips/clip_finder.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/limits.h"
#include "shared/asset/suggest.h"
#include "tools/import/source/names.h"

namespace footfall::unity {

const File& ClipFinder::asset(const std::string& file) {
  if (!lower_case(file).ends_with(".anim")) return project_.open(file);
  if (!last_anim_ || last_anim_->path() != file) {
    models_.progress(fmt::format("reading {}", file));
    last_anim_ = File::read(file);
  }
  return *last_anim_;
}

std::vector<const Object*> ClipFinder::clips_in(const std::string& file) {
  std::vector<const Object*> clips;
  for (const Object& object : asset(file).objects()) {
    if (object.class_id == ClassId::kAnimationClip) clips.push_back(&object);
  }
  return clips;
}

std::size_t ClipFinder::position_in_model(const Model& model, std::int64_t file_id) {
  const std::vector<ModelClip> clips = clips_of(model);
  if (const std::optional<std::size_t> found = model.meta.clip_with_id(clips, file_id)) return *found;
  const std::string recorded = model.meta.recorded_name(file_id);
  const std::string lost = recorded.empty() ? fmt::format("it has no clip with the id {}", file_id)
                                            : fmt::format("it no longer has the clip '{}'", recorded);
  if (clips.empty()) fail_at({model.path}, "it has no animation; export it again with its takes");
  if (clips.size() > 1) {
    fail_at({model.path},
            fmt::format("{}; assign one of these again: {}", lost, listed_briefly(names_of(clips))));
  }
  project_.report().warn(
      {model.path}, "",
      fmt::format("{}, so its only clip, '{}', is used; assign it again in Unity", lost, clips[0].name));
  return 0;
}

Index ClipFinder::find(const std::string& file, std::int64_t file_id) {
  if (const auto known = by_id_.find({file, file_id}); known != by_id_.end()) return known->second;
  std::size_t position = 0;
  if (is_model_file(file)) {
    position = position_in_model(models_.open(file), file_id);
  } else {
    const std::vector<const Object*> clips = clips_in(file);
    position = static_cast<std::size_t>(std::ranges::find(clips, file_id, &Object::file_id) - clips.begin());
    if (position == clips.size())
      fail_at({file}, fmt::format("it has no clip with the id {}; assign the clip again", file_id));
  }
  const Index clip = find_by_position(file, position);
  by_id_.emplace(std::pair(file, file_id), clip);
  return clip;
}

std::vector<std::string> ClipFinder::names_in(const std::string& file) {
  if (is_model_file(file)) return names_of(clips_of(models_.open(file)));
  std::vector<std::string> names;
  for (const Object* clip : clips_in(file)) names.push_back(clip->fields["m_Name"].name());
  return names;
}

std::size_t ClipFinder::position_of(const std::string& file, const std::optional<std::string>& name) {
  const std::vector<std::string> names = names_in(file);
  if (names.empty()) fail_at({file}, "it holds no animation clip");
  if (!name) return 0;
  const auto named = std::ranges::find(names, *name);
  if (named != names.end()) return static_cast<std::size_t>(named - names.begin());
  for (std::size_t position = 0; position < names.size() && is_model_file(file); ++position) {
    const Footage stretch = read(file, position).stretch;
    if (stretch.file->takes[stretch.take].name == *name) return position;
  }
  fail_at({file}, unknown_name("clip", *name, names));
}

Index ClipFinder::find_by_position(const std::string& file, std::size_t position) {
  std::error_code error;
  const std::pair key(std::filesystem::canonical(file, error).string(), position);
  if (const auto known = by_position_.find(key); known != by_position_.end()) return known->second;
  const Index clip = add(read(file, position));
  by_position_.emplace(key, clip);
  return clip;
}

ClipSource ClipFinder::read(const std::string& file, std::size_t position) {
  if (is_model_file(file)) {
    const Model& model = models_.open(file);
    return model_source(model, clips_of(model)[position], project_);
  }
  const Node fields = clips_in(file)[position]->fields;
  AnimAsset read = read_anim(fields, project_);
  for (const std::string& property : read.unused) ++unused_curves_[property];
  return anim_source(std::move(read), fields, file);
}

std::string ClipFinder::name_of(const std::string& file, std::int64_t file_id) {
  if (const auto known = by_id_.find({file, file_id}); known != by_id_.end())
    return sources[known->second].name;
  try {
    if (!is_model_file(file)) {
      const Object* clip = asset(file).find(file_id);
      return clip == nullptr ? "" : clip->fields["m_Name"].name();
    }
    const ModelMeta meta = models_.meta_of(file);
    const Model* model = meta.lists_clips() ? nullptr : models_.try_open(file);
    const std::vector<ModelClip> clips = model != nullptr ? clips_of(*model) : meta.clips(stem_of(file), {});
    if (const std::optional<std::size_t> found = meta.clip_with_id(clips, file_id)) return clips[*found].name;
    return clips.size() == 1 ? clips.front().name : meta.recorded_name(file_id);
  } catch (const Error&) {
    return is_model_file(file) ? "" : stem_of(file);  // Unity names an .anim's clip after it.
  }
}

Index ClipFinder::add(ClipSource source) {
  if (sources.size() == kMaxClips)
    fail_at({source.file}, fmt::format("a character has at most {} clips", kMaxClips));
  sources.push_back(std::move(source));
  return static_cast<Index>(sources.size() - 1);
}

void ClipFinder::report_unused_curves() const {
  std::size_t count = 0;
  std::set<std::string> kinds;
  for (const auto& [property, curves] : unused_curves_) {
    count += curves;
    kinds.insert(property.empty() ? "materials" : property.substr(0, property.find('.')));
  }
  if (count == 0) return;
  project_.report().ignore({project_.file()}, "",
                           fmt::format("a server has no use for {} of the clips' curves: {}", count,
                                       listed_briefly({kinds.begin(), kinds.end()})));
}

}  // namespace footfall::unity
