// The model, and each clip's source and settings.

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "shared/math/elementary.h"
#include "tools/import/bake/measure.h"
#include "tools/import/character/draft.h"
#include "tools/import/character/read_humanoid.h"
#include "tools/import/formats/open_source.h"

namespace footfall::yaml {
namespace {

/// Null for a clip that comes from the model, or has no source.
const Value* file_of(const Value& clip) {
  return clip.is_scalar() && is_source_file(clip.scalar) ? &clip : clip.find("file");
}

std::optional<double> unit_of(const Value& clip, const Value& file) {
  const Value* unit = clip.find("unit") != nullptr ? clip.find("unit") : file.find("unit");
  return unit != nullptr ? std::optional(unit->positive()) : std::nullopt;
}

Source& open(const Value& path, std::optional<double> unit, Draft& draft) {
  const std::string& text = path.text();
  return *at(path, [&] { return &draft.sources.open(text, unit); });
}

std::size_t choose_take(const Value& clip, const Source& source) {
  const Value* named = clip.is_scalar() && file_of(clip) == nullptr ? &clip : clip.find("take");
  if (named != nullptr) {
    const std::string& name = named->text();
    return at(*named, [&] { return source.take_named(name); });
  }
  const std::vector<std::size_t> useful = source.useful_takes();
  if (useful.empty()) clip.fail(fmt::format("{}: it has no animation", source.name));
  if (useful.size() == 1) return useful.front();
  const Index same = index_by_name(source.file->takes, clip.key);
  if (same != kNone) return same;
  clip.fail(fmt::format("{} has several takes, so name one with 'take'; {}", source.name,
                        unknown_name("take", clip.key, names_of(source.file->takes))));
}

void read_frames(const Value& frames, Footage& footage, const Draft& draft) {
  const std::span<const Value> range = frames.tuple(2, "[first, last]");
  const double start = range[0].number() / footage.frame_rate;
  const double end = range[1].number() / footage.frame_rate;
  if (end < start)
    frames.fail("the last frame is before the first; to play backwards, give a state a negative speed");
  // Only a warning: some files keep their keys outside the span that they declare.
  const double slack = 1.01 / footage.frame_rate;  // Tools differ by one in how they count frames.
  if (start < footage.start - slack || end > footage.end + slack) {
    draft.warn(fmt::format(
        "{}: these frames reach outside the take's own, {:g} to {:g}; the clip stands still where there are "
        "no keys",
        to_string(frames.place), footage.start * footage.frame_rate, footage.end * footage.frame_rate));
  }
  footage.start = start;
  footage.end = end;
}

Footage read_footage(const Value& clip, const Value& file, Draft& draft) {
  Footage footage;
  if (const Value* length = clip.find("length")) {
    clip.forbid({"file", "take", "frames", "unit", "humanoid", "retarget", "plant_feet"},
                "is for a clip from a file, but 'length' is for one with no source");
    footage.end = length->number(0.0);
  } else {
    const Value* path = file_of(clip);
    if (path == nullptr) clip.forbid({"unit"}, "needs a 'file'; for the model, give it at the top level");
    if (path == nullptr && draft.model == nullptr) {
      clip.fail(
          "there is no 'model' to take this clip from; name an .fbx, .gltf, .glb or .bvh file, or give a "
          "'length'");
    }
    Source& source = path != nullptr ? open(*path, unit_of(clip, file), draft) : *draft.model;
    const std::size_t take = choose_take(clip, source);
    footage = read_take(clip, file, source, take, draft);
    if (const Value* frames = clip.find("frames")) {
      read_frames(*frames, footage, draft);
    } else if (is_retargeted(footage)) {
      skip_stray_pose(footage, draft);
    }
  }
  for (const Value& entry : clip.entries("joints")) {
    footage.keyed.push_back(read_keyed_joint(entry, footage, draft.character.skeleton));
  }
  return footage;
}

void read_bake(const Value& bake, RootSettings& root) {
  if (bake.is_map()) {
    bake.allow({"rotation", "y", "xz"});
    if (const Value* rotation = bake.find("rotation")) root.bake_rotation = rotation->flag();
    bake.get("y", root.bake_y);
    bake.get("xz", root.bake_xz);
    return;
  }
  bool rotation = false;
  root.bake_y = false;
  for (const Value& word : bake.one_or_more()) {
    *word.choice<bool*>("component", {{"rotation", &rotation}, {"y", &root.bake_y}, {"xz", &root.bake_xz}}) =
        true;
  }
  root.bake_rotation = rotation;
}

BasedUpon read_basis(const Value& word) {
  const auto basis = word.choice<BasedUpon>(
      "basis", {{"original", BasedUpon::kOriginal}, {"body", BasedUpon::kBody}, {"feet", BasedUpon::kFeet}});
  if (basis == BasedUpon::kFeet && word.key != "y")
    word.fail("only height can follow the feet; write {y: feet}");
  return basis;
}

void read_based_upon(const Value& based_upon, RootSettings& root) {
  if (!based_upon.is_map()) {
    root.rotation_basis = root.y_basis = root.xz_basis = read_basis(based_upon);
    return;
  }
  based_upon.allow({"rotation", "y", "xz"});
  if (const Value* word = based_upon.find("rotation")) root.rotation_basis = read_basis(*word);
  if (const Value* word = based_upon.find("y")) root.y_basis = read_basis(*word);
  if (const Value* word = based_upon.find("xz")) root.xz_basis = read_basis(*word);
}

/// With root motion off, a humanoid plays in place, and any other rig keeps its movement in the pose.
RootSettings under_mode(RootSettings root, const Draft& draft) {
  if (draft.character.root_motion == RootMotionMode::kOff && !draft.avatar) {
    root.bake_rotation = root.bake_y = root.bake_xz = true;
  }
  return root;
}

RootSettings read_root(const Value& clip, Footage& footage, const Draft& draft) {
  RootSettings root{.joint = draft.body.hips};
  if (is_retargeted(footage) && clip.find("based_upon") == nullptr) centre_capture(footage, root, draft);
  if (const Value* joint = clip.find("root")) {
    footage.anchor = nullptr;
    root.joint = joint->text() == "none" ? kNone : read_joint(*joint, draft.character.skeleton);
  }
  if (root.joint == kNone) {
    clip.forbid({"bake", "based_upon", "offset"},
                "needs a joint for the root to follow; name one with 'root'");
  }
  if (const Value* bake = clip.find("bake")) read_bake(*bake, root);
  if (const Value* based_upon = clip.find("based_upon")) read_based_upon(*based_upon, root);
  if (const Value* offset = clip.find("offset")) {
    offset->allow({"rotation", "y"});
    if (const Value* degrees = offset->find("rotation")) root.yaw_offset = to_radians(degrees->number());
    offset->get("y", root.y_offset);
  }
  return under_mode(root, draft);
}

Clip bake(const std::string& name, const Footage& footage, const BakeSettings& settings, Draft& draft) {
  draft.progress(fmt::format("baking {}", name));
  Clip clip = bake_clip(footage, settings, draft.character.skeleton, draft.body);
  clip.name = name;
  bake_curves(footage, clip, draft.character.curves);
  return clip;
}

Clip bake_entry(const Value& entry, Footage& footage, Draft& draft) {
  BakeSettings settings{.root = read_root(entry, footage, draft)};
  entry.get("loop_pose", settings.loop_pose);
  if (const Value* rate = entry.find("rate")) settings.rate = rate->positive();
  if (const Value* tolerance = entry.find("tolerance")) settings.tolerance = tolerance->positive();
  settings.warn = [&](const std::string& text) {
    draft.warn(fmt::format("{}: clip '{}': {}", to_string(entry.key_place), entry.key, text));
  };
  return at(entry, [&] { return bake(entry.key, footage, settings, draft); });
}

/// The keys that need no source: all that an entry may change in a clip that was baked elsewhere.
void read_additions(const Value& entry, Clip& clip, Footage& footage, Draft& draft) {
  read_mirror(entry, clip, footage, draft);
  for (const Value& curve : entry.entries("curves")) {
    const Index index = at(curve, [&] { return add_curve(draft.character.curves, curve.key); });
    set_curve(clip, {index, read_curve(curve, footage)});
  }
  std::ranges::copy(read_events(entry.items("events"), footage), std::back_inserter(clip.events));
  std::ranges::stable_sort(clip.events, {}, &ClipEvent::phase);
  entry.get("loop", clip.loop);
  entry.get("cycle_offset", clip.cycle_offset);
}

/// An entry that has the name of a clip of the wrapped controller replaces it, or with no source adds to it.
void read_clip(const Value& entry, const Value& file, Draft& draft) {
  const Keys baking = {"take", "frames", "unit",       "loop_pose", "rate",     "tolerance", "root",
                       "bake", "offset", "based_upon", "joints",    "humanoid", "retarget",  "plant_feet"};
  if (!entry.is_scalar()) {
    entry.allow(
        {"file", "length", "loop", "cycle_offset", "mirror", "mirrored", "reference", "events", "curves"},
        baking);
  }
  std::vector<Clip>& clips = draft.character.clips;
  const Index known = index_by_name(clips, entry.key);
  const bool has_source =
      entry.is_scalar() || entry.find("file") != nullptr || entry.find("length") != nullptr;
  if (known != kNone && !has_source) {
    entry.forbid(baking, "needs an FBX, glTF or BVH 'file'; for one of Unity's clips, set it in Unity");
    read_additions(entry, clips[known], draft.footage[known], draft);
    return;
  }
  Footage footage = read_footage(entry, file, draft);
  Clip clip = bake_entry(entry, footage, draft);
  read_additions(entry, clip, footage, draft);
  if (entry.find("loop") == nullptr) {
    clip.loop = known != kNone ? clips[known].loop : measure_seam(draft.character.skeleton, clip).near;
  }
  if (known == kNone) {
    at(entry, [&] { add_clip(std::move(clip), std::move(footage), draft); });
    return;
  }
  clip.mirrored = clips[known].mirrored;
  clips[known] = std::move(clip);
  draft.footage[known] = std::move(footage);
}

/// What a clip says of other clips, which may come after it.
void read_links(const Value& entry, Index index, Draft& draft) {
  std::vector<Clip>& clips = draft.character.clips;
  if (const Value* mirrored = entry.find("mirrored")) {
    const Index other = mirrored->index_in(clips, "clip");
    clips[index].mirrored = other;
    if (clips[other].mirrored == kNone) clips[other].mirrored = index;
  }
  const Value* reference = entry.find("reference");
  if (reference == nullptr) return;
  if (reference->is_map()) reference->allow({"clip", "time", "phase", "frame"});
  const Value* name = reference->is_map() ? reference->find("clip") : reference;
  const Index other = name != nullptr ? name->index_in(clips, "clip") : index;
  if (other != index) clips[index].reference_clip = other;
  if (reference->is_map() && reference->entries().size() > (name != nullptr ? 1 : 0)) {
    clips[index].reference_phase = read_inner_phase(*reference, draft.footage[other]);
  }
}

}  // namespace

void read_model(const Value& file, Draft& draft) {
  if (const Value* model = file.find("model")) draft.model = &open(*model, unit_of(file, file), draft);
  for (const Value& clip : file.entries("clips")) {
    if (draft.model == nullptr && file_of(clip) != nullptr) {
      draft.model = &open(*file_of(clip), unit_of(clip, file), draft);
    }
  }
  if (draft.model != nullptr) draft.character.skeleton = draft.model->file->skeleton;
}

void add_all_takes(Draft& draft) {
  const std::vector<std::size_t> takes = draft.model->useful_takes();
  if (takes.size() > kMaxClips)
    throw Error(fmt::format("it has {} takes, and the limit is {}", takes.size(), kMaxClips));
  for (const std::size_t take : takes) {
    const std::string& name = draft.model->file->takes[take].name;
    const Footage& footage =
        draft.footage.emplace_back(draft.sources.footage(*draft.model, take, draft.character.skeleton));
    Clip clip = within(fmt::format("take '{}'", name), [&] {
      return bake(name, footage, {.root = under_mode({.joint = draft.body.hips}, draft)}, draft);
    });
    clip.loop = measure_seam(draft.character.skeleton, clip).near;
    draft.character.clips.push_back(std::move(clip));
  }
}

Index add_clip(Clip clip, Footage footage, Draft& draft) {
  std::vector<Clip>& clips = draft.character.clips;
  if (clips.size() == kMaxClips) throw Error(fmt::format("a character has at most {} clips", kMaxClips));
  const auto index = static_cast<Index>(clips.size());
  clips.push_back(std::move(clip));
  draft.footage.push_back(std::move(footage));
  for (ClipOverride& swap : draft.character.controller.overrides) swap.clips.push_back(index);
  return index;
}

void read_clips(const Value& file, Draft& draft) {
  const std::vector<Clip>& clips = draft.character.clips;
  for (const Clip& clip : std::span(clips).subspan(draft.footage.size())) {
    const double rate = clip.key_count > 2 && clip.seconds > 0.0 ? (clip.key_count - 1) / clip.seconds : 60.0;
    draft.footage.push_back({.end = clip.seconds, .frame_rate = rate});
  }
  if (file.find("clips") == nullptr && draft.model != nullptr) {
    at(file.need("model"), [&] { add_all_takes(draft); });
  }
  const std::span<const Value> entries = file.entries("clips");
  check_count(entries, kMaxClips, "clips");
  for (const Value& entry : entries) {
    within(fmt::format("clip '{}'", entry.key), [&] { read_clip(entry, file, draft); });
  }
  // So far only the wrapped controller's clips have twins, and these may be out of date.
  for (const Value& entry : entries) renew_twin(index_by_name(clips, entry.key), draft);
  for (const Value& entry : entries) read_links(entry, index_by_name(clips, entry.key), draft);
}

}  // namespace footfall::yaml
