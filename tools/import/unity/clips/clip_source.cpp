#include "tools/import/unity/clips/clip_source.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/limits.h"
#include "shared/asset/suggest.h"
#include "tools/import/bake/tracks.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/clips/paths.h"

namespace footfall::unity {
namespace {

constexpr std::int64_t kMaskFromOther = 1;  // Values of `maskType`.
constexpr std::int64_t kNoMask = 3;

bool any(const AnimatedChannels& keyed) {
  return keyed.translation || keyed.rotation || keyed.scale;
}

/// A take's name goes out of date when the model is exported again. If there is only one, Unity uses it.
std::size_t take_of(const Model& model, const ModelClip& clip) {
  const std::vector<Take>& takes = model.file->takes;
  if (const Index named = index_by_name(takes, clip.take); named != kNone) return named;
  const std::vector<std::size_t> moving = moving_takes(*model.file);
  if (moving.size() == 1) return moving.front();
  if (takes.empty()) fail_at({model.path}, "it has no animation; export it again with its takes");
  fail_at(clip.fields["takeName"].place(),
          fmt::format("clip '{}': {}; choose its Source Take again", clip.name,
                      unknown_name("take", clip.take, names_of(takes))));
}

void read_frames(const Node& fields, ClipSource& source, Report& report) {
  Footage& stretch = source.stretch;
  const double rate = stretch.frame_rate;
  const double start = fields["firstFrame"].finite(stretch.start * rate) / rate;
  const double end = fields["lastFrame"].finite(stretch.end * rate) / rate;
  if (end < start) {
    fail_at(fields["lastFrame"].place(),
            fmt::format("{}: it ends before it starts; set its Start and End again", source.subject()));
  }
  const double slack = 1.01 / rate;  // Tools differ by one in how they count frames.
  if (start < stretch.start - slack || end > stretch.end + slack) {
    report.warn(
        source.place, source.subject(),
        fmt::format("its frames, {:g} to {:g}, reach outside its take's, {:g} to {:g}, and it stands still "
                    "where there are no keys; press Clamp Range in the Animation tab",
                    start * rate, end * rate, stretch.start * rate, stretch.end * rate));
  }
  stretch.start = start;
  stretch.end = end - start < kMinClipSeconds ? start : end;
}

/// The `.meta` keeps a copy of another file's mask, which serves if that file is gone.
AvatarMask read_clip_mask(const Node& fields, Project& project) {
  const std::int64_t type = fields["maskType"].integer();
  if (type == kNoMask) return {};
  const Reference other = type == kMaskFromOther ? fields["maskSource"].reference() : Reference{};
  if (const std::optional<std::string> path = other.guid.empty() ? std::nullopt : project.find(other.guid)) {
    try {
      if (const Object* mask = project.open(*path).find(other.file_id)) return read_avatar_mask(mask->fields);
    } catch (const Error& error) {
      project.report().warn(fields["maskSource"].place(), "",
                            fmt::format("this copy of a mask is used: {}", error.what()));
    }
  }
  return read_avatar_mask(fields);
}

}  // namespace

std::vector<std::string> ClipSource::paths() const {
  std::vector<std::string> paths;
  if (anim) {
    for (const auto& [path, unused] : anim->transforms) {
      if (!path.empty()) paths.push_back(path);
    }
    return paths;
  }
  const std::vector<AnimatedChannels>& animated = model->file->takes[stretch.take].animated;
  for (std::size_t joint = 0; joint < animated.size(); ++joint) {
    if (any(animated[joint])) paths.push_back(path_of(model->file->skeleton, static_cast<Index>(joint)));
  }
  return paths;
}

ClipSource anim_source(AnimAsset asset, const Node& fields, const std::string& file) {
  const std::string name = fields["m_Name"].name();
  ClipSource source{.name = name.empty() ? stem_of(file) : name,
                    .file = file,
                    .place = {file},
                    .settings = asset.settings,
                    .events = std::move(asset.events),
                    .curves = std::move(asset.curves),
                    .anim = std::make_shared<const AnimClip>(std::move(asset.clip)),
                    .additive_reference = asset.additive_reference};
  if (!asset.additive_reference.is_null()) source.additive_seconds = asset.additive_reference_seconds;
  return source;
}

std::vector<ModelClip> clips_of(const Model& model) {
  if (!model.meta.imports_animation()) {
    fail_at({model.path},
            "its settings import no animation; give it an Animation Type in the Rig tab, and tick Import "
            "Animation");
  }
  std::vector<std::string> takes;
  for (const std::size_t take : moving_takes(*model.file)) takes.push_back(model.file->takes[take].name);
  return model.meta.clips(stem_of(model.path), takes);
}

ClipSource model_source(const Model& model, const ModelClip& clip, Project& project) {
  const Node& fields = clip.fields;
  ClipSource source{.name = clip.name.empty() ? stem_of(model.path) : clip.name,
                    .file = model.path,
                    .place = fields.exists() ? fields.place() : Place{model.path},
                    .settings = read_clip_settings(fields),
                    .events = read_events(fields["events"], {}, project),
                    .model = &model,
                    .stretch = whole_take(model.file, take_of(model, clip)),
                    .mask = read_clip_mask(fields, project)};
  read_frames(fields, source, project.report());
  for (const Node curve : fields["curves"]) {
    std::vector<CurveKey> keys = read_keys(curve["curve"], {});
    if (!keys.empty()) source.curves.push_back({curve["name"].name(), std::move(keys)});
  }
  if (fields["hasAdditiveReferencePose"].flag()) {
    source.additive_seconds = fields["additiveReferencePoseFrame"].finite() / source.stretch.frame_rate;
  }
  return source;
}

std::vector<std::string> distinct_names(const std::vector<ClipSource>& sources) {
  std::map<std::string, int> users;
  for (const ClipSource& source : sources) ++users[source.name];
  std::map<std::string, int> renamed_in;
  for (const ClipSource& source : sources)
    renamed_in[source.file] += users[source.name] > 1 && !source.keeps_name ? 1 : 0;

  std::vector<std::string> names;
  for (const ClipSource& source : sources) {
    const std::string stem = stem_of(source.file);
    if (users[source.name] == 1 || source.keeps_name) {
      names.push_back(source.name);
    } else {
      names.push_back(renamed_in[source.file] == 1 ? stem : fmt::format("{} {}", stem, source.name));
    }
  }
  // The first of two equal names stays as it is.
  std::vector<std::size_t> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order, [&](std::size_t clip) { return sources[clip].keeps_name; });
  std::vector<std::string> ordered;
  ordered.reserve(order.size());
  for (const std::size_t clip : order) ordered.push_back(names[clip]);
  ordered = unique_names(std::move(ordered), "clip");
  for (std::size_t i = 0; i < order.size(); ++i) names[order[i]] = std::move(ordered[i]);
  return names;
}

}  // namespace footfall::unity
