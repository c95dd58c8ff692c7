// Which joints are which human bones, which clips are retargeted, and the twins of mirrored clips.

#include "tools/import/character/read_humanoid.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "shared/math/elementary.h"
#include "tools/import/bake/measure.h"
#include "tools/import/humanoid/mirror.h"
#include "tools/import/humanoid/retarget.h"

namespace footfall::yaml {
namespace {

HumanBone read_bone(const Value& word) {
  if (const std::optional<HumanBone> bone = human_bone_named(word.text())) return *bone;
  std::vector<std::string> known;
  for (const HumanBone bone : kHumanBones) known.push_back(name_of(bone));
  word.fail(unknown_name("human bone", word.scalar, known));
}

/// `humanoid` is null, a flag, or a mapping from bones to joints.
Anatomy read_anatomy(const Value* humanoid, const Skeleton& skeleton) {
  PerBone<Index> given(kNone);
  if (humanoid == nullptr || humanoid->is_flag()) return find_body(skeleton);
  if (!humanoid->is_map())
    humanoid->fail_expecting("true, false, or bones and their joints: {LeftHand: joint}");
  for (const Value& entry : humanoid->entries()) {
    const Index joint = read_joint(entry, skeleton);
    for (const HumanBone bone : kHumanBones) {
      if (given[bone] == joint)
        entry.fail(fmt::format("'{}' is already the {}", entry.scalar, name_of(bone)));
    }
    given[read_bone(entry.key_node())] = joint;
  }
  return find_body(skeleton, given);
}

/// Null if it is no humanoid, unless `demand` is given: that then takes the blame.
std::shared_ptr<const Avatar> avatar_of(const Skeleton& skeleton, const Anatomy& body, const Value* demand,
                                        const std::string& subject) {
  if (demand == nullptr && !is_humanoid(skeleton, body)) return nullptr;
  try {
    return std::make_shared<const Avatar>(skeleton, body);
  } catch (const Error& error) {
    if (demand == nullptr) return nullptr;
    demand->fail(
        fmt::format("{}: {}; name its bones, as in 'humanoid: {{LeftHand: joint}}'", subject, error.what()));
  }
}

bool is_off(const Value* flag) {
  return flag != nullptr && flag->is_flag() && !flag->flag();
}

/// A clip's own flag, or else the file's.
std::optional<bool> flag_of(std::string_view key, const Value& clip, const Value& file) {
  const Value* flag = clip.find(key) != nullptr ? clip.find(key) : file.find(key);
  return flag != nullptr ? std::optional(flag->flag()) : std::nullopt;
}

[[noreturn]] void fail_without_avatar(const Value& key) {
  key.fail(fmt::format("'{}' needs a humanoid model; name its bones with a top-level 'humanoid'", key.key));
}

/// Whether a skeleton has the model's main bones, under the same names and in the same proportions.
bool has_the_rig_of(const Avatar& model, const Skeleton& skeleton) {
  try {
    const Binding binding(skeleton, model.skeleton());
    return std::ranges::all_of(kHumanBones, [&](HumanBone bone) {
      return bone == HumanBone::kHips || !is_required(bone) || binding.fits(model.joint(bone));
    });
  } catch (const Error&) {
    return false;  // Not one name is the same.
  }
}

Footage mirrored(const Footage& footage, const Draft& draft) {
  return retarget(footage, draft.avatar, draft.avatar, {.mirror = true});
}

/// For each clip, whether a state may play it mirrored.
std::vector<bool> mirrored_clips(const Character& character) {
  const Controller& controller = character.controller;
  // For each motion: whether it is reached as it is, and mirrored.
  std::vector<std::array<bool, 2>> reached(controller.motions.size());
  for (const Layer& layer : controller.layers) {
    const std::vector<State>& states =
        layer.sync ? controller.layers[layer.sync->source].states : layer.states;
    for (std::size_t i = 0; i < states.size(); ++i) {
      const Index motion = layer.sync ? layer.sync->motions[i] : states[i].motion;
      if (motion == kNone) continue;
      reached[motion][states[i].mirror ? 1 : 0] = true;
      if (states[i].mirror_parameter != kNone) reached[motion] = {true, true};
    }
  }
  std::vector<bool> clips(character.clips.size());
  for (std::size_t motion = reached.size(); motion-- > 0;) {
    for (const BlendChild& child : controller.motions[motion].children) {
      if (child.motion == kNone) continue;
      reached[child.motion][child.mirror ? 1 : 0] |= reached[motion][0];
      reached[child.motion][child.mirror ? 0 : 1] |= reached[motion][1];
    }
    const Index clip = controller.motions[motion].clip;
    if (clip == kNone || !reached[motion][1]) continue;
    clips[clip] = true;
    for (const ClipOverride& swap : controller.overrides) clips[swap.clips[clip]] = true;
  }
  return clips;
}

Index twin_of(Index clip, Draft& draft) {
  std::vector<Clip>& clips = draft.character.clips;
  if (clips[clip].mirrored != kNone) return clips[clip].mirrored;
  std::string name = clips[clip].name + " (mirrored)";
  while (index_by_name(clips, name) != kNone) name += '\'';
  const Index twin = add_clip({.name = name}, {}, draft);
  clips[clip].mirrored = twin;
  renew_twin(clip, draft);
  if (clips[clip].reference_clip != kNone) {
    const Index reference = twin_of(clips[clip].reference_clip, draft);
    clips[twin].reference_clip = reference;
  }
  return twin;
}

}  // namespace

void read_body(const Value& file, Draft& draft) {
  const Skeleton& skeleton = draft.character.skeleton;
  for (const std::string_view key : {"retarget", "plant_feet"}) static_cast<void>(flag_of(key, file, file));
  if (draft.avatar) {
    draft.avatar = std::make_shared<const Avatar>(draft.avatar->extended(skeleton));
    draft.body = draft.avatar->body();
    return;
  }
  const Value* humanoid = file.find("humanoid");
  draft.body = read_anatomy(humanoid, skeleton);
  if (!is_off(humanoid)) draft.avatar = avatar_of(skeleton, draft.body, humanoid, "the model");
}

Footage read_take(const Value& clip, const Value& file, Source& source, std::size_t take,
                  const Draft& draft) {
  const auto bound = [&] {
    return at(clip, [&] { return draft.sources.footage(source, take, draft.character.skeleton); });
  };
  const Value* humanoid = clip.find("humanoid");
  const Skeleton& skeleton = source.file->skeleton;
  const Anatomy body = read_anatomy(humanoid, skeleton);
  const std::optional<bool> wanted = flag_of("retarget", clip, file);
  const RetargetOptions options{.plant_feet = flag_of("plant_feet", clip, file).value_or(true),
                                .scaling = Scaling::kLegLength};
  if (!wanted.value_or(true) || is_off(humanoid) || &source == draft.model) return bound();

  // What the clip itself asks for must be done. What the file asks for applies where it can.
  const Value* demand = clip.find("retarget") != nullptr ? clip.find("retarget") : humanoid;
  if (demand != nullptr && !draft.avatar) fail_without_avatar(*demand);
  if (is_off(file.find("humanoid"))) return bound();
  if (demand == nullptr && !wanted && draft.avatar && has_the_rig_of(*draft.avatar, skeleton)) return bound();
  const std::shared_ptr<const Avatar> from = avatar_of(skeleton, body, demand, source.name);
  if (from && draft.avatar) return retarget(whole_take(source.file, take), from, draft.avatar, options);
  if (!from && !draft.avatar) return bound();

  const std::string missing = missing_bones(from ? draft.body : body);
  const std::string hint = fmt::format(
      "{} is not retargeted, as {} {}; name its bones with 'humanoid', or say 'retarget: false'", source.name,
      from ? "the model" : "it", missing.empty() ? "does not stand like a human" : "shows no " + missing);
  draft.warn(fmt::format("{}: {}", to_string(clip.place), hint));
  try {
    return bound();
  } catch (const Error&) {
    clip.fail(hint);  // No joint has the same name either.
  }
}

void skip_stray_pose(Footage& footage, const Draft& draft) {
  const double frame = 1.0 / footage.frame_rate;
  Footage opening = footage;
  opening.anchor = nullptr;  // A jump of the whole body counts too.
  opening.end = std::min(footage.end, footage.start + 3.0 * frame);
  const Skeleton& skeleton = draft.character.skeleton;
  const BakeSettings settings{.rate = footage.frame_rate};
  if (starts_with_stray_pose(skeleton, bake_clip(opening, settings, skeleton, draft.body)))
    footage.start += frame;
}

void centre_capture(const Footage& footage, RootSettings& root, const Draft& draft) {
  constexpr double kMostAside = 0.3;  // Human scales.
  constexpr double kMostTurned = to_radians(75.0);
  constexpr double kMostSway = to_radians(15.0);
  const auto body_at = [&](double time) {
    return footage.anchor(time, footage.sample(draft.character.skeleton, time));
  };
  const auto far = [&](const glm::dvec3& step) {
    return glm::length(glm::dvec2(step.x, step.z)) > kMostAside * draft.avatar->human_scale();
  };
  const Anchor first = body_at(footage.start);
  const double yaw = yaw_of(first.rotation);
  if (!far(first.position) && std::abs(yaw) < kMostTurned) return;
  root.xz_basis = root.rotation_basis = BasedUpon::kBody;

  // A body sways as it walks. Its path says better which way is ahead, or square to one side.
  const Anchor last = body_at(footage.end);
  const glm::dvec3 path = last.position - first.position;
  const double sway = wrap_angle(4.0 * (arc_tangent(path.x, path.z) - yaw)) / 4.0;
  if (far(path) && std::max(std::abs(sway), std::abs(wrap_angle(yaw_of(last.rotation) - yaw))) < kMostSway) {
    root.yaw_offset = sway;
  }
}

void read_mirror(const Value& entry, Clip& clip, Footage& footage, const Draft& draft) {
  const Value* mirror = entry.find("mirror");
  if (mirror == nullptr || !mirror->flag()) return;
  if (!draft.avatar) fail_without_avatar(*mirror);
  clip = mirror_clip(std::move(clip), draft.avatar);
  footage = mirrored(footage, draft);
}

void renew_twin(Index clip, Draft& draft) {
  std::vector<Clip>& clips = draft.character.clips;
  const Index twin = clips[clip].mirrored;
  if (twin == kNone || !draft.avatar) return;
  Clip image = mirror_clip(clips[clip], draft.avatar);
  image.name = clips[twin].name;
  image.mirrored = clip;
  if (image.reference_clip != kNone) image.reference_clip = clips[twin].reference_clip;
  clips[twin] = std::move(image);
  draft.footage[twin] = mirrored(draft.footage[clip], draft);
}

void add_mirrored_twins(const Value& file, Draft& draft) {
  const std::vector<bool> wanted = mirrored_clips(draft.character);
  for (Index clip = 0; clip < static_cast<Index>(wanted.size()); ++clip) {
    if (wanted[clip] && draft.avatar) at(file, [&] { return twin_of(clip, draft); });
  }
  const std::vector<Clip>& clips = draft.character.clips;
  if (std::ranges::count(wanted, true) > 0 && file.find("controller") == nullptr &&
      std::ranges::count(clips, kNone, &Clip::mirrored) == std::ssize(clips)) {
    draft.warn(fmt::format(
        "{}: the model is no humanoid, so 'mirror' plays a clip's 'mirrored' twin, but no clip names one",
        file.place.file));
  }
}

}  // namespace footfall::yaml
