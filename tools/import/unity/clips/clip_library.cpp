#include "tools/import/unity/clips/clip_library.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/import/bake/tracks.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/clips/bake_source.h"
#include "tools/import/unity/clips/clip_finder.h"

namespace footfall::unity {
namespace {

/// The pose that an additive layer takes a clip's difference from.
struct AdditiveReference {
  Index clip = kNone;  ///< kNone for the clip itself.
  double phase = 0.0;
};

/// A clip or a take that `source_pose` can show.
struct NamedFootage {
  std::string name;
  Footage footage;
};

AdditiveReference reference_in_other_clip(Index clip, ClipFinder& finder, Project& project) {
  const ClipSource source = finder.sources[clip];  // The list may grow.
  const Reference& reference = source.additive_reference;
  try {
    const std::optional<std::string> file =
        reference.guid.empty() ? source.file : project.find(reference.guid);
    if (!file) throw Error(project.why_missing(reference.guid));
    const Index other = finder.find(*file, reference.file_id);
    const TimeSpan span{.length = finder.sources[other].seconds()};
    return {other == clip ? kNone : other,
            std::clamp(span.phase_at(source.additive_seconds.value_or(0.0)), 0.0, 1.0)};
  } catch (const Error& error) {
    project.report().missing(
        source.place, source.subject(),
        fmt::format("its first frame stands in for its additive reference pose: {}", error.what()));
    return {};
  }
}

/// A frame outside the clip's range becomes a clip of its own.
AdditiveReference reference_in_take(Index clip, double seconds, ClipFinder& finder) {
  ClipSource pose = finder.sources[clip];
  const TimeSpan span{pose.stretch.start, pose.stretch.seconds()};
  if (seconds >= pose.stretch.start && seconds <= pose.stretch.end)
    return {kNone, std::min(span.phase_at(seconds), 1.0)};
  pose.name += " (reference)";
  pose.stretch.start = pose.stretch.end = seconds;
  pose.settings.loop_pose = false;
  pose.events.clear();
  pose.additive_seconds.reset();
  return {finder.add(std::move(pose))};
}

/// One for each clip. This finds the clips that are referred to, and theirs in turn.
std::vector<AdditiveReference> find_references(ClipFinder& finder, Project& project) {
  std::vector<AdditiveReference> references;
  for (Index clip = 0; clip < static_cast<Index>(finder.sources.size()); ++clip) {
    const std::optional<double> seconds = finder.sources[clip].additive_seconds;
    if (!seconds) {
      references.emplace_back();
      continue;
    }
    references.push_back(finder.sources[clip].anim ? reference_in_other_clip(clip, finder, project)
                                                   : reference_in_take(clip, *seconds, finder));
    const Index other = references.back().clip;
    if (other != kNone) finder.sources[other].mirrored_too |= finder.sources[clip].mirrored_too;
  }
  return references;
}

}  // namespace

struct ClipLibrary::State {
  State(Project& project, ClipOptions given) : options(std::move(given)), models(project, options.progress) {}

  /// Appends the clip, or its twin, to the character's. Returns whether it is a humanoid's.
  bool bake(const ClipSource& source, const std::string& name, bool twin, Character& character) {
    models.progress(fmt::format("baking {}", name));
    try {
      Shot shot = stage(source, twin, rig, models);
      if (RootSettings& root = shot.settings.root; options.root_motion_off && !shot.humanoid)
        root.bake_rotation = root.bake_y = root.bake_xz = true;
      character.clips.push_back(bake_source(source, shot, rig, character.curves, models.project().report()));
      character.clips.back().name = name;
      const bool as_in_file =
          source.model != nullptr && source.model == rig.model && source.settings.mirror == twin;
      clips.push_back({name, as_in_file ? bound_to(source.stretch, rig.skeleton) : shot.footage});
      return shot.humanoid;
    } catch (const Error& error) {
      fail_at(source.place, fmt::format("{}: {}", source.subject(), error.what()));
    }
  }

  /// The model's own takes, and then those that the clips were cut from.
  [[nodiscard]] std::vector<NamedFootage> takes() const {
    std::vector<NamedFootage> takes;
    for (std::size_t take = 0; rig.model != nullptr && take < rig.model->file->takes.size(); ++take) {
      takes.push_back(
          {rig.model->file->takes[take].name, bound_to(whole_take(rig.model->file, take), rig.skeleton)});
    }
    for (std::size_t clip = 0; clip < finder.sources.size(); ++clip) {
      const ClipSource& source = finder.sources[clip];
      if (source.model == nullptr || source.settings.mirror) continue;
      takes.push_back({source.model->file->takes[source.stretch.take].name, clips[clip].footage});
    }
    return takes;
  }

  ClipOptions options;
  Models models;
  ClipFinder finder{models};
  Rig rig;
  std::vector<NamedFootage> clips;  ///< One for each that was baked.
};

ClipLibrary::ClipLibrary(Project& project, ClipOptions options)
    : state_(std::make_unique<State>(project, std::move(options))) {}

ClipLibrary::~ClipLibrary() = default;

FoundClip ClipLibrary::find(const std::string& file, std::int64_t file_id) {
  try {
    return {state_->finder.find(file, file_id)};
  } catch (const Error& error) {
    return {.missing = error.what()};
  }
}

Index ClipLibrary::find_named(const std::string& file, const std::optional<std::string>& name) {
  return state_->finder.find_by_position(file, state_->finder.position_of(file, name));
}

Index ClipLibrary::add_as(const std::string& file, const std::optional<std::string>& clip,
                          const std::string& name) {
  ClipSource source = state_->finder.read(file, state_->finder.position_of(file, clip));
  source.name = name;
  source.keeps_name = true;
  return state_->finder.add(std::move(source));
}

Index ClipLibrary::add_empty(const std::string& name) {
  const std::string& file = state_->models.project().file();
  return state_->finder.add({.name = name,
                             .file = file,
                             .place = {file},
                             .anim = std::make_shared<const AnimClip>(),
                             .keeps_name = true});
}

std::vector<Index> ClipLibrary::find_all(const std::string& file) {
  std::vector<Index> clips(state_->finder.names_in(file).size());
  for (std::size_t i = 0; i < clips.size(); ++i) clips[i] = state_->finder.find_by_position(file, i);
  return clips;
}

std::string ClipLibrary::name_of(const std::string& file, std::int64_t file_id) {
  return state_->finder.name_of(file, file_id);
}

void ClipLibrary::want_mirrored(Index clip) {
  if (clip != kNone) state_->finder.sources[clip].mirrored_too = true;
}

void ClipLibrary::want_foot_ik(Index clip) {
  if (clip != kNone) state_->finder.sources[clip].foot_ik = true;
}

void ClipLibrary::want_loop(Index clip) {
  if (clip != kNone) state_->finder.sources[clip].plays_alone = true;
}

void ClipLibrary::bake(Character& character) {
  const std::vector<AdditiveReference> references = find_references(state_->finder, state_->models.project());
  const std::vector<ClipSource>& sources = state_->finder.sources;
  state_->rig = build_rig(sources, state_->options, state_->models);
  character.skeleton = state_->rig.skeleton;

  std::vector<Clip>& clips = character.clips;
  const std::vector<std::string> names = distinct_names(sources);
  std::vector<Index> twinned;
  for (Index clip = 0; clip < static_cast<Index>(sources.size()); ++clip) {
    if (state_->bake(sources[clip], names[clip], false, character) && sources[clip].mirrored_too)
      twinned.push_back(clip);
    clips[clip].reference_clip = references[clip].clip;
    clips[clip].reference_phase = references[clip].phase;
  }
  for (const Index clip : twinned) {
    state_->bake(sources[clip], names[clip] + " (mirrored)", true, character);
    clips[clip].mirrored = static_cast<Index>(clips.size() - 1);
    clips.back().mirrored = clip;
  }
  for (const Index clip : twinned) {
    const auto [reference, phase] = references[clip];
    Clip& twin = clips[clips[clip].mirrored];
    twin.reference_clip =
        reference == kNone || clips[reference].mirrored == kNone ? reference : clips[reference].mirrored;
    twin.reference_phase = phase;
  }
  drive_parameters(character);
  state_->finder.report_unused_curves();
}

std::string ClipLibrary::model() const {
  return state_->rig.model == nullptr ? "" : state_->rig.model->path;
}

std::shared_ptr<const Avatar> ClipLibrary::avatar() const {
  return state_->rig.avatar;
}

Mask ClipLibrary::mask(const Node& avatar_mask) const {
  return layer_mask(read_avatar_mask(avatar_mask), state_->rig);
}

std::function<std::vector<Transform>(const std::string&, double)> ClipLibrary::source_pose() const {
  return [clips = state_->clips, takes = state_->takes(), skeleton = state_->rig.skeleton](
             const std::string& name, double seconds) {
    for (const std::vector<NamedFootage>* list : {&clips, &takes}) {
      if (const Index found = index_by_name(*list, name); found != kNone)
        return (*list)[found].footage.sample(skeleton, seconds);
    }
    throw Error(unknown_name("clip or take", name, names_of(clips)));
  };
}

}  // namespace footfall::unity
